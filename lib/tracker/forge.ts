// What each forge must provide, so that one fetch serves them all.
import type { ForgeApi } from './forge-api.js';
import type { Thread, ThreadComment, ThreadHead } from './thread.js';

export interface Forge {
  /** The forge's public host, and the base address of the API there. */
  publicHost: { name: string; api: string };
  /** Where the API is on any other host. */
  apiPath: string;
  /** Returns the token that the forge's own tool would send to the public host. */
  findPublicToken(env: Record<string, string | undefined>): string | undefined;
  /** How a person provides that token, as the start of a sentence. */
  tokenAdvice: string;
  /** `name` is `owner/name`. */
  openRepository(api: ForgeApi, name: string): Promise<HostedRepository>;
}

export interface HostedRepository {
  /** Stays the same when the repository is renamed. */
  id: string;
  name: string;
  /** The name of the repository that this one is a fork of. */
  upstream: string | null;
  hasIssues: boolean;
  hasPulls: boolean;
  /**
   * Returns the lists of what changed from `since` on, or of everything if `since` is null. The
   * lists are read in order, and each is named for what it holds, such as "inline comments".
   */
  listChanges(since: string | null): Record<string, ChangeList>;
  /**
   * Reads the parts of a thread that the lists leave out. Returns null, without a request, if the
   * lists had everything.
   */
  readRest(thread: Thread, commentCount: number): Promise<ThreadUpdate | null>;
}

/**
 * Reads a list from the top, or from a bookmark that one of its pages returned in an earlier run.
 */
export type ChangeList = (bookmark: string | null) => AsyncIterable<ChangePage>;

export interface ChangePage {
  updates: ThreadUpdate[];
  /**
   * The bookmark leads back to this page, since a deletion can move items here from the next page.
   */
  bookmark: string;
}

export interface ThreadUpdate {
  ref: string;
  head?: ThreadHead;
  /** With a head from a list: how many comments the forge says that the thread has. */
  commentCount?: number;
  comments?: ThreadComment[];
  /** `comments` is complete for these kinds, so any other such comment in the copy was deleted. */
  replaces?: ThreadComment['kind'][];
}
