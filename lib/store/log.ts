import path from 'node:path';
import type { Reviewer } from '../domain/settings.js';
import { readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { cacheKey } from '../system/memo.js';

export const LOG_REF = 'refs/decisions/log';
/** Outside refs/decisions/, so that no refspec of ours carries it. */
export const LOCAL_REF = 'refs/decisions-local/proposals';
export const NOTES_REF = 'refs/notes/decisions';

/** Whose rulings count. With no reviewers, everyone's do. */
export interface Trust {
  logId: string;
  reviewers: Reviewer[];
}

export const NO_REVIEWERS: Trust = { logId: '', reviewers: [] };

/** Under `rulings: merge`, where the files are whose rulings count. */
export interface RulingPlaces {
  folder: string;
  /** The commit of the merged ones. Null until the mode itself is merged: the log's rulings count too. */
  base: string | null;
  /** Where this branch's own are: `disk`, a commit, or nowhere for what the whole team sees. */
  own: string | null;
  /** The places of the ADRs that `base` puts in force. */
  adr: string[];
}

export interface Log {
  repo: Repository;
  /** The one remote that it is shared with. */
  remote: string | null;
  /** The branch that carries it on the remote, where the host takes no other refs. */
  branch: string | null;
  trust: Trust;
  files?: RulingPlaces | undefined;
  /** The default branch, if it has `rulings: merge`. Only a purge with a file there erases anything. */
  merged?: { commit: string; folder: string } | undefined;
}

/** What tells apart the views of one log, each of which has a cache of its own. */
export function viewOf({ repo, files }: Log): string {
  if (!files) return '';
  const own = files.own === 'disk' ? repo.gitDir : files.own && 'commit';
  return `${files.base === null} ${own}`;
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

export function tipsOf({ repo, remote }: Log): Tips {
  return {
    log: readRef(repo, LOG_REF),
    tracking: remote === null ? null : readRef(repo, trackingRef(remote)),
    local: readRef(repo, LOCAL_REF),
  };
}

export function sameTips(a: Tips, b: Tips): boolean {
  return a.log === b.log && a.tracking === b.tracking && a.local === b.local;
}

export function cacheRoot(repo: Repository): string {
  return path.join(repo.stateDir, 'cache');
}

/** Where this build keeps what it derived from `inputs`. Anything there may be deleted. */
export function cachePath(repo: Repository, kind: string, inputs: unknown): string {
  return path.join(cacheRoot(repo), `${kind}-${cacheKey(inputs)}`);
}
