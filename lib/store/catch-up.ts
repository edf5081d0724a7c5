// No hook runs at a fetch, and a later prune can delete the tracking ref that the fetch wrote. So
// any command that sees a newly fetched tip first merges it into the clone's own log.
import { isUserError } from '../domain/errors.js';
import { readCachedTips } from './cache/snapshot.js';
import { areTipsEqual, type Log, readTips } from './log.js';

/** Returns the fetched tip if the log now holds it. Null if nothing was fetched, or it could not be merged. */
export async function catchUpLog(log: Log): Promise<string | null> {
  const tips = readTips(log);
  if (tips.tracking === null || tips.tracking === tips.log) return tips.tracking;
  // The cache names a fetched tip only once that has been merged.
  const cached = readCachedTips(log);
  if (cached && areTipsEqual(cached, tips)) return tips.tracking;
  const { mergeLog } = await import('./merge.js');
  try {
    // Null means that the fetched tip is not a log at all, which must not be mistaken for an empty
    // log.
    return (await mergeLog(log, tips.tracking)) === null ? null : tips.tracking;
  } catch (error) {
    // Where nothing can be written, as in an agent's sandbox, the cache reads both tips instead.
    if (isUserError(error)) return null;
    throw error;
  }
}
