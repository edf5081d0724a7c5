// No hook runs at a fetch. The next command or hook merges what was fetched, and records here which
// fetched tips the clone's own refs now hold.
import { readRefs } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { openMemo } from '../system/memo.js';
import { cardTipsOf, termsTrackingRef } from './cards/refs.js';
import { type Log, tipsOf, trackingRef } from './log.js';
import { remoteNameOf } from './remote-name.js';

/** The tip of each ref that exists, by the ref's name. */
export type RefTips = Record<string, string>;

/**
 * Lists the refs to which a fetch writes the log and the terms, both with and without the `branch`
 * setting.
 */
export function fetchedRefs(repo: Repository): string[] {
  const remote = remoteNameOf(repo);
  const terms = [null, 'any'].map((branch) => termsTrackingRef({ branch }, remote));
  return [trackingRef(remote), ...terms];
}

export function fetchedTips(repo: Repository): RefTips {
  return readRefs(repo, fetchedRefs(repo));
}

/**
 * Whether the clone's own refs are known to hold what was fetched, so that a prune cannot lose it.
 */
export function isKept(repo: Repository, tips: RefTips): boolean {
  const kept = openMemo<RefTips>(repo, 'cache/kept').get(remoteNameOf(repo)) ?? {};
  return fetchedRefs(repo).every((name) => !tips[name] || tips[name] === kept[name]);
}

export function noteKept(repo: Repository, tips: RefTips): void {
  if (!isKept(repo, tips)) openMemo<RefTips>(repo, 'cache/kept').save(remoteNameOf(repo), tips);
}

/**
 * Records the fetched tips as kept if they equal the clone's own tips. They do after sharing,
 * unless there has been another fetch since.
 */
export function noteKeptIfOwn(log: Log): void {
  const fetched = fetchedTips(log.repo);
  const own = [tipsOf(log).log, cardTipsOf(log).shared];
  if (Object.values(fetched).every((tip) => own.includes(tip))) noteKept(log.repo, fetched);
}
