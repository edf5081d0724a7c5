import { admitEvents } from '../../domain/admission.js';
import { type Content, type Decision, formatLabel } from '../../domain/decision.js';
import { isRevision, isRulingOnRevision } from '../../domain/event.js';
import type { JsonObject } from '../../domain/json.js';
import { requireProved } from '../../enforce/proof/verdicts.js';
import { type ChangeResult, changeDecision } from '../../project/change.js';
import type { Draft } from '../../project/draft.js';
import { findOwnDecision } from '../../project/find-decision.js';
import { planAccept } from '../../project/plan-rulings.js';
import { readFields, readReason } from '../../project/proposal-fields.js';
import {
  getNewestContent,
  getStandingContent,
  inheritProvenance,
  planAmendment,
} from '../../project/revise.js';
import { saveTerms } from '../../project/search-terms.js';
import { createTyping } from '../../project/typing.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { authorText } from '../../prose/wording.js';
import { listGainedEventIds } from '../../store/event-files.js';
import { openProject } from '../open/project.js';
import type { ProposeOptions } from './propose.js';

export interface AmendInput extends ProposeOptions {
  id: string;
  /** Only these fields change. A list replaces the whole list. */
  fields: JsonObject;
}

export interface Amended extends ChangeResult {
  /** True if the decision's search terms changed. Terms take effect without a ruling. */
  retermed: boolean;
}

export async function amend(workspace: Workspace, input: AmendInput): Promise<Amended> {
  const project = await openProject(workspace);
  const fields = await readFields(input.fields, createTyping(project));
  const reason = await readReason(input.reason);
  if (fields.rules || fields.paths) {
    const base = await readAmendmentBase(workspace, input);
    await requireProved(project, [{ ...base, ...fields }], base);
  }
  const result = await changeDecision(project, (draft) => {
    const decision = findOwnDecision(draft.catalog, input.id);
    const base = chooseBase(draft, decision, input.accept);
    const { amendment, proposal } = decision;
    const kept = inheritProvenance(base === amendment?.content ? amendment : proposal);
    const amended = planAmendment(draft, decision, fields, base, kept);
    const accepted = Boolean(input.accept) && planAccept(draft, decision.id, reason);
    return { id: decision.id, changed: amended || accepted };
  });
  const terms = { decision: result.decision.id, terms: fields.terms, replace: true };
  return { ...result, retermed: (await saveTerms(project, [terms])).length > 0 };
}

/** The content that an amendment would start from, for an editor. */
export async function readAmendmentBase(
  workspace: Workspace,
  input: Omit<AmendInput, 'fields'>,
): Promise<Content> {
  const read = (draft: Draft): Content =>
    chooseBase(draft, findOwnDecision(draft.catalog, input.id), input.accept);
  const project = await openProject(workspace);
  return project.write(read, { dryRun: true });
}

/**
 * Returns the newest revision, unless accepting an amendment to it would also sign a change that
 * came from another clone.
 */
function chooseBase(draft: Draft, decision: Decision, accept: boolean | undefined): Content {
  const { amendment } = decision;
  if (!accept || !amendment || !draft.isReviewed || isAmendedHereOnly(draft, decision))
    return getNewestContent(draft, decision);
  notify(draft.project.workspace, {
    message: `The amendment to ${formatLabel(decision)} by ${authorText(amendment.by)} was set aside, since accepting yours would have signed it too.`,
    hint: `It stays in the log, as event ${amendment.revision.slice(0, 12)}. Its author can propose it again.`,
  });
  return getStandingContent(draft, decision);
}

/**
 * An event can claim any author, but an event that the remote lacks cannot have come from the
 * remote.
 */
function isAmendedHereOnly({ catalog, project }: Draft, { id }: Decision): boolean {
  const { history, isVouched } = admitEvents(catalog.getEvents(id));
  const signed = history.events
    .filter(isVouched)
    .filter(({ event }) => isRevision(event) || isRulingOnRevision(event));
  const settled = history.collectPast(signed.map((logged) => logged.id));
  const { tracking, log } = catalog.tips();
  const unsent = new Set(listGainedEventIds(project.log, tracking, log));
  return history.events.every(
    (logged) => !isRevision(logged.event) || settled.has(logged.id) || unsent.has(logged.id),
  );
}
