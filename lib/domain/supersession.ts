import type { Decision } from './decision.js';

type Lookup = (id: string) => Pick<Decision, 'status' | 'edges'> | null;

/** Whether following "superseded by" from `from` ever arrives at `to`. */
export function isEventuallySupersededBy(lookup: Lookup, from: string, to: string): boolean {
  const reached = new Set(listSuccessorIds(lookup(from)));
  for (const id of reached) {
    if (id === to) return true;
    for (const next of listSuccessorIds(lookup(id))) reached.add(next);
  }
  return false;
}

export function listSuccessorIds(decision: ReturnType<Lookup>): string[] {
  if (decision?.status !== 'superseded') return [];
  return decision.edges.filter(({ type }) => type === 'superseded_by').map(({ to }) => to);
}
