// An issue or a pull request, in the same shape whichever forge it came from.

/** Someone who wrote or closed something, with what the forge itself says of them there. */
export interface Account {
  login: string;
  /** The forge marks them as an owner, a member or a collaborator. Many maintainers lack the mark. */
  member?: true;
  /** The forge marks them as a program. Many bots lack the mark. */
  bot?: true;
}

/** The start of a thread, and where it stands. All times are ISO 8601, in UTC. */
export interface ThreadHead {
  kind: 'issue' | 'pull';
  title: string;
  /** The thread's web page. */
  url: string;
  author: Account;
  body: string;
  opened: string;
  /** When the thread was closed, or null while it is open. */
  closed: string | null;
  merged: boolean;
  /** Who closed or merged the thread, if the forge says. */
  closedBy: Account | null;
  /** The forge's own reason for closing an issue, such as "not planned". */
  closedAs: string | null;
}

export interface ThreadComment {
  /** Unique among the thread's comments of this kind. */
  id: number;
  /**
   * An `inline` comment is on a line of the change. A `review` comment is the summary of a review.
   */
  kind: 'comment' | 'inline' | 'review';
  author: Account;
  at: string;
  text: string;
  /** The file that an inline comment is on. */
  path?: string;
  /** Set on an inline comment that answers another. */
  reply?: true;
}

export interface Thread {
  /** `#447`, or `!12` for a merge request, since GitLab numbers those apart from its issues. */
  ref: string;
  head: ThreadHead;
  /** Oldest first. */
  comments: ThreadComment[];
}

/** Formats a time in UTC and whole seconds, so that times sort as text. */
export function formatThreadTime(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, 'Z');
}

export function threadNumber(ref: string): number {
  return Number(ref.slice(1));
}

/** Returns what the forge says became of a thread. Nothing is inferred from the thread's words. */
export function describeOutcome({ kind, closed, merged, closedAs }: ThreadHead): string {
  if (closed === null) return 'open';
  if (kind === 'pull') return merged ? 'merged' : 'closed unmerged';
  return closedAs ? `closed as ${closedAs}` : 'closed';
}

/** True for two times that are as close as a merge and the closing of the issue that it fixes. */
export function isSameMoment(first: string, second: string): boolean {
  return Math.abs(Date.parse(first) - Date.parse(second)) <= 5 * 60_000;
}
