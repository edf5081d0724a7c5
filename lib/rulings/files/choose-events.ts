// Chooses the events that a ruling file must hold, so that it counts in a clone that has no log.
import {
  isBacked,
  isRevision,
  isRuling,
  isRulingOnRevision,
  type Logged,
  waiverId,
} from '../../domain/event.js';
import { foldDecision } from '../../domain/fold.js';
import { History } from '../../domain/history.js';

export interface RulingFileEvents<Item> {
  /** The events that the file makes count. */
  rulings: Item[];
  /** The events that the rulings depend on. A ruling that is listed only here does not count. */
  context: Item[];
}

/**
 * Returns the events that the file for the event ids in `made` must hold, out of `all` the events
 * of their decision.
 */
export function eventsForRulingFile(all: Logged[], made: Set<string>): RulingFileEvents<Logged> {
  const history = new History(all);
  const purges = history.events.filter(({ id, event }) => made.has(id) && event.type === 'purged');
  const erased = new Set(purges.flatMap(({ event }) => ('events' in event ? event.events : [])));
  const kept = history.events.filter(({ id }) => !erased.has(id));
  const isImport = all.some(({ id, event }) => made.has(id) && event.type === 'imported');
  // A ruling on an ADR applies to the ADR as it was read at the time, whatever later happens to the
  // document. So the file holds the document's events too.
  const rulings = kept.filter(
    ({ id, backing }) => made.has(id) || (!isImport && backing === 'document'),
  );
  const needed = new Set([
    ...rulings.flatMap(({ event }) => (isRulingOnRevision(event) ? event.revision : [])),
    ...rulings.flatMap((ruling) => listNeededAncestors(history, ruling, made)),
  ]);
  const revoked = rulings.map(({ event }) => event.type === 'revoked' && event.waiver);
  for (const { id } of kept) if (revoked.includes(waiverId(id))) needed.add(id);
  const undone = rulings.flatMap(({ event }) => event.undoes ?? []);
  for (const { id, event } of kept)
    if (isRevision(event) && undone.includes(event.undoes ?? '')) needed.add(id);
  const standing = foldDecision(all)?.proposal.revision;
  const hasText = all.some(
    (logged) => isRevision(logged.event) && (needed.has(logged.id) || made.has(logged.id)),
  );
  if (standing && !hasText) needed.add(standing);
  return {
    rulings,
    context: kept.filter((logged) => needed.has(logged.id) && !rulings.includes(logged)),
  };
}

/**
 * Returns the ids of the events between a ruling and the rulings before it, if the ruling's
 * signature or its order depends on those events.
 */
function listNeededAncestors(history: History, ruling: Logged, made: Set<string>): string[] {
  const between = new Set(ruling.event.after);
  const earlier: string[] = [];
  for (const id of between) {
    const ancestor = history.get(id);
    if (ancestor && (made.has(id) || (isBacked(ancestor) && isRuling(ancestor.event))))
      earlier.push(id);
    else for (const parent of ancestor?.event.after ?? []) between.add(parent);
  }
  const isDirect = earlier.every((id) => ruling.event.after.includes(id));
  return isDirect && !ruling.hasReviewers ? [] : [...between].filter((id) => !earlier.includes(id));
}
