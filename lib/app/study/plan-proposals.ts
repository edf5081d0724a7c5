// Plans the findings that are new decisions. Each becomes a proposal in this clone, unless a record
// already says the same, in which case it can only add rules to that record.

import { completeContent, type Decision, formatLabel, isLive } from '../../domain/decision.js';
import type { Catalog } from '../../project/catalog.js';
import type { Draft } from '../../project/draft.js';
import { planAmendment, planProposal } from '../../project/revise.js';
import { excerpt } from '../../prose/text.js';
import { containsScope } from '../../rules/scope.js';
import { findRepeat, type ProposalClaim, type Recorded } from '../../verdict/repeats.js';
import { findNear, findSimilar } from '../questions/similar.js';
import { type CheckedFinding, findingError, type SavedFinding } from './finding.js';
import { canAddRules, countRulesBefore, planAddedRules } from './plan-added-rules.js';
import {
  filterByTaskSource,
  isCorrectable,
  listRecordsWithEvidence,
  matchEarlierTries,
} from './recorded.js';
import { planTakenBack } from './take-back.js';
import type { ReadingTask } from './task.js';

/**
 * Returns a function that plans one finding. If it refuses the finding, it throws before adding
 * anything to the draft.
 */
export function createProposalPlanner(
  draft: Draft,
  task: ReadingTask,
  findings: CheckedFinding[],
  origin: Record<string, string>,
): (finding: CheckedFinding) => SavedFinding {
  const { catalog } = draft;
  const all = listRecordsWithEvidence(catalog);
  const own = filterByTaskSource(task, all);
  const ownFirst = [...new Set([...own, ...all])];
  const named = findings.flatMap(({ corrects, withdraws }) => corrects ?? withdraws ?? []);
  const unnamed = findings.filter(
    ({ corrects, withdraws, addsTo }) => !corrects && !withdraws && !addsTo,
  );
  const claims = new Map(unnamed.map((finding) => [finding, makeClaim(task, finding)]));
  const free = own.filter(({ decision }) => !named.includes(decision.id));
  const tries = matchEarlierTries(task, [...claims.values()], free);
  const requireWaiting = (id: string, isFit: (decision: Decision) => boolean): Decision => {
    const decision = own.find((record) => record.decision.id === id)?.decision;
    if (decision && isFit(decision)) return decision;
    throw findingError(
      `${id} is not a proposal from this source that still waits as it was made.`,
      'Only a person can change any other. Leave this finding out, or give it without that id.',
    );
  };

  return (finding) => {
    const { fields, evidence, corrects, withdraws, addsTo } = finding;
    const provenance = { evidence, origin, local: true };
    if (withdraws) {
      const decision = requireWaiting(
        withdraws,
        ({ status, local }) => status === 'proposed' && local,
      );
      planTakenBack(draft, decision, task.kind === 'transcript' ? undefined : WITHDRAWN);
      return { finding, id: decision.id, as: 'withdrawn' };
    }
    const claim = claims.get(finding) ?? makeClaim(task, finding);
    const addRules = (record: Decision): SavedFinding =>
      (isLive(record) && planAddedRules(draft, task, finding, record.id, origin)) ||
      skipFinding(finding, record);
    const revised = corrects ? draft.get(corrects) : tries.get(claim);
    if (revised && countRulesBefore(revised, task) !== undefined) return addRules(revised);
    if (addsTo && !corrects && canAddRules(task, addsTo)) return addRules(addsTo);
    const earlier = corrects ? requireWaiting(corrects, isCorrectable) : tries.get(claim);
    if (earlier) {
      const blank = completeContent({ title: '', date: earlier.date });
      const changed = planAmendment(draft, earlier, fields, blank, provenance);
      return { finding, id: earlier.id, as: changed ? 'corrected' : 'unchanged' };
    }
    const repeat = findRepeat(claim, ownFirst, () => listNearInScope(catalog, claim));
    const needsOwnProposal = repeat.answer === 'adds-rule' && !canAddRules(task, repeat.record);
    if (repeat.answer !== 'new' && !needsOwnProposal) return addRules(repeat.record);
    const { id, created } = planProposal(draft, fields, provenance);
    if (!created) return skipFinding(finding, draft.get(id) as Decision);
    for (const { commit } of evidence) if (commit) draft.add(id, { type: 'linked', commit });
    const notes = findSimilar(catalog, { proposal: claim.content }).map(({ reason }) => reason);
    return { finding: { ...finding, notes: [...finding.notes, ...notes] }, id, as: 'proposed' };
  };
}

const WITHDRAWN = 'The reader that proposed this has since withdrawn it.';

function makeClaim(task: ReadingTask, { fields, evidence }: CheckedFinding): ProposalClaim {
  return {
    form: 'proposal',
    content: completeContent({ title: '', ...fields }),
    quotes: evidence.map(({ quote }) => quote),
    isSameSource: task.isSourceOf,
  };
}

/** Two folders may each decide the same thing, so only a record that covers the claim's paths counts. */
function listNearInScope(catalog: Catalog, { content }: ProposalClaim): Recorded<Decision>[] {
  return findNear(catalog, { proposal: content })
    .filter(({ decision }) => containsScope(decision.paths, content.paths))
    .map(({ decision }) => ({ decision, evidence: [] }));
}

function skipFinding(finding: CheckedFinding, holder: Decision): SavedFinding {
  const name = `${formatLabel(holder)} "${excerpt(holder.title, 80)}"`;
  const why = isLive(holder)
    ? `${name} says this already, and is ${holder.status}.`
    : `${name} said this, and was ${holder.status}.`;
  return { finding: { ...finding, notes: [why] }, id: holder.id, as: 'skipped' };
}
