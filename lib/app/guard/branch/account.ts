// Reports what a reviewer cannot see in the diff: what happened to the decisions while the branch
// was open.

import { admit } from '../../../domain/admission.js';
import { type Author, type Decision, labelOf } from '../../../domain/decision.js';
import { isOutgrown, isRevision, type Logged } from '../../../domain/event.js';
import { rulingOf } from '../../../domain/fold.js';
import { byNumber } from '../../../domain/order.js';
import type { GuardReport } from '../../../enforce/report.js';
import type { Subject } from '../../../enforce/subject.js';
import type { Range } from '../../../git/changes/range.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { type Lifted, liftedFor } from './lifted.js';
import { type Origins, originsOf } from './origins.js';

export interface Deed {
  /** The type of the event. */
  type: string;
  by: Author | null;
  reason: string;
  /** The paths that a waiver covers. */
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
  events: Deed[];
}

export interface Erasure extends Pick<Deed, 'by' | 'reason'> {
  decision: string;
}

export interface BranchAccount {
  lifted: Lifted[];
  proposals: BranchProposal[];
  /**
   * The decisions purged since the fork. Their rules are gone, so what they would have blocked is
   * not known.
   */
  purged: Erasure[];
}

export async function accountOfBranch(
  project: Project,
  catalog: Catalog,
  { range, subject, report }: { range: Range; subject: Subject; report: GuardReport },
): Promise<BranchAccount> {
  const origins = await originsOf(project, catalog, range);
  return {
    lifted: await liftedFor(project, catalog, { subject, report, origins }),
    proposals: proposalsOf(catalog, origins, subject),
    purged: await erasuresIn(catalog, origins),
  };
}

function proposalsOf(catalog: Catalog, { own }: Origins, { changes }: Subject): BranchProposal[] {
  const written = changes
    .flatMap(({ path, from }) => (from ? [path, from] : [path]))
    .flatMap((path) => catalog.where('source', path).map(({ id }) => id));
  const ids = new Set([...(own.size > 0 ? catalog.holdersOf([...own]) : []), ...written]);
  const decisions = [...ids].flatMap((id) => catalog.get(id) ?? []).filter(({ local }) => !local);
  return decisions.sort(byNumber).map((decision) => {
    const { id, title, status, chosen, amendment, source } = decision;
    const { history, counts } = admit(catalog.eventsOf(id));
    const events = history.events.filter(
      (logged) => own.has(logged.id) && logged.event.by && !isOutgrown(logged),
    );
    return {
      id,
      label: labelOf(decision),
      title,
      status,
      chosen,
      amendment_waits: amendment !== null,
      document: written.includes(id) ? (source?.path ?? null) : null,
      events: events.map((logged) => deedIn(logged, counts(logged))),
    };
  });
}

function deedIn(logged: Logged, counts: boolean): Deed {
  const { event } = logged;
  return {
    type: event.type,
    by: event.by ?? null,
    reason: rulingOf(logged).reason,
    ...(event.type === 'waived' && { paths: event.paths }),
    counts,
  };
}

async function erasuresIn(catalog: Catalog, origins: Origins): Promise<Erasure[]> {
  const erasures: Erasure[] = [];
  for (const decision of catalog.purged().length > 0 ? catalog.ids() : []) {
    const events = catalog.eventsOf(decision);
    const purge = events.find(({ event, counts }) => counts && event.type === 'purged');
    if (!purge || events.some(({ event }) => isRevision(event))) continue;
    const { by, reason } = deedIn(purge, true);
    if (await origins.isNew(purge)) erasures.push({ decision, by, reason });
  }
  return erasures;
}
