// Repairs our refs. A ref that leads to lost objects makes git refuse every fetch, even a fetch of
// code.

import { isUserError } from '../domain/errors.js';
import { listRemoteNames } from '../git/checkout.js';
import { writeCommit } from '../git/commit.js';
import type { TreeEdit } from '../git/commit-plan.js';
import {
  deleteRef,
  findDamageUnderTip,
  findRefDamage,
  listDanglingTrees,
  listEarlierTips,
  removeBrokenRefFile,
  repairReflog,
  setAsideCorruptObjects,
} from '../git/damage.js';
import { readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { LOST_RACE, moveRefs, retryRaces } from '../git/update-refs.js';
import { CacheDamaged } from '../system/paged-file/layout.js';
import { dropCaches } from './cache/save.js';
import { loadSnapshot } from './cache/snapshot.js';
import { readCardsGained } from './cards/files.js';
import { LOCAL_TERMS_REF, TERMS_REF, termsBranch, termsTrackingRef } from './cards/refs.js';
import { encodeEvent, eventPath } from './codec.js';
import { examineBlobs, type LogTree, placeholderFile, readLogTrees } from './event-files.js';
import { LOCAL_REF, LOG_REF, type Log, NOTES_REF, notesTrackingRef, trackingRef } from './log.js';

export interface DamagedRef {
  name: string;
  cause: string;
}

export interface RepairedRef {
  name: string;
  /**
   * The number of events in the rebuilt ref. Null for a ref that was only a copy, and was dropped.
   */
  events: number | null;
  /** True where `events` counts cards of search terms. */
  cards?: boolean;
  /** False if the newest events may be gone, unless the remote has them. */
  whole: boolean;
}

// The search is limited because each tip is walked in full, and if an old object is lost, every tip
// is damaged.
const MAX_EARLIER_TIPS = 20;

const EVENT_REFS = [LOG_REF, LOCAL_REF];
const CARD_REFS = [TERMS_REF, LOCAL_TERMS_REF];

export function findDamagedRefs(log: Log): DamagedRef[] {
  const { repo, branch } = log;
  const copies = listRemoteNames(repo).flatMap((remote) => [
    trackingRef(remote),
    notesTrackingRef(remote),
    termsTrackingRef(log, remote),
    ...[branch, termsBranch(log)].flatMap((name) => (name ? `refs/remotes/${remote}/${name}` : [])),
  ]);
  return [...EVENT_REFS, ...CARD_REFS, NOTES_REF, ...copies].flatMap((name) => {
    const cause = findRefDamage(repo, name);
    return cause === null ? [] : { name, cause };
  });
}

/** Rebuilds the logs from every event that is left, and drops the refs that a fetch or the log restores. */
export async function repairRefs(log: Log): Promise<RepairedRef[]> {
  const { repo } = log;
  const damaged = findDamagedRefs(log);
  if (damaged.length === 0) return [];
  setAsideCorruptObjects(repo);
  for (const { name } of damaged) removeBrokenRefFile(repo, name);
  const repaired: RepairedRef[] = [];
  for (const { name } of damaged) {
    if ([...EVENT_REFS, ...CARD_REFS].includes(name)) {
      repaired.push(await retryRaces(name, () => salvageRef(log, name)));
      repairReflog(repo, name);
    } else {
      deleteRef(repo, name);
      repaired.push({ name, events: null, whole: true });
    }
  }
  dropCaches(log);
  return repaired;
}

async function salvageRef(log: Log, name: string): Promise<RepairedRef | typeof LOST_RACE> {
  const { repo } = log;
  const from = readRef(repo, name);
  const earlier = listEarlierTips(repo, name).slice(0, MAX_EARLIER_TIPS);
  const parent = earlier.find((tip) => findDamageUnderTip(repo, tip) === null) ?? null;
  const newest = from ?? earlier[0] ?? null;
  const newestTree = readTreeOrNull(repo, newest);
  const base = readTreeOrNull(repo, parent);
  const isCardRef = CARD_REFS.includes(name);
  const cached = isCardRef ? null : readCachedEvents(log, name, newest);
  const orphaned = newestTree || cached || isCardRef ? [] : findOrphanedTrees(log, name, base);
  // If the newest tree can be read, no other tree is used. An older tree may hold events that have
  // been purged since.
  const trees = [newestTree ?? (cached ? null : base), ...orphaned].flatMap((tree) => tree ?? []);
  const names = trees.flatMap((tree) => [...tree.names]);
  const { sound } = examineBlobs(
    repo,
    names.flatMap(([, oids]) => oids),
  );
  const files = new Map<string, TreeEdit>(cached);
  for (const [id] of names) {
    const oid = sound.get(id);
    if (oid) files.set(id, { path: eventPath(id), oid });
    else if (!files.has(id) && !isCardRef) files.set(id, placeholderFile(id));
  }
  const keepsParent =
    parent !== null && [...(base?.names.keys() ?? [])].every((id) => files.has(id));
  const plan = { base: null, parents: keepsParent ? [parent] : [], files: [...files.values()] };
  const to = await writeCommit(repo, { ...plan, message: 'Repair the decision log' });
  if (!moveRefs(repo, [{ name, from, to }], 'git decide: repair')) return LOST_RACE;
  const whole = isCardRef
    ? newestTree?.names.size === files.size
    : Boolean(newestTree ?? cached ?? orphaned[0]);
  return { name, events: files.size, whole, ...(isCardRef && { cards: isCardRef }) };
}

function readTreeOrNull(repo: Repository, tip: string | null): LogTree | null {
  try {
    const [, tree] = readLogTrees(repo, [null, tip]);
    return tip !== null && (tree.tidy || tree.names.size > 0) ? tree : null;
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/**
 * Finds the dangling trees that may belong to a lost commit, which are those that hold every event
 * of `base`. A tree of local proposals or of cards must not be mistaken for the log's.
 */
function findOrphanedTrees({ repo }: Log, name: string, base: LogTree | null): LogTree[] {
  const known = [...(base?.names.keys() ?? [])];
  if (known.length === 0 && name === LOG_REF && readRef(repo, LOCAL_REF) !== null) return [];
  return listDanglingTrees(repo).flatMap((oid) => {
    const tree = readTreeOrNull(repo, oid);
    const follows = tree?.tidy && tree.names.size > 0 && known.every((id) => tree.names.has(id));
    return follows && readCardsGained(repo, null, oid).length === 0 ? tree : [];
  });
}

/** Returns the ref's events from the cache, or null unless the cache was made from `tip`. */
function readCachedEvents(
  log: Log,
  name: string,
  tip: string | null,
): Map<string, TreeEdit> | null {
  const isLocal = name === LOCAL_REF;
  const snapshot = loadSnapshot(log);
  try {
    if (tip === null || snapshot?.manifest.tips[isLocal ? 'local' : 'log'] !== tip) return null;
    const events = snapshot.ids().flatMap((id) => {
      const state = snapshot.readState(id);
      return state?.layers?.logged ?? state?.events ?? [];
    });
    return new Map(
      events
        .filter(({ local }) => local === isLocal)
        .map(({ id, event }) => {
          const encoded = event.type === 'unreadable' ? null : encodeEvent(event);
          return [id, encoded?.id === id ? encoded : placeholderFile(id)];
        }),
    );
  } catch (error) {
    if (error instanceof CacheDamaged) return null;
    throw error;
  } finally {
    snapshot?.close();
  }
}
