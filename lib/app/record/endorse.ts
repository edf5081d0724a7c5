// Finds and signs the rulings that no listed reviewer has signed.

import { admitEvents, listUncountedRulings } from '../../domain/admission.js';
import { type Decision, formatLabel } from '../../domain/decision.js';
import type { Logged } from '../../domain/event.js';
import type { Reviewer } from '../../domain/settings.js';
import type { Catalog } from '../../project/catalog.js';
import type { Draft } from '../../project/draft.js';
import { findDecision } from '../../project/find-decision.js';
import type { Project } from '../../project/project.js';
import { previewSigning, type RulingEffect } from '../../project/signing.js';
import type { Workspace } from '../../project/workspace.js';
import { pluralise } from '../../prose/text.js';
import { formatWaiverTerms } from '../../prose/wording.js';
import { openProject } from '../open/project.js';

/** A decision's rulings that no listed reviewer has signed. */
export interface Unsigned extends Pick<Decision, 'id' | 'number' | 'prefix' | 'title'> {
  /** `detail` says what a waiver grants or a purge erases. It is empty for other rulings. */
  rulings: { event: string; type: string; by: string | null; detail: string }[];
}

/**
 * Lists the rulings that do not count under the working tree's list of reviewers, for the named
 * decisions or for all.
 */
export async function listUnsignedRulings(
  workspace: Workspace,
  ids: string[] = [],
): Promise<Unsigned[]> {
  const project = await openProject(workspace);
  return findUnsigned(project, project.settings.reviewers, ids);
}

/** What `endorse` would put in force or retire. */
export async function previewEndorsement(
  workspace: Workspace,
  unsigned: Unsigned[],
): Promise<RulingEffect[]> {
  const project = await openProject(workspace);
  const plan = (draft: Draft): RulingEffect[] => {
    planEndorsement(draft, unsigned);
    return previewSigning(draft).effects;
  };
  return withReviewers(project, project.settings.reviewers).write(plan, {
    dryRun: true,
    reportGaps: false,
  });
}

/** Signs exactly the rulings that the reviewer was shown. */
export async function endorse(workspace: Workspace, unsigned: Unsigned[]): Promise<void> {
  const project = await openProject(workspace);
  await withReviewers(project, project.settings.reviewers).write((draft) =>
    planEndorsement(draft, unsigned),
  );
}

export function findUnsigned(
  project: Project,
  reviewers: Reviewer[],
  ids: string[] = [],
): Promise<Unsigned[]> {
  const read = (catalog: Catalog): Unsigned[] => {
    const selected =
      ids.length > 0 ? ids.map((typed) => findDecision(catalog, typed).id) : catalog.ids();
    return selected.flatMap((id) => {
      // The decision's purges are offered for signing too, so the events that they erased are not
      // treated as lost.
      const uncounted = listUncountedRulings(admitEvents(catalog.getEvents(id), () => true)).filter(
        ({ backing }) => backing !== 'none',
      );
      if (uncounted.length === 0) return [];
      const { number = null, prefix = null, title = '' } = catalog.get(id) ?? {};
      const rulings = uncounted.map((logged) => summarizeRuling(catalog, logged));
      return [{ id, number, prefix, title, rulings }];
    });
  };
  return withReviewers(project, reviewers).read(read);
}

function planEndorsement(draft: Draft, unsigned: Unsigned[]): void {
  for (const { id, rulings } of unsigned) {
    const events = rulings.map(({ event }) => event);
    // A merge has to judge a purge by the purge event alone, so that event is issued again.
    for (const { event } of draft.catalog
      .getEvents(id)
      .filter((logged) => events.includes(logged.id))) {
      if (event.type === 'purged')
        draft.add(id, {
          type: 'purged',
          events: event.events,
          reason: event.reason,
          number: event.number,
        });
    }
    draft.add(id, { type: 'endorsed', events });
  }
}

function summarizeRuling(catalog: Catalog, { id, event }: Logged): Unsigned['rulings'][number] {
  let detail = '';
  if (event.type === 'waived') detail = formatWaiverTerms({ ...event, until: event.until ?? null });
  else if (event.type === 'purged') detail = erasedText(catalog, event.events);
  return { event: id, type: event.type, by: event.by?.name ?? null, detail };
}

/** A purge is stored under one decision, but can name the events of any decision. */
function erasedText(catalog: Catalog, events: string[]): string {
  const names = catalog.findHolders(events).map((id) => {
    const decision = catalog.get(id);
    return decision ? `${formatLabel(decision)} ${decision.title}` : id;
  });
  const whose = names.length > 0 ? `from ${names.join('; ')}` : 'that this clone does not hold';
  return `erases ${pluralise(events.length, 'event')} ${whose}`;
}

function withReviewers(project: Project, reviewers: Reviewer[]): Project {
  return project.withLog({ trust: { ...project.log.trust, reviewers } });
}
