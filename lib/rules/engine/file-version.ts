import type { Tree } from '../../domain/change.js';
import { countBelow } from '../../system/lists.js';
import type { Extent } from '../syntax/nodes.js';
import { createWordTest } from '../words.js';

/** One version of a file, as text. `getSource` reads the text as code, or as a manifest. */
export class FileVersion {
  #hasWord?: (word: string) => boolean;
  #lineStarts?: number[];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly tree: Tree,
    /** The excerpts that were parsed, by path and text. The versions of one file share them. */
    readonly excerpts = new Map<string, FileVersion | null>(),
  ) {}

  withText(text: string): FileVersion {
    return new FileVersion(this.path, text, this.tree);
  }

  hasAllWords(words: string[]): boolean {
    this.#hasWord ??= createWordTest(this.text);
    return words.every(this.#hasWord);
  }

  /**
   * Returns the text with its comments and docstrings blanked. Given `extents`, it may blank only
   * those that touch one of them.
   */
  async code(extents?: Extent[]): Promise<string> {
    const { getSource } = await import('./source.js');
    return extents ? getSource(this).codeAround(extents) : getSource(this).code();
  }

  /**
   * Returns the number of the line that contains `offset`, and the part of that line near the
   * offset.
   */
  findLine(offset: number): { line: number; text: string } {
    this.#lineStarts ??= listLineStarts(this.text);
    const starts = this.#lineStarts;
    const line = countBelow(starts, offset + 1);
    const from = Math.max(starts[line - 1] ?? 0, offset - 100);
    const to = Math.min(starts[line] ?? this.text.length, offset + 200);
    return { line, text: this.text.slice(from, to).trim() };
  }
}

function listLineStarts(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1))
    starts.push(end + 1);
  return starts;
}
