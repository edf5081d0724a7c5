// Reports what a reviewer cannot see in the diff: what happened to the decisions while the branch
// was open.

import { admitEvents } from '../../../domain/admission.js';
import { type Author, type Decision, formatLabel } from '../../../domain/decision.js';
import {
  isFormatWaiver,
  isRestatedByUndo,
  isRevision,
  type Logged,
} from '../../../domain/event.js';
import { toRuling } from '../../../domain/fold.js';
import { byNumber } from '../../../domain/order.js';
import type { GuardReport } from '../../../enforce/report.js';
import type { Subject } from '../../../enforce/subject.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { findLiftedRules, type Lifted } from './lifted.js';
import type { Origins } from './origins.js';
import type { RemovedRule } from './removed.js';

export interface EventSummary {
  /** The type of the event, or `undone` for a ruling that `undo` wrote. */
  type: string;
  by: Author | null;
  reason: string;
  /** The paths that a waiver covers. Empty if it is for one change. */
  paths?: string[];
  /** False for a ruling that lacks a reviewer's signature or a ruling file. */
  counts: boolean;
}

export interface BranchProposal extends Pick<Decision, 'id' | 'title' | 'status' | 'chosen'> {
  label: string;
  amendment_waits: boolean;
  /** The path of the decision's document, if the branch changes that document. */
  document: string | null;
  /** The events that the branch added to the decision, in order. */
  events: EventSummary[];
}

export interface Erasure extends Pick<EventSummary, 'by' | 'reason'> {
  decision: string;
}

export interface BranchAccount {
  lifted: Lifted[];
  /** The rules that the change takes out of force, whether or not it breaks them. */
  removed_rules: RemovedRule[];
  proposals: BranchProposal[];
  /**
   * The decisions purged since the fork. Their rules are gone, so what they would have blocked is
   * not known.
   */
  purged: Erasure[];
}

export async function buildBranchAccount(
  project: Project,
  catalog: Catalog,
  { origins, subject, report }: { origins: Origins; subject: Subject; report: GuardReport },
): Promise<Omit<BranchAccount, 'removed_rules'>> {
  return {
    lifted: await findLiftedRules(project, catalog, { subject, report, origins }),
    proposals: listBranchProposals(catalog, origins, subject),
    purged: await listErasures(catalog, origins),
  };
}

function listBranchProposals(
  catalog: Catalog,
  { own }: Origins,
  { changes }: Subject,
): BranchProposal[] {
  const written = changes
    .flatMap(({ path, from }) => (from ? [path, from] : [path]))
    .flatMap((path) => catalog.where('source', path).map(({ id }) => id));
  const ids = new Set([...(own.size > 0 ? catalog.findHolders([...own]) : []), ...written]);
  const decisions = [...ids].flatMap((id) => catalog.get(id) ?? []).filter(({ local }) => !local);
  return decisions.sort(byNumber).map((decision) => {
    const { id, title, status, chosen, amendment, source } = decision;
    const { history, counts } = admitEvents(catalog.getEvents(id));
    const events = history.events.filter(
      (logged) =>
        own.has(logged.id) &&
        logged.event.by &&
        !isFormatWaiver(logged) &&
        !isRestatedByUndo(logged),
    );
    return {
      id,
      label: formatLabel(decision),
      title,
      status,
      chosen,
      amendment_waits: amendment !== null,
      document: written.includes(id) ? (source?.path ?? null) : null,
      events: events.map((logged) => summarizeEvent(logged, counts(logged))),
    };
  });
}

function summarizeEvent(logged: Logged, counts: boolean): EventSummary {
  const { event } = logged;
  return {
    type: event.undoes ? 'undone' : event.type,
    by: event.by ?? null,
    reason: toRuling(logged).reason,
    ...(event.type === 'waived' && { paths: event.paths }),
    counts,
  };
}

async function listErasures(catalog: Catalog, origins: Origins): Promise<Erasure[]> {
  const erasures: Erasure[] = [];
  for (const decision of catalog.purged().length > 0 ? catalog.ids() : []) {
    const events = catalog.getEvents(decision);
    const purge = events.find(({ event, counts }) => counts && event.type === 'purged');
    if (!purge || events.some(({ event }) => isRevision(event))) continue;
    const { by, reason } = summarizeEvent(purge, true);
    if (await origins.isNew(purge)) erasures.push({ decision, by, reason });
  }
  return erasures;
}
