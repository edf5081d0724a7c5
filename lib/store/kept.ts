// No hook runs at a fetch. What it brings is merged by the next command or hook, which notes that here.
import { readRefs } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { openMemo } from '../system/memo.js';
import { cardTipsOf, termsTrackingRef } from './cards/refs.js';
import { type Log, tipsOf, trackingRef } from './log.js';
import { remoteNameOf } from './remote-name.js';

/** By name, the tips of those refs that exist. */
export type RefTips = Record<string, string>;

/** Where a fetch puts the log and the terms, whether or not a branch carries them. */
export function fetchedRefs(repo: Repository): string[] {
  const remote = remoteNameOf(repo);
  const terms = [null, 'any'].map((branch) => termsTrackingRef({ branch }, remote));
  return [trackingRef(remote), ...terms];
}

export function fetchedTips(repo: Repository): RefTips {
  return readRefs(repo, fetchedRefs(repo));
}

/** Whether the clone's own refs are known to hold what was fetched, out of a prune's reach. */
export function isKept(repo: Repository, tips: RefTips): boolean {
  const kept = openMemo<RefTips>(repo, 'cache/kept').get(remoteNameOf(repo)) ?? {};
  return fetchedRefs(repo).every((name) => !tips[name] || tips[name] === kept[name]);
}

export function noteKept(repo: Repository, tips: RefTips): void {
  if (!isKept(repo, tips)) openMemo<RefTips>(repo, 'cache/kept').save(remoteNameOf(repo), tips);
}

/** After sharing, the remote's tips are the clone's own, unless another fetch has come since. */
export function noteKeptIfOwn(log: Log): void {
  const fetched = fetchedTips(log.repo);
  const own = [tipsOf(log).log, cardTipsOf(log).shared];
  if (Object.values(fetched).every((tip) => own.includes(tip))) noteKept(log.repo, fetched);
}
