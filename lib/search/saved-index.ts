// A search index in one file that never changes. Several such files can be searched as one.
import fs from 'node:fs';
import { writeAtomically } from '../system/files.js';
import { concatUint32 } from '../system/lists.js';
import { CacheFile } from '../system/paged-file/cache-file.js';
import { CacheDamaged, type FileExtent } from '../system/paged-file/layout.js';
import { invertTerms, Pages } from '../system/paged-file/pages.js';
import { type IndexedDocument, ROW_WIDTH } from './document.js';
import type { TermIndex } from './rank.js';
import { termName } from './term-ids.js';

export interface IndexEntry<Summary> {
  document: IndexedDocument;
  /** The data that can be read about the entry without opening its source. */
  summary: Summary;
  /** The exact keys by which `findSlots` finds the entry. */
  keys: string[];
}

interface Header<Note> {
  rows: FileExtent;
  terms: FileExtent;
  keys: FileExtent;
  /** Where the extents of the summaries start. */
  summaries: number;
  note: Note;
}

const EXTENT_BYTES = 12;
/** About how many terms one search looks up. */
const USUAL_LOOK_UPS = 30;

/**
 * One file of entries. `Note` is any data that the file's creator keeps about the entries as a
 * whole.
 */
export class SavedIndex<Summary, Note> {
  readonly #header: Header<Note>;

  private constructor(private readonly file: CacheFile) {
    try {
      if (file.bytes < EXTENT_BYTES) throw new CacheDamaged();
      this.#header = this.#readValue(file.bytes - EXTENT_BYTES);
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /** Returns null if there is no such file. */
  static open<Summary, Note>(path: string): SavedIndex<Summary, Note> | null {
    let descriptor: number;
    try {
      descriptor = fs.openSync(path, 'r');
    } catch {
      return null;
    }
    return new SavedIndex(new CacheFile(descriptor, fs.fstatSync(descriptor).size));
  }

  /** If the disk is full or read-only, the index is kept in memory, for this process only. */
  static create<Summary, Note>(
    path: string,
    entries: IndexEntry<Summary>[],
    note: Note,
  ): SavedIndex<Summary, Note> {
    const pages = buildPages(entries, note);
    try {
      writeAtomically(path, pages.all());
    } catch {
      // The next process that needs the index tries to write it again.
    }
    return (
      SavedIndex.open(path) ??
      new SavedIndex(new CacheFile(Buffer.concat(pages.all()), pages.bytes))
    );
  }

  get note(): Note {
    return this.#header.note;
  }

  get size(): number {
    return this.#header.rows[1] / (ROW_WIDTH * Uint32Array.BYTES_PER_ELEMENT);
  }

  rows(): Uint32Array {
    return this.file.words(this.#header.rows);
  }

  postings(table: 'terms' | 'keys', key: string): Uint32Array {
    return this.file.postings(this.#header[table], key);
  }

  termsStartingWith(prefix: string, limit: number): string[] {
    const terms: string[] = [];
    for (const term of this.file.keys(this.#header.terms, prefix)) {
      if (terms.push(term) === limit) break;
    }
    return terms;
  }

  readSummary(slot: number): Summary {
    return this.#readValue(this.#header.summaries + slot * EXTENT_BYTES);
  }

  summaries(): Summary[] {
    return Array.from({ length: this.size }, (_, slot) => this.readSummary(slot));
  }

  close(): void {
    this.file.close();
  }

  /** Reads the value whose extent is written at `offset`. */
  #readValue<T>(offset: number): T {
    return this.file.value([...this.file.readUnchecked(offset, EXTENT_BYTES)] as FileExtent);
  }
}

/** Searches several saved indexes as one. Each index's slots follow those of the previous index. */
export class JoinedIndex<Summary> implements TermIndex {
  readonly rows: Uint32Array;
  readonly size: number;
  readonly #parts: { index: SavedIndex<Summary, unknown>; firstSlot: number }[] = [];

  readonly #postingsByTerm = new Map<string, Uint32Array>();

  constructor(indexes: SavedIndex<Summary, unknown>[]) {
    let size = 0;
    for (const index of indexes) {
      this.#parts.push({ index, firstSlot: size });
      size += index.size;
    }
    this.size = size;
    this.rows = concatUint32(indexes.map((index) => index.rows()));
  }

  postings(term: string): Uint32Array {
    const postings = this.#postingsByTerm.get(term) ?? this.#joinPostings('terms', term);
    this.#postingsByTerm.set(term, postings);
    return postings;
  }

  expand(prefix: string, limit: number): string[] {
    const terms = this.#parts.flatMap(({ index }) => index.termsStartingWith(prefix, limit));
    return [...new Set(terms)].sort().slice(0, limit);
  }

  findSlots(key: string): number[] {
    const pairs = this.#joinPostings('keys', key);
    return Array.from({ length: pairs.length / 2 }, (_, position) => pairs[position * 2] as number);
  }

  /** Returns a fast test of whether a slot has `key`, for a key that very many slots have. */
  buildKeyTest(key: string): (slot: number) => boolean {
    const pairs = this.#joinPostings('keys', key);
    const marks = new Uint8Array(this.size);
    for (let position = 0; position < pairs.length; position += 2)
      marks[pairs[position] as number] = 1;
    return (slot) => marks[slot] === 1;
  }

  readSummary(slot: number): Summary {
    const part = this.#parts.findLast(({ firstSlot }) => firstSlot <= slot);
    if (!part) throw new RangeError(`The index has no slot ${slot}.`);
    return part.index.readSummary(slot - part.firstSlot);
  }

  #joinPostings(table: 'terms' | 'keys', key: string): Uint32Array {
    const lists = this.#parts.map(({ index, firstSlot }) => {
      const pairs = index.postings(table, key);
      for (let position = 0; position < pairs.length; position += 2)
        (pairs[position] as number) += firstSlot;
      return pairs;
    });
    return concatUint32(lists);
  }
}

/**
 * The file ends with the extent of its header, and the header holds the extents of everything else.
 */
function buildPages<Summary, Note>(entries: IndexEntry<Summary>[], note: Note): Pages {
  const pages = new Pages();
  const slotsByKey = new Map<string, number[]>();
  for (const [slot, { keys }] of entries.entries()) {
    for (const key of keys) {
      const pairs = slotsByKey.get(key) ?? [];
      pairs.push(slot, 0);
      slotsByKey.set(key, pairs);
    }
  }
  const documents = entries.map(({ document }) => document);
  const slotsByTerm = invertTerms(
    documents.map(({ terms }) => terms),
    termName,
  );
  const summaries = entries.flatMap(({ summary }) => pages.text(JSON.stringify(summary)));
  const header: Header<Note> = {
    summaries: pages.words(summaries)[0],
    rows: pages.words(documents.flatMap(({ row }) => row)),
    terms: pages.table(slotsByTerm, USUAL_LOOK_UPS),
    keys: pages.table(slotsByKey),
    note,
  };
  pages.words(pages.text(JSON.stringify(header)));
  return pages;
}
