import type { Content, Edge, Waiver } from '../../domain/decision.js';
import { canonicalJson, type JsonObject } from '../../domain/json.js';
import { sha256 } from '../../system/hash.js';
import { parseObject } from '../peers/json.js';

/** The data that an exported file keeps in a closing comment, because MADR has no place for it. */
export interface Trailer {
  id: string;
  number: number | null;
  prefix?: string;
  edges: Edge[];
  /** True for a proposal that a person declined, which binds nobody. */
  declined?: boolean;
  waivers?: Pick<Waiver, 'paths' | 'reason' | 'until'>[];
  /** The fields that would not be read back exactly from the visible text. */
  exact?: Partial<Content>;
}

const OPENING = '\n<!-- git-decide ';
const CLOSING = ' -->';

export function appendTrailer(text: string, trailer: Trailer | JsonObject): string {
  const json = canonicalJson({ ...trailer, digest: computeDigest(text) });
  return `${text}${OPENING}${json.replaceAll('>', '\\u003e').replaceAll('<', '\\u003c')}${CLOSING}\n`;
}

/** Returns null for a file that `export` did not write. Does not validate the trailer. */
export function splitTrailer(
  whole: string,
): { text: string; trailer: JsonObject; isEdited: boolean } | null {
  const start = whole.lastIndexOf(`${OPENING}{`);
  const end = start < 0 ? -1 : whole.indexOf(CLOSING, start);
  if (end < 0) return null;
  const trailer = parseObject(whole.slice(start + OPENING.length, end));
  const text = whole.slice(0, start) + whole.slice(end + CLOSING.length).trimEnd();
  return { text, trailer, isEdited: trailer.digest !== computeDigest(text) };
}

function computeDigest(text: string): string {
  return sha256(text.trimEnd()).slice(0, 16);
}
