import { isUserError } from '../../domain/errors.js';
import type { Logged } from '../../domain/event.js';
import { markUnbacked } from '../../domain/file-layer.js';
import { diffFiles, type TreeChange } from '../../git/objects.js';
import type { Repository } from '../../git/repository.js';
import { readCardsSince } from '../cards/files.js';
import { readCardTips } from '../cards/refs.js';
import { eventPath } from '../codec.js';
import { examineBlobs, listGainedEventBlobs } from '../event-files.js';
import { type Log, type RulingPolicy, readTips, type Tips } from '../log.js';
import { type Arrivals, advanceSnapshot } from './advance.js';
import type { KeyChooser } from './format.js';
import { type Changes, splitIntoParts } from './parts.js';
import { dropCaches, dropUnfinished, takeUnfinished } from './save.js';
import { emptySnapshot, type Snapshot } from './snapshot.js';

export interface RefreshOptions {
  /** The fetched tip that the log is known to hold. Any other is read beside the log. */
  mergedTip: string | null;
  partWeight?: number | undefined;
}

/**
 * Brings a snapshot up to date with the refs, and writes to none of them. Consumes `old`: do not use
 * it afterwards. Pass null to fold the whole log.
 */
export async function refresh(
  log: Log,
  chooseKeys: KeyChooser,
  old: Snapshot | null,
  { mergedTip, partWeight }: RefreshOptions,
): Promise<Snapshot> {
  const tips = readTips(log);
  const unmerged = [tips.log, mergedTip].includes(tips.tracking) ? null : tips.tracking;
  if (tips.log === null && tips.tracking === null && tips.local === null) {
    old?.close();
    return emptySnapshot();
  }
  // While a fetched tip is unmerged, the snapshot does not claim it, so that the merge is tried again.
  const claimed = unmerged === null ? tips : { ...tips, tracking: null };
  const markRulings = await createRulingMarker(log.rulings);
  const fold = (from: Snapshot | null, changes: Changes): Snapshot | null => {
    const parts = splitIntoParts(log, changes, partWeight);
    const job = JSON.stringify([from?.manifest, tips, unmerged, log.rulings.key, parts.length]);
    const resumed = parts.length > 1 ? takeUnfinished(log, job) : null;
    if (resumed) from?.close();
    let snapshot = resumed ?? from;
    let done = resumed?.manifest.progress?.parts ?? 0;
    for (const read of parts.slice(done)) {
      const part = markRulings(read());
      // The events that a purge erases may be in any segment, so the whole log must be folded
      // again.
      if (from && part.events.some(({ event, counts }) => counts && event.type === 'purged'))
        return null;
      const progress = ++done < parts.length ? { job, parts: done } : undefined;
      snapshot = advanceSnapshot(chooseKeys, snapshot, { ...part, progress })(log, claimed);
    }
    if (parts.length > 1) dropUnfinished(log);
    return snapshot;
  };
  const since = old && diffIfOnlyGrown(log, old.manifest.tips, tips, unmerged);
  const advanced = since && fold(old, since);
  if (advanced) return advanced;
  old?.close();
  if (old) dropCaches(log);
  return fold(null, diffTips(log, { log: null, local: null }, tips, unmerged)) as Snapshot;
}

/** Folds the whole log again, in place of `old`, which it consumes. */
export function refold(log: Log, chooseKeys: KeyChooser, old: Snapshot): Promise<Snapshot> {
  old.close();
  return refresh(log, chooseKeys, null, { mergedTip: old.manifest.tips.tracking });
}

/**
 * Returns a function that marks the log's rulings as not counting, for a team where being in the
 * log is not enough to make a ruling count.
 */
async function createRulingMarker(
  rulings: RulingPolicy,
): Promise<(arrivals: Arrivals) => Arrivals> {
  if (rulings.logRulingsCount) return (arrivals) => arrivals;
  const purges = await rulings.listCountingPurges();
  const mayCount = ({ id, event, local }: Logged): boolean =>
    local || (event.type === 'purged' && (purges?.includes(id) ?? true));
  return (arrivals) => ({
    ...arrivals,
    events: arrivals.events.map((logged) => (mayCount(logged) ? logged : markUnbacked(logged))),
  });
}

/**
 * Brings the search terms and the removed links up to date with the card refs, and writes to none of those refs. Consumes
 * `old`: do not use it afterwards.
 */
export async function refreshTerms(
  log: Log,
  chooseKeys: KeyChooser,
  old: Snapshot,
): Promise<Snapshot> {
  const from = old.manifest.cardTips;
  const tips = readCardTips(log);
  const refs = ['shared', 'tracking', 'local'] as const;
  if (!refs.every((ref) => hasOnlyGrown(log.repo, from[ref], tips[ref]))) {
    return refreshTerms(log, chooseKeys, await refold(log, chooseKeys, old));
  }
  const gained = readCardsSince(log.repo, from, tips).filter(
    (card) => card.type === 'terms' || card.type === 'unlinked',
  );
  const arrivals = { events: [], gaps: {}, cards: { gained, tips } };
  return advanceSnapshot(chooseKeys, old, arrivals)(log, old.manifest.tips);
}

function hasOnlyGrown(repo: Repository, from: string | null, to: string | null): boolean {
  try {
    return listGainedEventBlobs(repo, to, from).length === 0;
  } catch (error) {
    if (isUserError(error)) return false;
    throw error;
  }
}

function diffTips(
  { repo }: Log,
  from: Omit<Tips, 'tracking'>,
  to: Tips,
  unmerged: string | null,
): Changes {
  return {
    shared: [...diffFiles(repo, from.log, to.log), ...listFetchedFiles(repo, to.log, unmerged)],
    local: diffFiles(repo, from.local, to.local),
  };
}

/**
 * Lists the files that merging `theirs` would add. A damaged event is listed with no blob, and so
 * is never read.
 */
function listFetchedFiles(
  repo: Repository,
  ours: string | null,
  theirs: string | null,
): TreeChange[] {
  const gained = listGainedEventBlobs(repo, ours, theirs);
  const { sound, missing } = examineBlobs(
    repo,
    gained.flatMap(([, oids]) => oids),
  );
  return gained.map(([id, oids]) => ({
    path: eventPath(id),
    before: null,
    after: sound.get(id) ?? oids.find((oid) => missing.has(oid)) ?? null,
  }));
}

/** Returns the changes between two sets of tips, or null unless the log has only grown. */
function diffIfOnlyGrown(log: Log, from: Tips, to: Tips, unmerged: string | null): Changes | null {
  try {
    const changes = diffTips(log, from, to, unmerged);
    const grew = [...changes.shared, ...changes.local].every(({ before }) => before === null);
    return grew ? changes : null;
  } catch (error) {
    // The commit that the snapshot was made from is gone.
    if (isUserError(error)) return null;
    throw error;
  }
}
