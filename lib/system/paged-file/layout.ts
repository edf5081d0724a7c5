// A paged file is read a piece at a time, and each piece has a checksum. `Pages` builds such a
// file, and `CacheFile` reads it. The log's cache and the index of precedents are both made of
// paged files.

/** A stretch of a file: offset, length in bytes, and checksum. */
export type FileExtent = [number, number, number];

/** The first key of each block of a table, and where the block is. */
export type BlockIndex = [firstKeys: string[], blocks: FileExtent[]];
/**
 * A block's keys, and the postings of each key. Most keys have one slot and no payload, and their
 * postings are stored as just the slot's number.
 */
export type KeyBlock = [keys: string[], postings: (number | FileExtent)[]];

export class CacheDamaged extends Error {
  override readonly name = 'CacheDamaged';
}

export function padToWord(bytes: number): number {
  return (bytes + 3) & ~3;
}

export function checksum(words: Uint32Array): number {
  let sum = 0x811c9dc5;
  for (let index = 0; index < words.length; index++) {
    sum = Math.imul(sum ^ (words[index] as number), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}
