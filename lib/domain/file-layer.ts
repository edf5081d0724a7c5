// Under `rulings: merge`, tracked files decide which rulings count, and hold those rulings' events.
import { isBacked, isRuling, type Logged } from './event.js';
import { canonicalJson } from './json.js';

/**
 * Marks a ruling as having no ruling file, so that it does not count. Other events are returned
 * unchanged.
 */
export function markUnbacked(logged: Logged): Logged {
  return isRuling(logged.event) ? { ...logged, counts: false, backing: 'none' } : logged;
}

/**
 * Combines one decision's events from the log with the events held in its ruling files, and drops
 * the events that a ruling file purges.
 */
export function applyFileLayer(logged: Logged[], files: Logged[]): Logged[] {
  const inLog = new Map(logged.map((fromLog) => [fromLog.id, fromLog]));
  const all = new Map(inLog);
  for (const fromFile of files) {
    const fromLog = inLog.get(fromFile.id);
    const current = all.get(fromFile.id);
    const addsNoBacking = current && (isBacked(current) || !isBacked(fromFile));
    const prefersLog = fromLog && fromLog.backing !== 'none' && fromFile.backing === 'branch';
    if (addsNoBacking || prefersLog) continue;
    all.set(
      fromFile.id,
      fromLog ? { ...fromFile, local: fromLog.local } : { ...fromFile, onlyInFile: true },
    );
  }
  const purged = new Set(
    files.flatMap(({ event, counts }) => (counts && event.type === 'purged' ? event.events : [])),
  );
  return [...all.values()].filter(({ id, event }) => !purged.has(id) || event.type === 'purged');
}

/** Returns those of one decision's events that are in a merged file and not yet in the log. */
export function listEventsDueToLog(events: Logged[]): Logged[] {
  const inMergedFiles = events.filter(
    ({ onlyInFile, backing }) => onlyInFile && backing !== 'none' && backing !== 'branch',
  );
  const fromDocuments = inMergedFiles.filter(({ backing }) => backing === 'document');
  if (fromDocuments.length === 0) return inMergedFiles;
  // Each clone makes its own events from an ADR, and the log needs only the first clone's events.
  const fingerprintsInLog = new Set(
    events.filter((logged) => !logged.onlyInFile).map(fingerprintEvent),
  );
  const hasNewEvent = fromDocuments.some(
    (logged) => !fingerprintsInLog.has(fingerprintEvent(logged)),
  );
  return hasNewEvent
    ? inMergedFiles
    : inMergedFiles.filter((logged) => !fromDocuments.includes(logged));
}

function fingerprintEvent({ event }: Logged): string {
  if (event.type === 'imported') return `${event.hash} ${event.status}`;
  return canonicalJson({ ...event, after: undefined, revision: undefined });
}
