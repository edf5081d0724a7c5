// Indexing a large log is bound by memory, not arithmetic: a Map of words costs several cache
// misses a word. So terms are numbered, and the terms of each run of text between spaces are cached
// in two flat arrays.
import { splitWords } from '../prose/words.js';

const SLOTS = 2 ** 17;
const POOL_LENGTH = 2 ** 20;
const MAX_RUN_LENGTH = 64;
const SPACE = 32;
/**
 * An entry holds its run's length, word count and term count (the head), then the run itself, then
 * the term ids.
 */
const HEAD_LENGTH = 3;

const names: string[] = [];
const ids = new Map<string, number>();
let runs: RunCache | undefined;

export function termName(id: number): string {
  return names[id] as string;
}

export function termId(term: string): number | undefined {
  return ids.get(term);
}

export function internTerm(term: string): number {
  if (!ids.has(term)) ids.set(term, names.push(term) - 1);
  return ids.get(term) as number;
}

/** Searches all the terms that this process has indexed. */
export function listTermsStartingWith(prefix: string): string[] {
  return names.filter((name) => name.startsWith(prefix));
}

/** Adds the id of each term in `text` to `found`. Returns the number of words that have a term. */
export function collectTerms(text: string, found: number[]): number {
  runs ??= new RunCache();
  return runs.collect(text, found);
}

function readTerms(text: string, found: number[]): number {
  const words = splitWords(text).filter(({ terms }) => terms.length > 0);
  for (const { terms } of words) {
    for (const term of terms) found.push(internTerm(term));
  }
  return words.length;
}

/** An open-addressed hash table that is emptied when it is full. */
class RunCache {
  readonly #slots = new Int32Array(SLOTS);
  readonly #pool = new Int32Array(POOL_LENGTH);
  #units = new Uint16Array(0);
  #entries = 0;
  #end = 1;

  collect(text: string, found: number[]): number {
    const units = this.#toCodeUnits(text);
    let words = 0;
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      for (; end < text.length && (units[end] as number) > SPACE; end++) {
        hash = Math.imul(hash ^ (units[end] as number), 0x9e3779b1);
      }
      if (end === start) continue;
      const slot = this.#findSlot(start, end - start, hash >>> 15);
      const entry = this.#slots[slot] as number;
      words +=
        entry === 0
          ? this.#addEntry(text.slice(start, end), slot, found)
          : this.#readEntry(entry, found);
    }
    return words;
  }

  // Reading an array is several times quicker than reading a slice of a string.
  #toCodeUnits(text: string): Uint16Array {
    if (text.length > this.#units.length) this.#units = new Uint16Array(text.length * 2);
    Buffer.from(this.#units.buffer).write(text, 'utf16le');
    return this.#units;
  }

  /** Returns the slot that holds the run, or the empty slot where the run belongs. */
  #findSlot(start: number, length: number, first: number): number {
    const pool = this.#pool;
    const units = this.#units;
    for (let slot = first; ; slot = (slot + 1) % SLOTS) {
      const entry = this.#slots[slot] as number;
      if (entry === 0) return slot;
      if (pool[entry] !== length) continue;
      let same = 0;
      while (same < length && pool[entry + HEAD_LENGTH + same] === units[start + same]) same++;
      if (same === length) return slot;
    }
  }

  #readEntry(entry: number, found: number[]): number {
    const pool = this.#pool;
    const first = entry + HEAD_LENGTH + (pool[entry] as number);
    for (let n = 0; n < (pool[entry + 2] as number); n++) found.push(pool[first + n] as number);
    return pool[entry + 1] as number;
  }

  #addEntry(run: string, slot: number, found: number[]): number {
    const before = found.length;
    const words = readTerms(run, found);
    if (run.length > MAX_RUN_LENGTH) return words;
    const entry = [run.length, words, found.length - before];
    for (let index = 0; index < run.length; index++) entry.push(run.charCodeAt(index));
    entry.push(...found.slice(before));
    if (++this.#entries > SLOTS / 2 || this.#end + entry.length > POOL_LENGTH) {
      this.#slots.fill(0);
      this.#entries = 0;
      this.#end = 1;
    } else {
      this.#pool.set(entry, this.#end);
      this.#slots[slot] = this.#end;
      this.#end += entry.length;
    }
    return words;
  }
}
