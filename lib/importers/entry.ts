import { sha256 } from '../system/hash.js';
import type { ParsedRecord } from './adr.js';

export interface SourceText {
  /** Relative to the repository root, with forward slashes. */
  path: string;
  text: string;
}

/** One version of one record in a source. It is read only if the log does not have that version. */
export interface Entry {
  path: string;
  /**
   * The id that the source gives the record, whatever its path. Null if the path identifies the
   * record.
   */
  id: string | null;
  hash: string;
  /** The edition of the reader. Set only for prose, which a later edition may read better. */
  reader?: number;
  /** The files that the entry is made of. */
  files: string[];
  /** True for a file that `export` wrote and nobody has edited. */
  isCopy?: boolean;
  /**
   * Returns false if the entry cannot supersede, be superseded by or depend on another record. Far
   * cheaper than `read`.
   */
  citesOthers?(): boolean;
  read(): ParsedRecord | null;
}

export interface FileNotice {
  path: string;
  message: string;
}

/** Returns a decision id that is the same in every clone and for every edition of the readers. */
export function deriveImportId(identity: string): string {
  return `d-${sha256(`imported\n${identity.normalize('NFC')}`).slice(0, 12)}`;
}
