import { type BlockIndex, checksum, type FileExtent, type KeyBlock, padded } from './layout.js';

const PAGE_BYTES = 4 * 1024 * 1024;

/** The bytes of a file of the cache, added a piece at a time. `CacheFile` reads them. */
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

  /** A look-up reads the table's index and one block. Smaller blocks suit a reader that makes many. */
  table(postings: Map<string, number | ArrayLike<number>>, lookUps = 1): FileExtent {
    const keys = [...postings.keys()].sort();
    const step = Math.max(64, Math.ceil(Math.sqrt(keys.length / lookUps)));
    const index: BlockIndex = [[], []];
    for (let at = 0; at < keys.length; at += step) {
      const some = keys.slice(at, at + step);
      const placed = some.map((key) => {
        const list = postings.get(key) ?? [];
        return typeof list === 'number' ? list : this.words(list);
      });
      const block: KeyBlock = [some, placed];
      index[0].push(some[0] ?? '');
      index[1].push(this.text(JSON.stringify(block)));
    }
    return this.text(JSON.stringify(index));
  }

  text(text: string): FileExtent {
    return this.joined([text]);
  }

  joined(parts: (string | Buffer)[]): FileExtent {
    let most = 3;
    for (const part of parts) most += typeof part === 'string' ? part.length * 3 : part.length;
    this.#reserve(most);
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
    const size = padded(length);
    const sum = checksum(new Uint32Array(this.#page.buffer, this.#used, size / 4));
    const extent: FileExtent = [this.#bytes, length, sum];
    this.#used += size;
    this.#bytes += size;
    return extent;
  }
}

/** From each slot's terms to each term's slots, by a counting sort. */
export function invertTerms(
  slots: Uint32Array[],
  termName: (term: number) => string,
): Map<string, Uint32Array> {
  let [highest, total] = [0, 0];
  for (const pairs of slots) {
    total += pairs.length;
    for (let at = 0; at < pairs.length; at += 2) highest = Math.max(highest, pairs[at] as number);
  }
  const next = new Uint32Array(highest + 1);
  for (const pairs of slots) {
    for (let at = 0; at < pairs.length; at += 2) (next[pairs[at] as number] as number) += 2;
  }
  const [all, postings] = [new Uint32Array(total), new Map<string, Uint32Array>()];
  for (let term = 0, start = 0; term <= highest; term++) {
    const length = next[term] as number;
    if (length > 0) postings.set(termName(term), all.subarray(start, start + length));
    next[term] = start;
    start += length;
  }
  for (const [slot, pairs] of slots.entries()) {
    for (let at = 0; at < pairs.length; at += 2) {
      const place = next[pairs[at] as number] as number;
      next[pairs[at] as number] = place + 2;
      all[place] = slot;
      all[place + 1] = pairs[at + 1] as number;
    }
  }
  return postings;
}
