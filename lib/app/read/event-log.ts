import { buildCountsTest, isLogCopyOfAdr } from '../../domain/admission.js';
import type { Author, Decision } from '../../domain/decision.js';
import { isFormatWaiver, type Logged } from '../../domain/event.js';
import { History } from '../../domain/history.js';
import { compareText } from '../../domain/order.js';
import type { Catalog } from '../../project/catalog.js';
import { findOwnDecision } from '../../project/find-decision.js';
import type { Workspace } from '../../project/workspace.js';
import { formatWaiverScope } from '../../prose/wording.js';
import { isTie } from '../../store/tie.js';
import { openProject } from '../open/project.js';

export interface LogEntry {
  id: string;
  type: string;
  decision: string;
  number: number | null;
  prefix: string | null;
  title: string;
  by: Author | null;
  at: string | null;
  /** The reason given, or what the event names. Programs read it, so it names a decision by id. */
  detail: string;
  counts: boolean;
  signer: string | null;
  /** Set on the events that `undo` wrote: the ruling that was taken back. */
  undoes?: { event: string; type: string | null };
}

export interface LogInput {
  id?: string | undefined;
  limit?: number | undefined;
}

/**
 * Lists events newest first. One decision's events are in causal order, and events of different
 * decisions are ordered by their timestamps.
 */
export async function readEventLog(
  workspace: Workspace,
  { id, limit }: LogInput,
): Promise<LogEntry[]> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => {
      const ids = id === undefined ? catalog.ids() : [findOwnDecision(catalog, id).id];
      const entries = ids
        .filter((decisionId) => !isTie(catalog.getEvents(decisionId)))
        .flatMap((decisionId) => listLogEntries(catalog, decisionId));
      if (id === undefined) entries.sort((a, b) => compareText(a.at ?? '', b.at ?? ''));
      return entries.reverse().slice(0, limit);
    },
    { reportGaps: true },
  );
}

function listLogEntries(catalog: Catalog, id: string): LogEntry[] {
  const history = new History(catalog.getEvents(id));
  const { events } = history;
  const decision: Decision | null = catalog.get(id);
  const counts = buildCountsTest(events);
  return events
    .filter((logged) => !isLogCopyOfAdr(logged) && !isFormatWaiver(logged))
    .map((logged) => ({
      id: logged.id,
      type: logged.event.type,
      decision: id,
      number: decision?.number ?? null,
      prefix: decision?.prefix ?? null,
      title: decision?.title ?? '',
      by: logged.event.by ?? null,
      at: logged.event.at ?? null,
      detail: formatEventDetail(logged.event),
      counts: counts(logged),
      signer: logged.signer,
      ...(typeof logged.event.undoes === 'string' && {
        undoes: {
          event: logged.event.undoes,
          type: history.get(logged.event.undoes)?.event.type ?? null,
        },
      }),
    }));
}

function formatEventDetail(event: Logged['event']): string {
  const reason = 'reason' in event && typeof event.reason === 'string' ? event.reason : '';
  return [formatEventSubject(event), reason].filter(Boolean).join(': ');
}

function formatEventSubject(event: Logged['event']): string {
  switch (event.type) {
    case 'imported':
      return `${event.path} as ${event.status}`;
    case 'renamed':
      return event.path;
    case 'superseded':
      return `by ${event.successor}`;
    case 'connected':
      return `${event.edge.type} ${event.edge.to}`;
    case 'renumbered':
      return `to ${event.number}`;
    case 'waived':
      return event.change ? formatWaiverScope(event) : event.paths.join(', ');
    case 'revoked':
      return event.waiver;
    case 'linked':
      return event.commit.slice(0, 12);
    default:
      return '';
  }
}
