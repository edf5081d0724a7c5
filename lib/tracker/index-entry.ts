// What the search index of precedents holds. Threads and reverts are saved apart, and searched as one.

/** A closed thread, or a commit that reverts another. */
export interface EntrySummary {
  /** A `merged` entry is not a precedent. It is indexed to show what came after a precedent. */
  kind: 'issue' | 'pull' | 'revert' | 'merged';
  ref: string;
  title: string;
  closed: string;
  /** Only a commit has this. The rest of a thread is read from the copy of the tracker. */
  commit?: RevertCommit;
}

export interface RevertCommit {
  id: string;
  author: string;
  /** The prose of the commit's message, without the title and the trailers. */
  words: string;
  /** The refs of the threads that the commit names, and of the pull request that brought it in. */
  threads: string[];
  /** The commits that git's message says this commit reverts. */
  undoes: string[];
}

/** The key that every merged entry is indexed under. */
export const ALL_MERGED = 'merged';

/** Returns the key of one merged pull request. */
export function mergedKey(ref: string): string {
  return `merged ${ref}`;
}

/** Returns the key of the merged entries that name the thread or the commit `ref`. */
export function namingKey(ref: string): string {
  return `names ${ref}`;
}
