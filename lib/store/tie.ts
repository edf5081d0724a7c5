// A fork or a template copies `.decide.yml` but not the log. The tie is an event that only the
// first `init` writes, and so it tells the team's log from a log that was started in the copy.
import type { EventBody, Logged } from '../domain/event.js';
import { SETTINGS_FILE } from '../domain/settings.js';

/** The tie belongs to no record, and has a type that every release reads and passes on. */
export const TIE: EventBody = { type: 'renamed', path: SETTINGS_FILE };

export function newLogId(): string {
  return `l2-${process.getBuiltinModule('node:crypto').randomBytes(12).toString('hex')}`;
}

/**
 * Returns the decision id that this log's tie is stored under, or null for a log id whose form does
 * not promise a tie.
 */
export function tieDecisionId(logId: string | null): string | null {
  const digits = /^l2-([0-9a-f]{12})/.exec(logId ?? '')?.[1];
  return digits ? `d-${digits}` : null;
}

export function isTie(events: Logged[]): boolean {
  return events.every(({ event }) => event.type === 'renamed' && event.path === SETTINGS_FILE);
}
