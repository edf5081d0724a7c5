import type { Tree } from '../../domain/change.js';
import type { Evidence } from '../../domain/decision.js';
import { getErrorMessage } from '../../domain/errors.js';
import { excerpt, findLineNumber } from '../../prose/text.js';
import { parseJsonWithComments, parseToml, parseYamlTables } from '../../rules/manifests/tables.js';
import { joinPath } from '../../rules/paths.js';

const QUOTE_LENGTH = 240;
const MAX_OCCURRENCES = 200;

export interface ConfigText {
  path: string;
  text: string;
}

export interface ConfigFile {
  path: string;
  data: unknown;
  /** The config's own text, followed by the text of each file that it takes values from. */
  texts: ConfigText[];
}

/** Gives the linters' readers cached access to the repository's files. */
export class Configs {
  readonly paths: string[];
  readonly unseen = new Set<string>();
  readonly #tree: Tree;
  readonly #known: Set<string>;
  readonly #cache = new Map<string, unknown>();

  constructor(tree: Tree, paths: string[]) {
    this.#tree = tree;
    this.paths = paths;
    this.#known = new Set(paths);
  }

  has(path: string): boolean {
    return this.#known.has(path);
  }

  /** Calls `make` only once for each `key`, and returns the cached value afterwards. */
  memoize<T>(key: string, make: () => T): T {
    if (!this.#cache.has(key)) this.#cache.set(key, make());
    return this.#cache.get(key) as T;
  }

  /** Returns '' for a file that is missing or is not text. */
  readText(path: string): Promise<string> {
    return this.memoize(`text ${path}`, async () =>
      this.has(path) ? ((await this.#tree.read(path)) ?? '').replace(/^\ufeff/, '') : '',
    );
  }

  /** Parses a TOML, YAML or JSON file. Throws if the file is in none of these formats. */
  readTable(path: string): Promise<ConfigFile> {
    return this.memoize(`table ${path}`, async () => {
      const text = await this.readText(path);
      const parse = chooseParser(path, text);
      return { path, data: text.trim() && (await parse(text)), texts: [{ path, text }] };
    });
  }

  /**
   * Runs `read`, and notes a failure instead of throwing, so that one unreadable config does not
   * hide the others.
   */
  async tryRead<T>(path: string, read: () => Promise<T[]>): Promise<T[]> {
    try {
      return await read();
    } catch (error) {
      const [cause = ''] = getErrorMessage(error).split('\n');
      this.unseen.add(`${path} could not be read: ${excerpt(cause, 100).replace(/[.:]$/, '')}.`);
      return [];
    }
  }

  /** Notes a ban that cannot become a rule. `why` is the end of the sentence. */
  noteSkipped({ source, line }: Evidence, what: string, why: string): void {
    this.unseen.add(`${source}${line ? `:${line}` : ''}: ${excerpt(what, 80)} ${why}.`);
  }
}

function chooseParser(path: string, text: string): (text: string) => unknown {
  if (path.endsWith('.toml')) return parseToml;
  const isJson = /\.jsonc?$/.test(path) || (!/\.ya?ml$/.test(path) && /^\s*[{/]/.test(text));
  return isJson ? parseJsonWithComments : parseYamlTables;
}

/**
 * Quotes the line that holds `name`. If several lines do, picks the line nearest to the text
 * `near`, such as the ban's message.
 */
export function findEvidence(
  { texts }: Pick<ConfigFile, 'texts'>,
  name: string,
  near = '',
): Evidence {
  // A backslash or a quote may be escaped in the file, and a name may be built from parts, so the
  // parts are tried too.
  const pieces = [name, ...name.split(/[\\'"<>&\n]/), near, ...near.split(/[\\'"<>&\n]/)];
  for (const piece of pieces.filter((part, index) => part === name || part.length > 3 || !index)) {
    for (const { path, text } of texts) {
      const marks = near ? findOccurrences(text, near.slice(0, 40), true) : [];
      const all = findOccurrences(text, piece);
      // The message often repeats the name, so occurrences outside the message are preferred.
      const outside = all.filter(
        (offset) => !marks.some((mark) => mark <= offset && offset < mark + near.length),
      );
      const places = outside.length > 0 ? outside : all;
      if (places.length === 0) continue;
      const distance = (offset: number): number =>
        Math.min(text.length, ...marks.map((mark) => Math.abs(mark - offset)));
      const nearest = places.reduce((best, offset) =>
        distance(offset) < distance(best) ? offset : best,
      );
      return quoteLine({ path, text }, nearest);
    }
  }
  return quoteLine(texts[0] ?? { path: '', text: '' }, 0);
}

export function quoteLine({ path, text }: ConfigText, offset: number): Evidence {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const from = offset - start > QUOTE_LENGTH / 2 ? offset - 1 : start;
  const [quote = ''] = text.slice(from, from + QUOTE_LENGTH).split(/\r?\n/, 1);
  return { source: path, line: findLineNumber(text, start), quote: quote.trim() };
}

/**
 * Returns the offsets of `piece` outside comment lines. Unless `isPart` is set, whole strings are
 * preferred, and then whole words.
 */
function findOccurrences(text: string, piece: string, isPart = false): number[] {
  const places: number[] = [];
  let offset = piece ? text.indexOf(piece) : -1;
  for (; offset >= 0 && places.length < MAX_OCCURRENCES; offset = text.indexOf(piece, offset + 1)) {
    const before = text.slice(Math.max(0, offset - QUOTE_LENGTH), offset).replace(/^.*\n/s, '');
    if (!/^\s*(?:#|\/\/|\/?\*|<!--)|\b(?:from |require\()["']$/.test(before)) places.push(offset);
  }
  const edges = (place: number): string =>
    text.charAt(place - 1) + text.charAt(place + piece.length);
  const quoted = places.filter((place) => /^["'`]{2}$/.test(edges(place)));
  const whole = places.filter((place) => !/[\w/@.-]/.test(edges(place)));
  return isPart ? places : ([quoted, whole].find((offsets) => offsets.length > 0) ?? places);
}

export function getConfigFolder(path: string): string {
  return joinPath(path, '..');
}

/** Compares as text, because YAML is read with every scalar as text. */
export function isSetTo(value: unknown, wanted: boolean): boolean {
  return String(value).toLowerCase() === String(wanted);
}
