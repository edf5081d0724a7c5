import type { Tree } from '../../domain/change.js';
import { splitKeyWords } from '../words.js';

/** One version of a file, as text. `getSource` reads the text as code, or as a manifest. */
export class FileVersion {
  #allWords?: Set<string>;
  #lineStarts?: number[];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly tree: Tree,
  ) {}

  hasAllWords(words: string[]): boolean {
    this.#allWords ??= new Set(splitKeyWords(this.text));
    return words.every((word) => this.#allWords?.has(word));
  }

  /** Returns the text with its comments and docstrings blanked. */
  async code(): Promise<string> {
    const { getSource } = await import('./source.js');
    return getSource(this).code();
  }

  /**
   * Returns the number of the line that contains `offset`, and the part of that line near the
   * offset.
   */
  findLine(offset: number): { line: number; text: string } {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    const starts = this.#lineStarts;
    let low = 0;
    let high = starts.length;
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
