import type { Identity } from './identity.js';

export interface NewFile {
  path: string;
  bytes: Uint8Array;
}

/** A file with new bytes, a file with an existing blob, or a removal if `oid` is null. */
export type TreeEdit = NewFile | { path: string; oid: string | null };

export interface CommitPlan<File = TreeEdit> {
  /** The commit whose files the changes apply to. */
  base: string | null;
  parents: string[];
  files: File[];
  message: string;
}

export interface Signature extends Identity {
  timestamp: number;
}
