import type { CacheFile } from '../../system/paged-file/cache-file.js';
import type { FileExtent } from '../../system/paged-file/layout.js';
import {
  type IndexLayout,
  NotIndexed,
  type SegmentInfo,
  type SlotFields,
  type Table,
} from './format.js';

/** One file of cached decisions, with its search index once a reader has needed that. */
export class Segment {
  constructor(
    readonly info: SegmentInfo,
    readonly file: CacheFile,
    readonly index?: CacheFile,
  ) {}

  get files(): CacheFile[] {
    return this.index ? [this.file, this.index] : [this.file];
  }

  /** Returns pairs of slot and payload, dead slots included. */
  postings(table: Table, key: string): Uint32Array {
    const [file, extent] = this.#locateTable(table);
    return file.postings(extent, key);
  }

  /** Yields the keys that start with `prefix`, in order. */
  keys(table: Table, prefix: string): Generator<string> {
    const [file, extent] = this.#locateTable(table);
    return file.keys(extent, prefix);
  }

  rows(): Uint32Array {
    const [file, { rows }] = this.#requireIndex();
    return file.words(rows);
  }

  field<Name extends keyof SlotFields>(name: Name, slot: number): SlotFields[Name] {
    const extent = this.file.readUnchecked(this.info.directories[name] + slot * 12, 12);
    return this.file.value([...extent] as FileExtent);
  }

  /** Returns every slot's record, using only two reads. */
  records(): SlotFields['record'][] {
    const { directories, slots } = this.info;
    const extents = this.file.readUnchecked(directories.record, slots * 12);
    return this.file.values(extents, directories.record);
  }

  #locateTable(table: Table): [CacheFile, FileExtent] {
    if (table !== 'terms') return [this.file, this.info.tables[table]];
    const [file, { terms }] = this.#requireIndex();
    return [file, terms];
  }

  #requireIndex(): [CacheFile, IndexLayout] {
    if (!this.index || !this.info.index) throw new NotIndexed();
    return [this.index, this.info.index];
  }
}
