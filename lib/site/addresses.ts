import { posix } from 'node:path';
import type { Decision } from '../domain/decision.js';
import { decodePercentEscapes } from '../prose/text.js';
import { sha256 } from '../system/hash.js';
import type { Asset, SiteData } from './site.js';
import { wrapSvg } from './svg.js';

/**
 * Prefixes the anchors of a document's headings, so that they cannot clash with the page's own ids.
 */
export const ANCHOR_PREFIX = 'text-';

const PICTURE_SIGNATURES = {
  png: /^89504e47/,
  jpg: /^ffd8ff/,
  gif: /^47494638/,
  webp: /^52494646.{8}57454250/,
  avif: /^.{8}6674797061766966/,
};

/** Resolves the addresses in a document to addresses that work from a decision's page. */
export class Addresses {
  /** The pictures that have been resolved so far, by their paths within the site. */
  readonly pictures = new Map<string, Buffer>();
  /** True once a document has been found to hold a Mermaid diagram. */
  needsMermaid = false;
  readonly #copies = new Map<string, string | null>();
  readonly #bySource = new Map<string, string>();

  constructor(private readonly site: SiteData) {
    for (const { id, source } of site.decisions.values())
      if (source) this.#bySource.set(source.path, id);
  }

  /**
   * Resolves a link to a web or mail address, a heading, another decision, or a file on the
   * repository's forge. Returns null for anything else.
   */
  resolveLink(address: string, from: Decision): string | null {
    if (/^(?:https?:\/\/|mailto:)/i.test(address)) return asWebAddress(address);
    const fragment = /#(.+)/.exec(address)?.[1];
    const anchor = fragment ? `#${ANCHOR_PREFIX}${fragment.toLowerCase()}` : '';
    if (address.startsWith('#')) return anchor || null;
    const file = resolveRepoPath(address, from);
    if (file === null) return null;
    const id = this.#bySource.get(file) ?? this.#bySource.get(`${file}.md`);
    if (id) return `${id}.html${anchor}`;
    return this.site.forge && this.site.forge.file(file) + (fragment ? `#${fragment}` : '');
  }

  /**
   * Returns the address of the site's copy of a picture that is committed beside an imported
   * document.
   */
  resolvePicture(address: string, from: Decision): string | null {
    const file = from.source && resolveRepoPath(address, from);
    if (!file || !/\.(?:png|jpe?g|gif|webp|avif|svg)$/i.test(file)) return null;
    if (!this.#copies.has(file)) this.#copies.set(file, this.#copy(file));
    return this.#copies.get(file) ?? null;
  }

  #copy(file: string): string | null {
    const original = this.site.readFile(file);
    if (!original) return null;
    const start = original.toString('hex', 0, 12);
    const [extension = 'svg'] =
      Object.entries(PICTURE_SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
    const bytes = extension === 'svg' ? wrapSvg(original) : original;
    if (!bytes) return null;
    const name = `pictures/${computeDigest(bytes)}.${extension}`;
    this.pictures.set(name, bytes);
    return `../${name}`;
  }
}

export function computeDigest(content: string | Buffer): string {
  return sha256(content).slice(0, 16);
}

export function buildAsset(file: string, content: string): Asset {
  return { content, address: `${file}?v=${computeDigest(content)}` };
}

/** Gives each built file a versioned address. A page among them gets those of its own scripts. */
export function buildAssets(files: [file: string, content: string][]): Map<string, Asset> {
  const assets = new Map(files.map(([file, content]) => [file, buildAsset(file, content)]));
  for (const [file, content] of files.filter(([name]) => name.endsWith('.html'))) {
    const addVersion = (script: string): string =>
      posix.basename(assets.get(posix.join(file, '..', script))?.address ?? script);
    assets.set(file, buildAsset(file, content.replace(/(?<=src=")[^"]+/g, addVersion)));
  }
  return assets;
}

export function asWebAddress(text: string): string | null {
  return /^(?:https?:\/\/|mailto:)\S+$/i.test(text) && URL.canParse(text) ? text : null;
}

/** Returns the path, from the repository's root, that a relative address names. */
function resolveRepoPath(address: string, { source }: Decision): string | null {
  if (/^(?:[^/]*:|\/\/)/.test(address)) return null;
  const path = decodePercentEscapes(address.replace(/[?#].*/s, ''));
  const folder = source && !path.startsWith('/') ? posix.dirname(source.path) : '.';
  const file = posix.join(folder, path);
  return path === '' || /^\.\.?(?:\/|$)|\p{Cc}/u.test(file) ? null : file;
}
