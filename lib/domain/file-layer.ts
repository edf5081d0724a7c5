// Under `rulings: merge`, tracked files say which rulings count, and bring their events along.
import { isBacked, isRuling, type Logged } from './event.js';
import { canonicalJson } from './json.js';

/** An event that nothing vouches for. A ruling then does not count. */
export function withoutFile(logged: Logged): Logged {
  return isRuling(logged.event) ? { ...logged, counts: false, backing: 'none' } : logged;
}

/** One decision's events: the log's, with those of its files laid over them, less what a file purges. */
export function laidOver(logged: Logged[], files: Logged[]): Logged[] {
  const inLog = new Map(logged.map((one) => [one.id, one]));
  const all = new Map(inLog);
  for (const one of files) {
    const [held, standing] = [inLog.get(one.id), all.get(one.id)];
    const isSettled = standing && (isBacked(standing) || !isBacked(one));
    if (isSettled || (held && held.backing !== 'none' && one.backing === 'branch')) continue;
    all.set(one.id, held ? { ...one, local: held.local } : { ...one, onlyInFile: true });
  }
  const purged = new Set(
    files.flatMap(({ event, counts }) => (counts && event.type === 'purged' ? event.events : [])),
  );
  return [...all.values()].filter(({ id, event }) => !purged.has(id) || event.type === 'purged');
}

/** Of one decision's events, the merged ones that the log lacks. */
export function dueToLog(events: Logged[]): Logged[] {
  const carried = events.filter(
    ({ onlyInFile, backing }) => onlyInFile && backing !== 'none' && backing !== 'branch',
  );
  const ofDocuments = carried.filter(({ backing }) => backing === 'document');
  if (ofDocuments.length === 0) return carried;
  // Each clone reads an ADR for itself, and the log needs only the first one's events.
  const said = new Set(events.filter((one) => !one.onlyInFile).map(gistOf));
  const isNews = ofDocuments.some((one) => !said.has(gistOf(one)));
  return isNews ? carried : carried.filter((one) => !ofDocuments.includes(one));
}

function gistOf({ event }: Logged): string {
  if (event.type === 'imported') return `${event.hash} ${event.status}`;
  return canonicalJson({ ...event, after: undefined, revision: undefined });
}
