import { type Decision, formatLabel } from '../../../domain/decision.js';
import { changeDecisions } from '../../../project/change.js';
import type { Draft } from '../../../project/draft.js';
import { findOwnDecision } from '../../../project/find-decision.js';
import {
  planAccept,
  planDeprecate,
  planReject,
  planSupersede,
} from '../../../project/plan-rulings.js';
import type { Project } from '../../../project/project.js';
import { readReason } from '../../../project/proposal-fields.js';
import { inheritProvenance, planAmendment } from '../../../project/revise.js';
import { notify, type Workspace } from '../../../project/workspace.js';
import { excerpt } from '../../../prose/text.js';
import { uniqueName, writeAtomically } from '../../../system/files.js';
import { quoteForShell } from '../../../system/shell.js';
import { statePath } from '../../../system/state-files.js';
import { openProject } from '../../open/project.js';
import { proposalText } from '../proposal-text.js';
import { planRevocation, planWaiver, readWaiverTerms } from '../waive.js';
import { type ReviewAnswer, settleAnswers } from './answers.js';

export interface SavedAnswer {
  type: ReviewAnswer['type'];
  /** The decision after the answer was saved. */
  decision: Decision;
}

// An edit comes before the ruling on it, and an acceptance before what needs the decision in force.
const PLANNED_FIRST: ReviewAnswer['type'][] = ['edit', 'decline', 'accept'];

/**
 * Writes the answers as one commit. An answer whose decision has changed is left out, with a
 * notice.
 */
export async function saveAnswers(
  workspace: Workspace,
  answers: ReviewAnswer[],
): Promise<SavedAnswer[]> {
  if (answers.length === 0) return [];
  const project = await openProject(workspace);
  let written: ReviewAnswer[] = [];
  let staleAnswers: [ReviewAnswer, Decision | null][] = [];
  const results = await changeDecisions(project, (draft) => {
    const { standing, stale } = settleAnswers(answers, (id) => draft.catalog.get(id));
    staleAnswers = stale.map((answer) => [answer, draft.catalog.get(answer.id)]);
    written = planAnswers(draft, standing);
    return written.map(({ id }) => ({ id, changed: true }));
  });
  for (const [answer, decision] of staleAnswers) reportStale(project, answer, decision);
  const after = new Map(results.map(({ decision }) => [decision.id, decision]));
  return written.flatMap(({ type, id }) => {
    const decision = after.get(id);
    return decision ? [{ type, decision }] : [];
  });
}

/**
 * Throws any error that saving `step` after `earlier` would throw, while the reviewer can still
 * correct it.
 */
export async function validateStep(
  workspace: Workspace,
  earlier: ReviewAnswer[],
  step: ReviewAnswer[],
): Promise<ReviewAnswer[]> {
  const checked = await Promise.all(step.map((answer) => withCheckedText(workspace, answer)));
  const ids = new Set(step.flatMap(({ seen }) => Object.keys(seen)));
  const related = earlier.filter(({ id, type }) => ids.has(id) || type === 'supersede');
  const plan = (draft: Draft): ReviewAnswer[] =>
    planAnswers(
      draft,
      settleAnswers([...related, ...checked], (id) => draft.catalog.get(id)).standing,
    );
  const project = await openProject(workspace);
  await project.write(plan, { dryRun: true, reportGaps: false });
  return checked;
}

async function withCheckedText(workspace: Workspace, answer: ReviewAnswer): Promise<ReviewAnswer> {
  if (answer.type === 'waive')
    return { ...answer, terms: await readWaiverTerms(workspace, answer.terms) };
  if (!('reason' in answer)) return answer;
  return { ...answer, reason: (await readReason(answer.reason)) ?? '' };
}

/** Returns the answers that changed something. */
function planAnswers(draft: Draft, answers: ReviewAnswer[]): ReviewAnswer[] {
  const early = PLANNED_FIRST.flatMap((type) => answers.filter((answer) => answer.type === type));
  const late = answers.filter(({ type }) => !PLANNED_FIRST.includes(type));
  return [...early, ...late].filter((answer) => planAnswer(draft, answer));
}

function planAnswer(draft: Draft, answer: ReviewAnswer): boolean {
  const { id } = answer;
  switch (answer.type) {
    case 'edit': {
      const decision = findOwnDecision(draft.catalog, id);
      const kept = inheritProvenance(decision.amendment ?? decision.proposal);
      return planAmendment(draft, decision, answer.fields, undefined, kept);
    }
    case 'accept':
      return planAccept(draft, id);
    case 'reject':
    case 'decline':
      return planReject(draft, id, answer.reason);
    case 'deprecate':
      return planDeprecate(draft, id, answer.reason || undefined);
    case 'supersede':
      return planSupersede(draft, id, answer.by);
    case 'waive':
      return planWaiver(draft, id, answer.terms);
    case 'revoke':
      return planRevocation(draft, id, answer.waiver, answer.reason || undefined);
  }
}

function reportStale(project: Project, answer: ReviewAnswer, decision: Decision | null): void {
  const name = decision ? `${formatLabel(decision)} (${excerpt(decision.title, 50)})` : answer.id;
  const what = answer.type === 'edit' ? 'edit' : `answer (${answer.type})`;
  notify(project.workspace, {
    message: `${name} changed after it was shown, so your ${what} was not saved.`,
    hint:
      answer.type === 'edit'
        ? saveEditedText(project, answer)
        : 'Run `git decide review` to see it.',
  });
}

function saveEditedText(
  { repo }: Project,
  { id, content }: ReviewAnswer & { type: 'edit' },
): string {
  const file = statePath(repo, 'edit', `decision-${uniqueName()}.yml`);
  writeAtomically(file, proposalText(content));
  return `Your text is kept: git decide amend ${id} --file ${quoteForShell(file)}`;
}
