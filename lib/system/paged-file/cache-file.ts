import fs from 'node:fs';
import {
  type BlockIndex,
  CacheDamaged,
  checksum,
  type FileExtent,
  type KeyBlock,
  padToWord,
} from './layout.js';

const NONE = new Uint32Array(0);

/** Reads a file of the cache a piece at a time, and checks each piece that it reads. */
export class CacheFile {
  readonly #parsed = new Map<number, unknown>();

  /** `source` is a file descriptor, or the file's bytes if the file could not be saved. */
  constructor(
    readonly source: number | Buffer,
    readonly bytes: number,
  ) {}

  /** Returns pairs of slot and payload, dead slots included. */
  postings(table: FileExtent, key: string): Uint32Array {
    const [firstKeys, blocks] = this.#readCached<BlockIndex>(table);
    const extent = blocks[findLastAtMost(firstKeys, key)];
    if (!extent) return NONE;
    const [keys, postings] = this.#readCached<KeyBlock>(extent);
    const index = findLastAtMost(keys, key);
    const found = keys[index] === key ? postings[index] : undefined;
    if (found === undefined) return NONE;
    return typeof found === 'number' ? Uint32Array.of(found, 0) : this.words(found);
  }

  /** Yields the keys that start with `prefix`, in order. */
  *keys(table: FileExtent, prefix: string): Generator<string> {
    const [firstKeys, blocks] = this.#readCached<BlockIndex>(table);
    for (const extent of blocks.slice(Math.max(0, findLastAtMost(firstKeys, prefix)))) {
      for (const key of this.#readCached<KeyBlock>(extent)[0]) {
        if (key.startsWith(prefix)) yield key;
        else if (key > prefix) return;
      }
    }
  }

  words(extent: FileExtent): Uint32Array {
    return verifyChecksum(this.readUnchecked(extent[0], padToWord(extent[1])), extent);
  }

  value<T>(extent: FileExtent): T {
    return parseValue(this.words(extent), extent);
  }

  /**
   * Reads the values of `extents` in one read. The extents must be consecutive, and lie before
   * `end`.
   */
  values<T>(extents: Uint32Array, end: number): T[] {
    const start = extents[0] ?? 0;
    const words = this.readUnchecked(start, end - start);
    return Array.from({ length: extents.length / 3 }, (_, index) => {
      const extent = [...extents.subarray(index * 3, index * 3 + 3)] as FileExtent;
      const from = (extent[0] - start) / 4;
      return parseValue(
        verifyChecksum(words.subarray(from, from + padToWord(extent[1]) / 4), extent),
        extent,
      );
    });
  }

  /**
   * Reads without a checksum. This is for reading extents, since a damaged extent is noticed when
   * the data that it points at is read.
   */
  readUnchecked(offset: number, length: number): Uint32Array {
    if (length < 0 || length % 4 || offset + length > this.bytes) throw new CacheDamaged();
    const words = new Uint32Array(length / 4);
    const bytes = new Uint8Array(words.buffer);
    const bytesRead =
      typeof this.source === 'number'
        ? fs.readSync(this.source, bytes, 0, length, offset)
        : this.source.copy(bytes, 0, offset, offset + length);
    if (bytesRead !== length) throw new CacheDamaged();
    return words;
  }

  close(): void {
    if (typeof this.source === 'number') fs.closeSync(this.source);
  }

  #readCached<T>(extent: FileExtent): T {
    const value = this.#parsed.get(extent[0]) ?? this.value(extent);
    this.#parsed.set(extent[0], value);
    return value as T;
  }
}

function verifyChecksum(words: Uint32Array, [, , sum]: FileExtent): Uint32Array {
  if (checksum(words) !== sum) throw new CacheDamaged();
  return words;
}

function parseValue<T>(words: Uint32Array, [, length]: FileExtent): T {
  try {
    return JSON.parse(Buffer.from(words.buffer, words.byteOffset, length).toString());
  } catch {
    throw new CacheDamaged();
  }
}

/** Returns the index of the last of the sorted `keys` that is not above `key`, or -1. */
function findLastAtMost(keys: string[], key: string): number {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] as string) <= key) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
