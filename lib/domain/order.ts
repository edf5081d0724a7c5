import { type Decision, followedName } from './decision.js';

/** Compares by UTF-16 code unit, because `localeCompare` differs between machines. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/**
 * Sorts by prefix and number, and then unnumbered decisions by date. Followed repositories come
 * last.
 */
export function byNumber(a: Decision, b: Decision): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (
    compareText(followedName(a.id) ?? '', followedName(b.id) ?? '') ||
    compareText(a.prefix ?? '', b.prefix ?? '') ||
    (a.number ?? last) - (b.number ?? last) ||
    compareText(a.proposal.at ?? a.date ?? '', b.proposal.at ?? b.date ?? '') ||
    compareText(a.id, b.id)
  );
}
