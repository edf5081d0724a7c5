// A ref of ours that leads to lost objects makes git refuse every fetch, of code too.

import { isUserError } from '../domain/errors.js';
import { remoteNames } from '../git/checkout.js';
import { writeCommit } from '../git/commit.js';
import type { TreeEdit } from '../git/commit-plan.js';
import {
  damageToRef,
  damageUnder,
  danglingTrees,
  deleteRef,
  earlierTips,
  mendReflog,
  removeBrokenFile,
  setAsideCorruptObjects,
} from '../git/damage.js';
import { readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { LOST_RACE, moveRefs, retryRaces } from '../git/update-refs.js';
import { CacheDamaged } from '../system/paged-file/layout.js';
import { dropCaches } from './cache/save.js';
import { loadSnapshot } from './cache/snapshot.js';
import { cardsGained } from './cards/files.js';
import { LOCAL_TERMS_REF, TERMS_REF, termsBranch, termsTrackingRef } from './cards/refs.js';
import { encodeEvent, eventPath } from './codec.js';
import { examineBlobs, type LogTree, readLogTrees, standIn } from './event-files.js';
import { LOCAL_REF, LOG_REF, type Log, NOTES_REF, notesTrackingRef, trackingRef } from './log.js';

export interface DamagedRef {
  name: string;
  cause: string;
}

export interface RepairedRef {
  name: string;
  /** Null for a ref that was only a copy, and was dropped. */
  events: number | null;
  /** True where those are cards of search terms. */
  cards?: boolean;
  /** False if the newest events may be gone, unless the remote has them. */
  whole: boolean;
}

// Each is walked in full, and where an old object is lost, none is sound.
const MOST_EARLIER_TIPS = 20;

const EVENT_REFS = [LOG_REF, LOCAL_REF];
const CARD_REFS = [TERMS_REF, LOCAL_TERMS_REF];

export function damagedRefs(log: Log): DamagedRef[] {
  const { repo, branch } = log;
  const copies = remoteNames(repo).flatMap((remote) => [
    trackingRef(remote),
    notesTrackingRef(remote),
    termsTrackingRef(log, remote),
    ...[branch, termsBranch(log)].flatMap((name) => (name ? `refs/remotes/${remote}/${name}` : [])),
  ]);
  return [...EVENT_REFS, ...CARD_REFS, NOTES_REF, ...copies].flatMap((name) => {
    const cause = damageToRef(repo, name);
    return cause === null ? [] : { name, cause };
  });
}

/** Rebuilds the logs from every event that is left, and drops the refs that a fetch or the log restores. */
export async function repairRefs(log: Log): Promise<RepairedRef[]> {
  const { repo } = log;
  const damaged = damagedRefs(log);
  if (damaged.length === 0) return [];
  setAsideCorruptObjects(repo);
  for (const { name } of damaged) removeBrokenFile(repo, name);
  const repaired: RepairedRef[] = [];
  for (const { name } of damaged) {
    if ([...EVENT_REFS, ...CARD_REFS].includes(name)) {
      repaired.push(await retryRaces(name, () => salvage(log, name)));
      mendReflog(repo, name);
    } else {
      deleteRef(repo, name);
      repaired.push({ name, events: null, whole: true });
    }
  }
  dropCaches(log);
  return repaired;
}

async function salvage(log: Log, name: string): Promise<RepairedRef | typeof LOST_RACE> {
  const { repo } = log;
  const from = readRef(repo, name);
  const earlier = earlierTips(repo, name).slice(0, MOST_EARLIER_TIPS);
  const parent = earlier.find((tip) => damageUnder(repo, tip) === null) ?? null;
  const newest = from ?? earlier[0] ?? null;
  const own = treeOrNull(repo, newest);
  const base = treeOrNull(repo, parent);
  const cards = CARD_REFS.includes(name);
  const cached = cards ? null : cachedEvents(log, name, newest);
  const found = own || cached || cards ? [] : orphanedTrees(log, name, base);
  // The newest tree is the whole truth. An older one may hold what has been purged since.
  const trees = [own ?? (cached ? null : base), ...found].flatMap((tree) => tree ?? []);
  const names = trees.flatMap((tree) => [...tree.names]);
  const { sound } = examineBlobs(
    repo,
    names.flatMap(([, oids]) => oids),
  );
  const files = new Map<string, TreeEdit>(cached);
  for (const [id] of names) {
    const oid = sound.get(id);
    if (oid) files.set(id, { path: eventPath(id), oid });
    else if (!files.has(id) && !cards) files.set(id, standIn(id));
  }
  const parents = parent !== null && [...(base?.names.keys() ?? [])].every((id) => files.has(id));
  const plan = { base: null, parents: parents ? [parent] : [], files: [...files.values()] };
  const to = await writeCommit(repo, { ...plan, message: 'Repair the decision log' });
  if (!moveRefs(repo, [{ name, from, to }], 'git decide: repair')) return LOST_RACE;
  const whole = cards ? own?.names.size === files.size : Boolean(own ?? cached ?? found[0]);
  return { name, events: files.size, whole, ...(cards && { cards }) };
}

function treeOrNull(repo: Repository, tip: string | null): LogTree | null {
  try {
    const [, tree] = readLogTrees(repo, [null, tip]);
    return tip !== null && (tree.tidy || tree.names.size > 0) ? tree : null;
  } catch (error) {
    if (isUserError(error)) return null;
    throw error;
  }
}

/** The tree of a lost commit is known by holding all that came before. Private proposals and cards must not pass for it. */
function orphanedTrees({ repo }: Log, name: string, base: LogTree | null): LogTree[] {
  const known = [...(base?.names.keys() ?? [])];
  if (known.length === 0 && name === LOG_REF && readRef(repo, LOCAL_REF) !== null) return [];
  return danglingTrees(repo).flatMap((oid) => {
    const tree = treeOrNull(repo, oid);
    const follows = tree?.tidy && tree.names.size > 0 && known.every((id) => tree.names.has(id));
    return follows && cardsGained(repo, null, oid).length === 0 ? tree : [];
  });
}

/** The ref's events as the cache has them, if it was made from that tip. */
function cachedEvents(log: Log, name: string, tip: string | null): Map<string, TreeEdit> | null {
  const isLocal = name === LOCAL_REF;
  const snapshot = loadSnapshot(log);
  try {
    if (tip === null || snapshot?.manifest.tips[isLocal ? 'local' : 'log'] !== tip) return null;
    const events = snapshot.ids().flatMap((id) => {
      const state = snapshot.stateOf(id);
      return state?.layers?.logged ?? state?.events ?? [];
    });
    return new Map(
      events
        .filter(({ local }) => local === isLocal)
        .map(({ id, event }) => {
          const encoded = event.type === 'unreadable' ? null : encodeEvent(event);
          return [id, encoded?.id === id ? encoded : standIn(id)];
        }),
    );
  } catch (error) {
    if (error instanceof CacheDamaged) return null;
    throw error;
  } finally {
    snapshot?.close();
  }
}
