// Chooses which of a decision's events the fold uses. Where reviewers are listed, anyone who can
// push can still add events. But an event names its predecessors by hash, so nothing that is added
// later can reorder a signed event whose predecessors are all present.
import {
  isFormat3,
  isRevision,
  isRuling,
  isRulingOnRevision,
  type Logged,
  waiverId,
} from './event.js';
import { History } from './history.js';
import { compareText } from './order.js';

export type EventTest = (logged: Logged) => boolean;

export interface Admitted {
  history: History;
  counts: EventTest;
  /** True where reviewers are listed. */
  hasReviewers: boolean;
  /** Tests whether a reviewer signed or endorsed an event. Always true with no reviewers. */
  isVouched: EventTest;
  /**
   * The ids of events that signed events depend on, but that are absent or hold no readable
   * revision.
   */
  lost: string[];
}

/**
 * `purges` selects the purges that can explain an absent event. By default, these are the purges
 * that count.
 */
export function admitEvents(all: readonly Logged[], purges?: EventTest): Admitted {
  if (!all.some(({ hasReviewers }) => hasReviewers)) {
    const history = new History(dropOvertakenEvents(all));
    const counts = buildCountsTest(all);
    return { history, counts, hasReviewers: false, isVouched: () => true, lost: [] };
  }
  const history = new History(mergeSignedCopies(all));
  const { events } = history;
  const counts = buildCountsTest(events);
  const isVouched: EventTest = (logged) =>
    logged.signer !== null || (isRuling(logged.event) && counts(logged));
  const purged = events
    .filter(purges ?? ((logged) => logged.counts))
    .flatMap(({ event }) => (event.type === 'purged' ? event.events : []));
  const vouched = events.filter(isVouched);
  const past = history.collectPast(
    vouched.flatMap((logged) => [logged.id, ...listPrerequisiteIds(logged)]),
  );
  const known = new Set([...purged, ...events.map(({ id }) => id).filter((id) => past.has(id))]);
  // An event is left out while one of its predecessors is missing, so that no reviewer's ruling
  // comes to depend on the missing event.
  for (const logged of events) {
    if (listPrerequisiteIds(logged).every((id) => known.has(id))) known.add(logged.id);
  }
  const kept = events.filter(({ id }) => known.has(id));
  const unreadable = vouched.flatMap(({ event }) => {
    const revision = event.type === 'accepted' ? history.get(event.revision) : undefined;
    return revision?.event.type === 'unreadable' ? [revision.id] : [];
  });
  return {
    history: kept.length === events.length ? history : new History(kept),
    counts,
    hasReviewers: true,
    isVouched,
    lost: [...[...past].filter((id) => !known.has(id)), ...unreadable],
  };
}

/**
 * A format 3 amendment can wait in this clone while the shared record moves on. Such an amendment,
 * and a rejection of it, give way to any shared revision or verdict that was made without them.
 */
export function dropOvertakenEvents(events: readonly Logged[]): readonly Logged[] {
  const held = events.filter((logged) => logged.local && isFormat3(logged)).map(({ id }) => id);
  if (held.length === 0) return events;
  const history = new History(events);
  const shared = events.filter(
    ({ event, local }) => !local && (isRevision(event) || isRulingOnRevision(event)),
  );
  return events.filter(({ id, event, local }) => {
    if (!local || !held.includes(isRulingOnRevision(event) ? event.revision : id)) return true;
    return shared.every((other) => history.follows(id, other.id) || history.follows(other.id, id));
  });
}

/**
 * Returns a test of whether an event counts. A ruling needs its own signature, or a reviewer's
 * endorsement.
 */
export function buildCountsTest(events: readonly Logged[]): EventTest {
  const endorsed = new Set(
    events.flatMap(({ event, counts }) =>
      event.type === 'endorsed' && counts ? event.events : [],
    ),
  );
  return (logged) => logged.counts || (endorsed.has(logged.id) && logged.backing !== 'none');
}

export function listUncountedRulings({ history, counts }: Admitted): Logged[] {
  return history.events
    .filter((logged) => isRuling(logged.event) && logged.event.type !== 'endorsed')
    .filter((logged) => !counts(logged) && !isLogCopyOfAdr(logged));
}

/**
 * Under `rulings: merge`, an ADR is read from the branch. The log's copy of the ADR's events is
 * only for earlier releases.
 */
export function isLogCopyOfAdr({ event, backing }: Logged): boolean {
  return backing === 'none' && !event.by;
}

const MAX_HEADS = 100;

/**
 * Returns the ids that the next event must list in `after`. The newest signed events are listed
 * directly, and so are the events just before an unreadable event, so that the order survives a
 * purge of the events in between. `MAX_HEADS` keeps a flood of events from making a ruling too
 * large to write.
 */
export function chooseAfterIds(all: readonly Logged[], revision?: string): string[] {
  const { history, hasReviewers, isVouched } = admitEvents(all);
  const readable = history.events.filter(({ event }) => event.type !== 'unreadable');
  const signed = history.events.filter(isVouched);
  const named = hasReviewers
    ? [
        ...findHeadIds(readable).slice(-MAX_HEADS),
        ...findHeadIds(signed),
        ...(revision ? [revision] : []),
      ]
    : [...findHeadIds(readable), ...findHeadIds(history.events)];
  return [...new Set(named)].sort();
}

/** Returns the ids of the events that no other given event lists in `after`, in the order given. */
export function findHeadIds(events: readonly Logged[]): string[] {
  const followed = new Set(events.flatMap(({ event }) => event.after));
  return events.map(({ id }) => id).filter((id) => !followed.has(id));
}

function listPrerequisiteIds({ event }: Logged): string[] {
  return isRulingOnRevision(event) ? [...event.after, event.revision] : event.after;
}

/**
 * Treats all copies of a signed event as one event, and rewrites references to a copy's id to the
 * original's id.
 */
function mergeSignedCopies(events: readonly Logged[]): readonly Logged[] {
  if (!events.some(({ canonicalIds }) => canonicalIds)) return events;
  const sharedKey = ({ id, canonicalIds }: Logged): string => canonicalIds?.[0] ?? id;
  const rankCopy = ({ id, canonicalIds = [id] }: Logged): number =>
    [...canonicalIds, id].indexOf(id);
  const originals = new Map<string, Logged>();
  const originalIds = new Map<string, string>();
  for (const logged of events.toSorted(
    (a, b) => rankCopy(a) - rankCopy(b) || compareText(a.id, b.id),
  )) {
    const original = originals.get(sharedKey(logged)) ?? logged;
    originals.set(sharedKey(logged), original);
    for (const id of [logged.id, ...(logged.canonicalIds ?? [])]) {
      originalIds.set(id, original.id).set(waiverId(id), waiverId(original.id));
    }
  }
  const toOriginalId = (id: string): string => originalIds.get(id) ?? id;
  return [...originals.values()].map((logged) => {
    const event = { ...logged.event, after: logged.event.after.map(toOriginalId) };
    if (isRulingOnRevision(event)) event.revision = toOriginalId(event.revision);
    if (event.type === 'revoked') event.waiver = toOriginalId(event.waiver);
    return { ...logged, event };
  });
}
