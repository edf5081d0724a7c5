// Works out what identifies a decision: its number, its prefix and its document.
import type { Admitted } from './admission.js';
import type { Decision } from './decision.js';
import { isRevision, isRuling, isRulingOnRevision, type Logged } from './event.js';

export type RecordIdentity = Pick<Decision, 'number' | 'prefix' | 'source' | 'signed'>;

export function foldIdentity(admitted: Admitted): RecordIdentity {
  const { history, counts, hasReviewers } = admitted;
  const all = history.events;
  const source = findSourceDocument(all);
  const canAssignNumber = (logged: Logged): boolean =>
    logged.event.type === 'renumbered' || (logged.event.type === 'accepted' && counts(logged));
  if (!hasReviewers) {
    const number = findDocumentNumber(all) ?? findAssignedNumber(all.filter(canAssignNumber));
    return { number, prefix: findPrefix(all), source };
  }
  const signed = listReviewerApprovedEvents(admitted);
  const trusted = signed.length > 0 ? signed : all;
  // A push that resolves a clash of numbers renumbers without signing. It only renumbers a decision
  // that already has a number, so earlier renumberings are ignored.
  const first = all.findIndex((logged) => canAssignNumber(logged) && isNumbered(logged));
  const assigned = first < 0 ? null : findAssignedNumber(all.slice(first).filter(canAssignNumber));
  return {
    number: findDocumentNumber(trusted) ?? assigned,
    prefix: findPrefix(trusted),
    source,
    signed: {
      number: findDocumentNumber(signed) ?? findAssignedNumber(signed.filter(canAssignNumber)),
      source: findSourceDocument(signed),
    },
  };
}

/**
 * Returns the events that a reviewer has approved: the signed events, the accepted revisions, and
 * the imports and renames that came before the first ruling. Returns none until there is such a
 * ruling.
 */
export function listReviewerApprovedEvents({ history, isVouched }: Admitted): Logged[] {
  const rulings = history.events.filter((logged) => isVouched(logged) && isRuling(logged.event));
  const first = rulings.find(({ event }) => isRulingOnRevision(event) || isRevision(event));
  if (!first) return [];
  const seen = history.collectPast(isRulingOnRevision(first.event) ? [first.id] : []);
  const accepted = new Set(rulings.map(({ event }) => event.type === 'accepted' && event.revision));
  return history.events.filter(
    (logged) =>
      isVouched(logged) ||
      accepted.has(logged.id) ||
      (seen.has(logged.id) &&
        (logged.event.type === 'imported' || logged.event.type === 'renamed')),
  );
}

function isNumbered({ event }: Logged): boolean {
  return event.type === 'accepted' && typeof event.number === 'number';
}

function findDocumentNumber(events: Logged[]): number | null {
  return (
    events.flatMap(({ event }) => (event.type === 'imported' ? (event.number ?? []) : []))[0] ??
    null
  );
}

function findAssignedNumber(events: Logged[]): number | null {
  let assigned: number | null = null;
  for (const { event } of events) {
    if (event.type === 'accepted') assigned ??= event.number ?? null;
    if (event.type === 'renumbered') assigned = event.number;
  }
  return assigned;
}

function findPrefix(events: Logged[]): string | null {
  const stated = events.flatMap(({ event }) => (event.type === 'imported' && event.prefix) || []);
  return stated[0] ?? null;
}

function findSourceDocument(events: Logged[]): Decision['source'] {
  const paths = events.flatMap(({ event }) =>
    event.type === 'imported' || event.type === 'renamed' ? [event.path] : [],
  );
  const path = paths.at(-1);
  return path === undefined ? null : { path };
}
