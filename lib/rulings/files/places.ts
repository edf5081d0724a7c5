/** Where a set of ruling files is read from. */
export type FilesSource = { kind: 'disk' } | { kind: 'commit'; commit: string } | { kind: 'none' };

export const ON_DISK: FilesSource = { kind: 'disk' };
export const NO_FILES: FilesSource = { kind: 'none' };

export function commitSource(commit: string | null): FilesSource {
  return commit === null ? NO_FILES : { kind: 'commit', commit };
}

/** Where to find the files whose rulings count under `rulings: merge`. */
export interface RulingPlaces {
  folder: string;
  /**
   * The commit that has the merged files. Null until the mode itself is merged. While it is null,
   * the log's rulings count too.
   */
  base: string | null;
  /** This branch's own files. The view that the whole team shares has none. */
  own: FilesSource;
  /** The places of the ADRs that `base` puts in force. */
  adr: string[];
  /** The default branch, if it has the mode. Only a purge with a file there erases anything. */
  defaultBranch: { commit: string; folder: string } | null;
}
