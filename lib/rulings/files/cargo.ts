// Which events a ruling file must hold, so that it counts in a clone that has no log.
import {
  isBacked,
  isRevision,
  isRuling,
  type Logged,
  rulesOnRevision,
  waiverId,
} from '../../domain/event.js';
import { foldDecision } from '../../domain/fold.js';
import { History } from '../../domain/history.js';

export interface Cargo<Item> {
  /** What the file vouches for. */
  rulings: Item[];
  /** What those rest on. It makes no ruling count. */
  context: Item[];
}

/** What the file for the events `made` must carry, out of all that their decision has. */
export function cargoOf(all: Logged[], made: Set<string>): Cargo<Logged> {
  const history = new History(all);
  const purges = history.events.filter(({ id, event }) => made.has(id) && event.type === 'purged');
  const erased = new Set(purges.flatMap(({ event }) => ('events' in event ? event.events : [])));
  const kept = history.events.filter(({ id }) => !erased.has(id));
  const isImport = all.some(({ id, event }) => made.has(id) && event.type === 'imported');
  // It rules on the ADR as that was then read, whatever becomes of the document.
  const rulings = kept.filter(
    ({ id, backing }) => made.has(id) || (!isImport && backing === 'document'),
  );
  const needed = new Set([
    ...rulings.flatMap(({ event }) => (rulesOnRevision(event) ? event.revision : [])),
    ...rulings.flatMap((one) => pastToCarry(history, one, made)),
  ]);
  const revoked = rulings.map(({ event }) => event.type === 'revoked' && event.waiver);
  for (const { id } of kept) if (revoked.includes(waiverId(id))) needed.add(id);
  const standing = foldDecision(all)?.proposal.revision;
  const hasText = all.some(
    (one) => isRevision(one.event) && (needed.has(one.id) || made.has(one.id)),
  );
  if (standing && !hasText) needed.add(standing);
  return { rulings, context: kept.filter((one) => needed.has(one.id) && !rulings.includes(one)) };
}

/** What lies between a ruling and those before it, where its signature or its order rests on that. */
function pastToCarry(history: History, ruling: Logged, made: Set<string>): string[] {
  const between = new Set(ruling.event.after);
  const earlier: string[] = [];
  for (const id of between) {
    const one = history.get(id);
    if (one && (made.has(id) || (isBacked(one) && isRuling(one.event)))) earlier.push(id);
    else for (const parent of one?.event.after ?? []) between.add(parent);
  }
  const isDirect = earlier.every((id) => ruling.event.after.includes(id));
  return isDirect && !ruling.reviewed ? [] : [...between].filter((id) => !earlier.includes(id));
}
