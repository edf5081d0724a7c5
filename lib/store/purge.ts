import { writeCommit } from '../git/commit.js';
import { moveRefs, type RefMove } from '../git/update-refs.js';
import { dropCaches } from './cache/save.js';
import { type Encoded, eventPath } from './codec.js';
import { LOCAL_REF, LOG_REF, type Log, type Tips } from './log.js';

/**
 * Replaces the log's history with one commit that lacks the events `ids`. Nothing else is lost,
 * since the events themselves say who did what and when. Returns false if the log has moved on from
 * `tips`.
 */
export async function rewriteLogWithout(
  log: Log,
  tips: Tips,
  ids: string[],
  record: Encoded[],
): Promise<boolean> {
  const removals = ids.map((id) => ({ path: eventPath(id), oid: null }));
  const rewrite = async (name: string, from: string | null, added: Encoded[]): Promise<RefMove> => {
    const plan = {
      base: from,
      parents: [],
      files: [...removals, ...added],
      message: 'Purge events',
    };
    return { name, from, to: await writeCommit(log.repo, plan) };
  };
  const moves = [
    ...(record.length > 0 ? [await rewrite(LOG_REF, tips.log, record)] : []),
    ...(tips.local === null ? [] : [await rewrite(LOCAL_REF, tips.local, [])]),
  ];
  if (moves.length > 0 && !moveRefs(log.repo, moves, 'git decide purge')) return false;
  dropCaches(log);
  return true;
}
