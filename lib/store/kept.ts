// No hook runs at a fetch. The next command or hook merges what was fetched, and records here which
// fetched tips the clone's own refs now hold.
import { readRefs } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { openMemo } from '../system/memo.js';
import { readCardTips, termsTrackingRef } from './cards/refs.js';
import { type Log, readTips, trackingRef } from './log.js';
import { getLogRemoteName } from './remote-name.js';

/** The tip of each ref that exists, by the ref's name. */
export type RefTips = Record<string, string>;

/**
 * Lists the refs to which a fetch writes the log and the terms, both with and without the `branch`
 * setting.
 */
export function listFetchedRefs(repo: Repository): string[] {
  const remote = getLogRemoteName(repo);
  const terms = [null, 'any'].map((branch) => termsTrackingRef({ branch }, remote));
  return [trackingRef(remote), ...terms];
}

export function readFetchedTips(repo: Repository): RefTips {
  return readRefs(repo, listFetchedRefs(repo));
}

/**
 * Whether the clone's own refs are known to hold what was fetched, so that a prune cannot lose it.
 */
export function areFetchedTipsKept(repo: Repository, tips: RefTips): boolean {
  const kept = openMemo<RefTips>(repo, 'cache/kept').get(getLogRemoteName(repo)) ?? {};
  return listFetchedRefs(repo).every((name) => !tips[name] || tips[name] === kept[name]);
}

export function recordKeptTips(repo: Repository, tips: RefTips): void {
  if (!areFetchedTipsKept(repo, tips))
    openMemo<RefTips>(repo, 'cache/kept').save(getLogRemoteName(repo), tips);
}

/**
 * Records the fetched tips as kept if they equal the clone's own tips. They do after sharing,
 * unless there has been another fetch since.
 */
export function recordKeptTipsIfOwn(log: Log): void {
  const fetched = readFetchedTips(log.repo);
  const own = [readTips(log).log, readCardTips(log).shared];
  if (Object.values(fetched).every((tip) => own.includes(tip))) recordKeptTips(log.repo, fetched);
}
