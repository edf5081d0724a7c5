import type { Reviewer } from '../domain/settings.js';
import { readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';

export const LOG_REF = 'refs/decisions/log';
/** This ref is outside refs/decisions/, so that none of our refspecs matches it. */
export const LOCAL_REF = 'refs/decisions-local/proposals';
export const NOTES_REF = 'refs/notes/decisions';

/** Whose rulings count. With no reviewers, everyone's do. */
export interface Trust {
  logId: string;
  reviewers: Reviewer[];
}

export const NO_REVIEWERS: Trust = { logId: '', reviewers: [] };

/** What the store needs to know of the way in which a team rules. `lib/rulings` provides it. */
export interface RulingPolicy {
  /** Names a view of the log, such as one worktree's. Each has a cache of its own. Empty for the plain log. */
  readonly view: string;
  /** Changes whenever the commits or folders that decide which rulings count do. */
  readonly key: string;
  /** False where a ruling needs more than a place in the log to count. */
  readonly logRulingsCount: boolean;
  /** The ids of the purges that may erase events, or null where any purge may. */
  listCountingPurges(): Promise<string[] | null>;
}

export interface Log {
  repo: Repository;
  /** The one remote that the log is shared with. */
  remote: string | null;
  /** The branch that holds the log on the remote, where the host accepts no other refs. */
  branch: string | null;
  trust: Trust;
  rulings: RulingPolicy;
}

export interface Tips {
  log: string | null;
  tracking: string | null;
  local: string | null;
}

export function trackingRef(remote: string): string {
  return `refs/decisions-remotes/${remote}/log`;
}

export function notesTrackingRef(remote: string): string {
  return `refs/decisions-remotes-notes/${remote}/decisions`;
}

export function readTips({ repo, remote }: Log): Tips {
  return {
    log: readRef(repo, LOG_REF),
    tracking: remote === null ? null : readRef(repo, trackingRef(remote)),
    local: readRef(repo, LOCAL_REF),
  };
}

export function areTipsEqual(a: Tips, b: Tips): boolean {
  return a.log === b.log && a.tracking === b.tracking && a.local === b.local;
}
