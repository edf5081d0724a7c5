import type { Tree } from '../../domain/change.js';
import type { Imports } from '../imports/read.js';
import { type Dependency, manifestAt } from '../packages/manifest.js';
import { type Language, languageOf } from '../syntax/language.js';
import { wordsOf } from '../words.js';

// Wider than the imports themselves, and far cheaper to find: a variable needs no parser.
const QUOTED = /["'`][^"'`\n]*/g;
const IMPORT_SITES: Partial<Record<Language, RegExp>> = {
  javascript: QUOTED,
  go: QUOTED,
  python: /\b(?:from|import|import_module|__import__)\b(?:\\\n|\((?:#.*|[^)#])*|.)*/g,
};

/** One version of a file. Each reading of it is loaded and made when a rule first asks for it. */
export class Snapshot {
  readonly path: string;
  readonly text: string;
  readonly language: Language | undefined;
  readonly #tree: Tree;
  #words?: Set<string>;
  #lineStarts?: number[];
  #code?: Promise<string>;
  #imports?: Promise<Imports>;
  #dependencies?: Promise<Dependency[]>;

  constructor(path: string, text: string, tree: Tree) {
    this.path = path;
    this.text = text;
    this.language = languageOf(path, text);
    this.#tree = tree;
  }

  /** False only if no import or dependency of the file can hold any of `words`. */
  mayName(words: string[] | null): boolean {
    const sites = this.language && !manifestAt(this.path) && IMPORT_SITES[this.language];
    this.#words ??= new Set(wordsOf(sites ? (this.text.match(sites)?.join(' ') ?? '') : this.text));
    return words === null || words.some((word) => this.#words?.has(word));
  }

  /** The text with its comments blanked. */
  code(): Promise<string> {
    this.#code ??= import('../syntax/comments.js').then(({ withoutComments }) =>
      withoutComments(this.path, this.text),
    );
    return this.#code;
  }

  imports(language: Language): Promise<Imports> {
    this.#imports ??= import('../imports/read.js').then(({ readImports }) =>
      readImports(language, this, this.#tree),
    );
    return this.#imports;
  }

  dependencies(): Promise<Dependency[]> {
    this.#dependencies ??= import('../packages/dependencies.js').then(({ dependenciesOf }) =>
      dependenciesOf(this.path, this.text),
    );
    return this.#dependencies;
  }

  /** The line that holds `offset`, and as much of its text as is near. */
  lineAt(offset: number): { line: number; text: string } {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    const starts = this.#lineStarts;
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const from = Math.max(starts[low] ?? 0, offset - 100);
    const to = Math.min(starts[low + 1] ?? this.text.length, offset + 200);
    return { line: low + 1, text: this.text.slice(from, to).trim() };
  }
}
