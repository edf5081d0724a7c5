import type { Decision } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import { matchDecisions } from '../../project/find-decision.js';

/**
 * What a trailer of `commit` could mean. A number may have gone to another decision since it was
 * written, so one that had it and is linked to the commit comes before whichever has it now.
 */
export function meantByTrailer(catalog: Catalog, commit: string, typed: string): Decision[] {
  const number = Number(/^(?:#|ADR[-_]?)?(\d+)$/i.exec(typed)?.[1]);
  const once = catalog
    .where('commit', commit)
    .filter(({ id }) =>
      catalog.eventsOf(id).some(({ event }) => 'number' in event && event.number === number),
    );
  if (once.length > 0) return once;
  // "JIRA-123" is a ticket, unless a record has that very prefix.
  const letters = /^(?!ADR-)([A-Z-]{2,})-\d+$/.exec(typed)?.[1];
  return matchDecisions(catalog, typed).filter(({ prefix }) => !letters || prefix === letters);
}
