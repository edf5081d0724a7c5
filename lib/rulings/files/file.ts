// One ruling's tracked file: what a reviewer reads, and then the events that it stands for.
import { isFromLaterRelease, wrongField } from '../../domain/event-schema.js';
import { canonicalJson, isObject } from '../../domain/json.js';
import { requireShallow } from '../../domain/limits.js';
import { decodeEvent } from '../../store/codec.js';
import type { Trust } from '../../store/log.js';
import { sha256 } from '../../system/hash.js';
import type { Cargo } from './cargo.js';
import { type Carried, captionOf, shownText, visible } from './shown.js';

export interface RulingFile extends Cargo<Carried> {
  path: string;
  decision: string;
  /** The same for files that carry the same events, whatever their names and layout. */
  key: string;
}

export interface UnsoundFile {
  path: string;
  /** A clause, as in "PATH does not count: ...". */
  fault: string;
  /** True where it may be sound to a later release. */
  isLater?: boolean;
}

const FORMAT = 1;
const DATA_FENCE = /\n(?:```+|~~~+) ?json[ \t]*\n/g;

/** True for a Markdown file right in the folder, other than the pages that introduce a folder. */
export function isRulingPath(path: string, folder: string): boolean {
  const name = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : '';
  return /^[^/]+\.md$/i.test(name) && !/^(?:readme|_?index)\.md$/i.test(name);
}

/** From the bytes of an event, as text. */
export function carriedOf(text: string): Carried {
  return { id: sha256(text), value: JSON.parse(text), text };
}

/** The name is made from the content, so that two branches never write different files under one. */
export function encodeRulingFile(cargo: Cargo<Carried>): { name: string; text: string } {
  const { rulings, context } = cargo;
  const [verb, title] = captionOf(rulings, context);
  const day = /^\d{4}-\d\d-\d\d/.exec(String(rulings.findLast((one) => one.value.at)?.value.at));
  const words = title
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .match(/[a-z0-9]+/g);
  const slug = words?.join('-').slice(0, 40).replace(/-$/, '');
  const name = [day?.[0], verb, slug, keyOf(cargo).slice(0, 12)].filter(Boolean).join('-');
  return { name: `${name}.md`, text: textOf(cargo) };
}

function textOf({ rulings, context }: Cargo<Carried>): string {
  // An event in other bytes than ours goes as a string, since its id is their hash.
  const entry = ({ value, text }: Carried): string =>
    visible(text === `${canonicalJson(value)}\n` ? text.trimEnd() : JSON.stringify(text));
  const list = (events: Carried[]): string => `[${events.map((one) => `\n${entry(one)}`)}\n]`;
  const data = `{"format":${FORMAT},"sum":"${keyOf({ rulings, context })}","rulings":${list(rulings)},"context":${list(context)}}`;
  return `${shownText(rulings, context)}\n\n\`\`\`json\n${data}\n\`\`\`\n`;
}

function keyOf({ rulings, context }: Cargo<Carried>): string {
  return sha256(JSON.stringify([rulings, context].map((events) => events.map(({ id }) => id))));
}

/** Never throws. `text` has LF line ends. */
export async function decodeRulingFile(
  path: string,
  text: string,
): Promise<RulingFile | UnsoundFile> {
  const block = [...text.matchAll(DATA_FENCE)].at(-1);
  const end = text.trimEnd().lastIndexOf('\n');
  const isClosed = /^(?:```+|~~~+)$/.test(text.slice(end + 1).trimEnd());
  const cargo = block && isClosed ? cargoIn(text.slice(block.index + block[0].length, end)) : null;
  if (cargo === 'later') return { path, fault: 'it comes from a later release', isLater: true };
  if (cargo === 'edited') return { path, fault: 'it was edited after it was written' };
  if (!block || !cargo) return { path, fault: 'it carries no ruling that can be read' };
  if (text !== textOf(cargo)) {
    const { renderedParts } = await import('../../prose/rendered.js');
    // The block's own text has been read, and only where it stands is compared.
    const [has, wants] = [text.slice(0, block.index), shownText(cargo.rulings, cargo.context)].map(
      (shown) => renderedParts(`${shown}\n\`\`\`json\n\`\`\`\n`).join('\n'),
    );
    if (has !== wants) return { path, fault: 'what it shows is not the ruling that it carries' };
  }
  return { path, ...cargo, decision: String(cargo.rulings[0]?.value.decision), key: keyOf(cargo) };
}

function cargoIn(json: string): Cargo<Carried> | 'later' | 'edited' | null {
  try {
    const data = JSON.parse(json);
    requireShallow('a ruling', data);
    if (data.format > FORMAT) return 'later';
    const read = (entry: unknown): Carried =>
      carriedOf(typeof entry === 'string' ? entry : `${canonicalJson(entry)}\n`);
    const cargo: Cargo<Carried> = {
      rulings: data.rulings.map(read),
      context: data.context.map(read),
    };
    const all = [...cargo.rulings, ...cargo.context];
    if (all.some(({ value }) => isFromLaterRelease(value))) return 'later';
    // A search and replace changes both halves of a file alike.
    if (data.sum !== keyOf(cargo)) return 'edited';
    const isSound = ({ value }: Carried): boolean =>
      isObject(value) && wrongField(value) === null && value.decision === all[0]?.value.decision;
    const isWhole = ({ value }: Carried): boolean =>
      value.revision === undefined || all.some(({ id }) => id === value.revision);
    const isKnown = data.format === FORMAT && Object.keys(data).length === 4;
    return isKnown && cargo.rulings.length > 0 && all.every(isSound) && cargo.rulings.every(isWhole)
      ? cargo
      : null;
  } catch {
    return null;
  }
}

export function isSoundFile(file: RulingFile | UnsoundFile): file is RulingFile {
  return !('fault' in file);
}

/** A purge itself is never purged. */
export function carriesAny({ rulings, context }: RulingFile, events: string[]): boolean {
  return [...rulings, ...context].some(
    ({ id, value }) => value.type !== 'purged' && events.includes(id),
  );
}

/** The purges that these files make, and that have whatever signature they need. */
export function purgesIn(
  files: RulingFile[],
  trust: Trust,
): { id: string; decision: string; events: string[] }[] {
  const purges = files.flatMap(({ rulings }) =>
    rulings.filter(({ value }) => value.type === 'purged'),
  );
  return purges.flatMap(({ id, text }) => {
    const { event, counts } = decodeEvent(id, Buffer.from(text), trust).logged ?? {};
    return counts && event?.type === 'purged'
      ? [{ id, decision: event.decision, events: event.events }]
      : [];
  });
}
