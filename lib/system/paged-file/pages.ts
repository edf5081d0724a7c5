import { type BlockIndex, checksum, type FileExtent, type KeyBlock, padToWord } from './layout.js';

const PAGE_BYTES = 4 * 1024 * 1024;

/** Builds the bytes of a cache file a piece at a time. `CacheFile` reads them. */
export class Pages {
  readonly #pages: Buffer[] = [];
  #page = Buffer.alloc(0);
  #used = 0;
  #bytes = 0;

  get bytes(): number {
    return this.#bytes;
  }

  all(): Buffer[] {
    return [...this.#pages, this.#page.subarray(0, this.#used)];
  }

  /**
   * Adds a table from keys to postings. A look-up reads the table's index and one block, so the
   * blocks are made smaller when a reader is expected to make many `lookUps`.
   */
  table(postings: Map<string, number | ArrayLike<number>>, lookUps = 1): FileExtent {
    const keys = [...postings.keys()].sort();
    const step = Math.max(64, Math.ceil(Math.sqrt(keys.length / lookUps)));
    const index: BlockIndex = [[], []];
    for (let start = 0; start < keys.length; start += step) {
      const blockKeys = keys.slice(start, start + step);
      const blockPostings = blockKeys.map((key) => {
        const list = postings.get(key) ?? [];
        return typeof list === 'number' ? list : this.words(list);
      });
      const block: KeyBlock = [blockKeys, blockPostings];
      index[0].push(blockKeys[0] ?? '');
      index[1].push(this.text(JSON.stringify(block)));
    }
    return this.text(JSON.stringify(index));
  }

  text(text: string): FileExtent {
    return this.joinedText([text]);
  }

  joinedText(parts: (string | Buffer)[]): FileExtent {
    let maxBytes = 3;
    for (const part of parts) maxBytes += typeof part === 'string' ? part.length * 3 : part.length;
    this.#reserve(maxBytes);
    let end = this.#used;
    for (const part of parts)
      end += typeof part === 'string' ? this.#page.write(part, end) : part.copy(this.#page, end);
    return this.#seal(end - this.#used);
  }

  words(words: ArrayLike<number>): FileExtent {
    this.#reserve(words.length * 4);
    new Uint32Array(this.#page.buffer, this.#used, words.length).set(words);
    return this.#seal(words.length * 4);
  }

  #reserve(bytes: number): void {
    if (this.#used + bytes <= this.#page.length) return;
    this.#pages.push(this.#page.subarray(0, this.#used));
    this.#page = Buffer.alloc(Math.max(bytes, Math.min(PAGE_BYTES, 65_536 + this.#bytes)));
    this.#used = 0;
  }

  #seal(length: number): FileExtent {
    const size = padToWord(length);
    const sum = checksum(new Uint32Array(this.#page.buffer, this.#used, size / 4));
    const extent: FileExtent = [this.#bytes, length, sum];
    this.#used += size;
    this.#bytes += size;
    return extent;
  }
}

/** Turns each slot's list of terms into each term's list of slots, by a counting sort. */
export function invertTerms(
  slots: Uint32Array[],
  termName: (term: number) => string,
): Map<string, Uint32Array> {
  let highest = 0;
  let total = 0;
  for (const pairs of slots) {
    total += pairs.length;
    for (let index = 0; index < pairs.length; index += 2)
      highest = Math.max(highest, pairs[index] as number);
  }
  const next = new Uint32Array(highest + 1);
  for (const pairs of slots) {
    for (let index = 0; index < pairs.length; index += 2)
      (next[pairs[index] as number] as number) += 2;
  }
  const all = new Uint32Array(total);
  const postings = new Map<string, Uint32Array>();
  for (let term = 0, start = 0; term <= highest; term++) {
    const length = next[term] as number;
    if (length > 0) postings.set(termName(term), all.subarray(start, start + length));
    next[term] = start;
    start += length;
  }
  for (const [slot, pairs] of slots.entries()) {
    for (let index = 0; index < pairs.length; index += 2) {
      const offset = next[pairs[index] as number] as number;
      next[pairs[index] as number] = offset + 2;
      all[offset] = slot;
      all[offset + 1] = pairs[index + 1] as number;
    }
  }
  return postings;
}
