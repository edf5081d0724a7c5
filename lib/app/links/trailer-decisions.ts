import type { Decision } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import { matchDecisions } from '../../project/find-decision.js';

/**
 * Returns the decisions that a trailer of `commit` could mean. A number may have moved to another
 * decision since the trailer was written. So a decision that once had the number, and is linked to
 * the commit, wins over the decision that has the number now.
 */
export function resolveTrailer(catalog: Catalog, commit: string, typed: string): Decision[] {
  const number = Number(/^(?:#|ADR[-_]?)?(\d+)$/i.exec(typed)?.[1]);
  const formerHolders = catalog
    .where('commit', commit)
    .filter(({ id }) =>
      catalog.getEvents(id).some(({ event }) => 'number' in event && event.number === number),
    );
  if (formerHolders.length > 0) return formerHolders;
  // "JIRA-123" is a ticket, unless a record has that very prefix.
  const letters = /^(?!ADR-)([A-Z-]{2,})-\d+$/.exec(typed)?.[1];
  return matchDecisions(catalog, typed).filter(({ prefix }) => !letters || prefix === letters);
}
