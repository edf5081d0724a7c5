// Which of a decision's events are played. Where reviewers are listed, anyone who can push can still
// add events. But an event names its past by hash, so a signed one with a whole past has a place in
// the order that nothing added later can move.
import { isRuling, type Logged, rulesOnRevision, waiverId } from './event.js';
import { History } from './history.js';
import { compareText } from './order.js';

export type EventTest = (logged: Logged) => boolean;

export interface Admitted {
  history: History;
  counts: EventTest;
  /** True where reviewers are listed. */
  reviewed: boolean;
  /** Whether a reviewer signed or endorsed it. With no reviewers, true for all. */
  isVouched: EventTest;
  /** The ids that signed events rest on, and that are absent or hold no readable revision. */
  lost: string[];
}

/** `purges` says which purges explain an absent event. By default, those that count. */
export function admit(all: readonly Logged[], purges?: EventTest): Admitted {
  if (!all.some(({ reviewed }) => reviewed)) {
    const [history, counts] = [new History(all), countsAmong(all)];
    return { history, counts, reviewed: false, isVouched: () => true, lost: [] };
  }
  const history = new History(withoutCopies(all));
  const { events } = history;
  const counts = countsAmong(events);
  const isVouched: EventTest = (logged) =>
    logged.signer !== null || (isRuling(logged.event) && counts(logged));
  const purged = events
    .filter(purges ?? ((logged) => logged.counts))
    .flatMap(({ event }) => (event.type === 'purged' ? event.events : []));
  const vouched = events.filter(isVouched);
  const past = history.pastOf(vouched.flatMap((one) => [one.id, ...basisOf(one)]));
  const known = new Set([...purged, ...events.map(({ id }) => id).filter((id) => past.has(id))]);
  // An event with a hole in its past waits, so that no reviewer's ruling comes to rest on the hole.
  for (const logged of events) {
    if (basisOf(logged).every((id) => known.has(id))) known.add(logged.id);
  }
  const kept = events.filter(({ id }) => known.has(id));
  const unreadable = vouched.flatMap(({ event }) => {
    const revision = event.type === 'accepted' ? history.get(event.revision) : undefined;
    return revision?.event.type === 'unreadable' ? [revision.id] : [];
  });
  return {
    history: kept.length === events.length ? history : new History(kept),
    counts,
    reviewed: true,
    isVouched,
    lost: [...[...past].filter((id) => !known.has(id)), ...unreadable],
  };
}

/** A ruling counts on its own signature, or on a reviewer's endorsement of it. */
export function countsAmong(events: readonly Logged[]): EventTest {
  const endorsed = new Set(
    events.flatMap(({ event, counts }) =>
      event.type === 'endorsed' && counts ? event.events : [],
    ),
  );
  return (logged) => logged.counts || (endorsed.has(logged.id) && logged.backing !== 'none');
}

export function uncountedIn({ history, counts }: Admitted): Logged[] {
  return history.events
    .filter((logged) => isRuling(logged.event) && logged.event.type !== 'endorsed')
    .filter((logged) => !counts(logged) && !isLogsCopy(logged));
}

/** Under `rulings: merge` an ADR is read from the branch. What the log has of it is for earlier releases. */
export function isLogsCopy({ event, backing }: Logged): boolean {
  return backing === 'none' && !event.by;
}

const MOST_HEADS = 100;

/**
 * What the next event names in `after`. Signed events are named directly, and so are those behind an
 * unreadable one, so that the order outlives the purge of what lies between. The cap keeps a flood
 * of events from making a ruling too large to write.
 */
export function nextAfter(all: readonly Logged[], revision?: string): string[] {
  const { history, reviewed, isVouched } = admit(all);
  const readable = history.events.filter(({ event }) => event.type !== 'unreadable');
  const signed = history.events.filter(isVouched);
  const named = reviewed
    ? [...headsOf(readable).slice(-MOST_HEADS), ...headsOf(signed), ...(revision ? [revision] : [])]
    : [...headsOf(readable), ...headsOf(history.events)];
  return [...new Set(named)].sort();
}

/** The events that no other of them names, in the order given. */
export function headsOf(events: readonly Logged[]): string[] {
  const followed = new Set(events.flatMap(({ event }) => event.after));
  return events.map(({ id }) => id).filter((id) => !followed.has(id));
}

function basisOf({ event }: Logged): string[] {
  return rulesOnRevision(event) ? [...event.after, event.revision] : event.after;
}

/** Copies of a signed event are one event, whichever of their ids another event names. */
function withoutCopies(events: readonly Logged[]): readonly Logged[] {
  if (!events.some(({ forms }) => forms)) return events;
  const keyOf = ({ id, forms }: Logged): string => forms?.[0] ?? id;
  const rankOf = ({ id, forms = [id] }: Logged): number => [...forms, id].indexOf(id);
  const originals = new Map<string, Logged>();
  const names = new Map<string, string>();
  for (const logged of events.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || compareText(a.id, b.id),
  )) {
    const original = originals.get(keyOf(logged)) ?? logged;
    originals.set(keyOf(logged), original);
    for (const id of [logged.id, ...(logged.forms ?? [])]) {
      names.set(id, original.id).set(waiverId(id), waiverId(original.id));
    }
  }
  const named = (id: string): string => names.get(id) ?? id;
  return [...originals.values()].map((logged) => {
    const event = { ...logged.event, after: logged.event.after.map(named) };
    if (rulesOnRevision(event)) event.revision = named(event.revision);
    if (event.type === 'revoked') event.waiver = named(event.waiver);
    return { ...logged, event };
  });
}
