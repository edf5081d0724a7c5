// What arrives from a remote is untrusted. Only events are taken from it, and only a purge that
// counts takes anything away.
import { writeCommit } from '../git/commit.js';
import { isAncestor, readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { gitOrNull } from '../git/run.js';
import { LOST_RACE, moveRefs, retryRaces } from '../git/update-refs.js';
import { dropCaches } from './cache/save.js';
import { eventPath } from './codec.js';
import { findDeletedEvents } from './deleted-events.js';
import { LOG_REF, type Log } from './log.js';
import { findPurgeFiles, type Purge, readPurges, rememberPurgeFiles } from './purges.js';
import {
  computeUnion,
  examineNewOrDisputed,
  holdsAll,
  planTreeEdits,
  readSides,
  requireLogBranch,
  type Side,
} from './union.js';

export interface MergeOptions {
  /** Keeps nothing of the local log. Use this only for a mirror. */
  afresh?: boolean;
  /** Looks for deleted events in all of their history, and not only in the part that is new. */
  thorough?: boolean;
  /**
   * Returns the log with the settings that the remote's default branch has now. It is called only
   * where the result depends on whether a purge counts.
   */
  confirmTrust?: () => Promise<Log>;
}

/**
 * Adds every event of the tip `theirs`, and of its history, to the local log, and removes what was
 * purged. Returns the log's new tip, or null where neither side is a log.
 */
export function mergeLog(
  log: Log,
  theirs: string | null,
  options: MergeOptions = {},
): Promise<string | null> {
  return retryRaces(LOG_REF, async () => {
    const from = readRef(log.repo, LOG_REF);
    const to = await computeMergedTip(log, options.afresh ? null : from, theirs, options);
    if (to === null || to === from) return to;
    const moved = moveRefs(log.repo, [{ name: LOG_REF, from, to }], 'git decide: merge');
    return moved ? to : LOST_RACE;
  });
}

async function computeMergedTip(
  log: Log,
  ourTip: string | null,
  theirTip: string | null,
  { confirmTrust, thorough }: MergeOptions,
): Promise<string | null> {
  const { repo } = log;
  const ourPurgeFiles = findPurgeFiles(repo, ourTip);
  const hasNothingNew = theirTip === null || (theirTip === ourTip && !thorough);
  if (ourPurgeFiles.size === 0 && hasNothingNew) return ourTip;
  let [ours, theirs] = readSides(repo, [ourTip, theirTip], ourPurgeFiles.size > 0);
  requireLogBranch(log, ours, theirs);
  if (ourTip === null && !theirs.tidy && theirs.names.size === 0) return null;
  const deleted = await findDeletedEvents(log, theirs.commit, thorough ? null : ours.commit);
  const readWholeSides = (): [Side, Side] => {
    const [ourSide, theirSide] = readSides(repo, [ourTip, theirTip], true);
    for (const [id, oid] of deleted) theirSide.names.set(id, [oid]);
    // A commit that lacks some of its side's events cannot be reused as the result.
    return [ourSide, { ...theirSide, tidy: theirSide.tidy && deleted.size === 0 }];
  };
  if (deleted.size > 0) [ours, theirs] = readWholeSides();
  const examined = await examineNewOrDisputed(log, ours, theirs);
  const arrivedPurgeFiles = [...examined.purges].filter(
    ([id]) => ours.names.has(id) || theirs.names.has(id),
  );
  const purgeFiles = new Map([...ourPurgeFiles, ...arrivedPurgeFiles]);
  if (ourPurgeFiles.size === 0 && arrivedPurgeFiles.length > 0) [ours, theirs] = readWholeSides();
  let purges = await readPurges(log, purgeFiles);
  if (confirmTrust && [ours, theirs].some((side) => holdsPurged(side, purges)))
    purges = await readPurges(await confirmTrust(), purgeFiles);
  const counting = purges.filter(({ counts }) => counts);
  const to = await findOrWriteMergeCommit(
    repo,
    ours,
    theirs,
    computeUnion(repo, ours, theirs, examined),
    counting,
  );
  if (holdsPurged(ours, counting)) dropCaches(log);
  for (const id of counting.flatMap(({ events }) => events)) purgeFiles.delete(id);
  rememberPurgeFiles(repo, to, purgeFiles);
  return to;
}

/**
 * Returns a commit that holds the `offered` events without the purged events. One side's own commit
 * is reused where possible.
 */
async function findOrWriteMergeCommit(
  repo: Repository,
  ours: Side,
  theirs: Side,
  offered: Map<string, string>,
  purges: Purge[],
): Promise<string> {
  const purged = new Set(purges.flatMap(({ events }) => events));
  const files = new Map([...offered].filter(([id]) => !purged.has(id)));
  // History from before a purge still holds the purged text, so it never becomes a parent again.
  const isClean = (side: Side): boolean =>
    purges.every(({ id }) => side.names.has(id)) && !holdsPurged(side, purges);
  const ourCommit = isClean(ours) ? ours.commit : null;
  const theirCommit =
    isClean(theirs) && !hasPurgedInHistory(repo, theirs, ourCommit, purged) ? theirs.commit : null;
  const contains = (commit: string, other: string | null): boolean =>
    !other || isAncestor(repo, other, commit);
  if (theirCommit && holdsAll(theirs, files) && contains(theirCommit, ourCommit))
    return theirCommit;
  if (ourCommit && holdsAll(ours, files) && contains(ourCommit, theirCommit)) return ourCommit;
  const parents = [...new Set([ourCommit, theirCommit])].filter((commit) => commit !== null);
  return writeCommit(repo, {
    ...planTreeEdits(repo, ours, files, purged),
    parents,
    message: 'Merge decision logs',
  });
}

/** Whether a purged event is in the side's history, leaving out `known` and its ancestors. */
function hasPurgedInHistory(
  repo: Repository,
  { commit }: Side,
  known: string | null,
  purged: Set<string>,
): boolean {
  if (commit === null || commit === known || purged.size === 0) return false;
  const lines = [commit, ...(known ? [`^${known}`] : []), '--', ...[...purged].map(eventPath)];
  const input = `${lines.join('\n')}\n`;
  return gitOrNull(repo, ['rev-list', '-1', '--full-history', '--stdin'], { input }) !== '';
}

function holdsPurged({ names }: Side, purges: Purge[]): boolean {
  return purges.some(({ events }) => events.some((id) => names.has(id)));
}
