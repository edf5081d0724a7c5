// What the search index of precedents holds. Threads and reverts are saved apart, and searched as one.

/** A closed thread, or a commit that reverts another. */
export interface EntrySummary {
  /** What was merged is no precedent. It is indexed to show what came after one. */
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
  /** The prose of its message, without the title and the trailers. */
  words: string;
  /** The refs of the threads that it names, and of the pull request that brought it in. */
  threads: string[];
  /** The commits that git says it reverts. */
  undoes: string[];
}

/** The key of all that was merged. */
export const ALL_MERGED = 'merged';

/** The key of one merged pull request. */
export function mergedKey(ref: string): string {
  return `merged ${ref}`;
}

/** The key of all that was merged and that names the thread or the commit `ref`. */
export function namingKey(ref: string): string {
  return `names ${ref}`;
}
