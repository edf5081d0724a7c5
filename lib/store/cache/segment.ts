import type { CacheFile } from '../../system/paged-file/cache-file.js';
import type { FileExtent } from '../../system/paged-file/layout.js';
import {
  type IndexLayout,
  NotIndexed,
  type SegmentInfo,
  type SlotFields,
  type Table,
} from './format.js';

/** Some decisions, and their search index once a reader has wanted it. */
export class Segment {
  constructor(
    readonly info: SegmentInfo,
    readonly file: CacheFile,
    readonly index?: CacheFile,
  ) {}

  get files(): CacheFile[] {
    return this.index ? [this.file, this.index] : [this.file];
  }

  /** Pairs of slot and payload, dead slots included. */
  postings(table: Table, key: string): Uint32Array {
    const [file, extent] = this.#placeOf(table);
    return file.postings(extent, key);
  }

  /** The keys that start with `prefix`, in order. */
  keys(table: Table, prefix: string): Generator<string> {
    const [file, extent] = this.#placeOf(table);
    return file.keys(extent, prefix);
  }

  rows(): Uint32Array {
    const [file, { rows }] = this.#indexed();
    return file.words(rows);
  }

  field<Name extends keyof SlotFields>(name: Name, slot: number): SlotFields[Name] {
    const extent = this.file.unchecked(this.info.directories[name] + slot * 12, 12);
    return this.file.value([...extent] as FileExtent);
  }

  /** Every slot's record, from two reads. */
  records(): SlotFields['record'][] {
    const { directories, slots } = this.info;
    const extents = this.file.unchecked(directories.record, slots * 12);
    return this.file.values(extents, directories.record);
  }

  #placeOf(table: Table): [CacheFile, FileExtent] {
    if (table !== 'terms') return [this.file, this.info.tables[table]];
    const [file, { terms }] = this.#indexed();
    return [file, terms];
  }

  #indexed(): [CacheFile, IndexLayout] {
    if (!this.index || !this.info.index) throw new NotIndexed();
    return [this.index, this.info.index];
  }
}
