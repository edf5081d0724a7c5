// Findings that are new decisions: each becomes a proposal in this clone, unless a record holds it.
import { contentOf, type Decision, isLive, labelOf } from '../../domain/decision.js';
import type { Draft } from '../../project/draft.js';
import { planAmendment, planProposal } from '../../project/revise.js';
import { excerpt } from '../../prose/text.js';
import { similarIn } from '../questions/similar.js';
import { type CheckedFinding, type FiledFinding, faulty } from './finding.js';
import {
  type Candidate,
  earlierTries,
  holderOf,
  isCorrectable,
  recordedFrom,
  sourcedRecords,
} from './recorded.js';
import { planTakenBack } from './take-back.js';
import type { ReadingTask } from './task.js';

/** Gives what plans each finding. That throws for one that it refuses, before it adds anything. */
export function proposalPlanner(
  draft: Draft,
  task: ReadingTask,
  findings: CheckedFinding[],
  origin: Record<string, string>,
): (finding: CheckedFinding) => FiledFinding {
  const { catalog } = draft;
  const all = sourcedRecords(catalog);
  const own = recordedFrom(task, all);
  const named = findings.flatMap(({ corrects, withdraws }) => corrects ?? withdraws ?? []);
  const unnamed = findings.filter(({ corrects, withdraws }) => !corrects && !withdraws);
  const candidates = new Map(unnamed.map((one) => [one, candidateOf(one)]));
  const free = own.filter(({ decision }) => !named.includes(decision.id));
  const tries = earlierTries(task, [...candidates.values()], free);
  const waiting = (id: string, isFit: (one: Decision) => boolean): Decision => {
    const decision = own.find((one) => one.decision.id === id)?.decision;
    if (decision && isFit(decision)) return decision;
    throw faulty(
      `${id} is not a proposal from this source that still waits as it was made.`,
      'Only a person can change any other. Leave this finding out, or give it without that id.',
    );
  };

  return (finding) => {
    const { fields, evidence, corrects, withdraws } = finding;
    const provenance = { evidence, origin, local: true };
    if (withdraws) {
      const decision = waiting(withdraws, ({ status, local }) => status === 'proposed' && local);
      planTakenBack(draft, decision, task.kind === 'transcript' ? undefined : WITHDRAWN);
      return { finding, id: decision.id, as: 'withdrawn' };
    }
    const candidate = candidates.get(finding) ?? candidateOf(finding);
    const earlier = corrects ? waiting(corrects, isCorrectable) : tries.get(candidate);
    if (earlier) {
      const blank = contentOf({ title: '', date: earlier.date });
      const changed = planAmendment(draft, earlier, fields, blank, provenance);
      return { finding, id: earlier.id, as: changed ? 'corrected' : 'unchanged' };
    }
    const holder = holderOf(catalog, candidate, { own, all });
    if (holder) return skipped(finding, holder);
    const { id, created } = planProposal(draft, fields, provenance);
    if (!created) return skipped(finding, draft.get(id) as Decision);
    for (const { commit } of evidence) if (commit) draft.add(id, { type: 'linked', commit });
    const notes = similarIn(catalog, { proposal: candidate.content }).map(({ reason }) => reason);
    return { finding: { ...finding, notes: [...finding.notes, ...notes] }, id, as: 'proposed' };
  };
}

const WITHDRAWN = 'The reader that proposed this has since withdrawn it.';

function candidateOf({ fields, evidence }: CheckedFinding): Candidate {
  return {
    content: contentOf({ title: '', ...fields }),
    quotes: evidence.map(({ quote }) => quote),
  };
}

function skipped(finding: CheckedFinding, holder: Decision): FiledFinding {
  const name = `${labelOf(holder)} "${excerpt(holder.title, 80)}"`;
  const why = isLive(holder)
    ? `${name} says this already, and is ${holder.status}.`
    : `${name} said this, and was ${holder.status}.`;
  return { finding: { ...finding, notes: [why] }, id: holder.id, as: 'skipped' };
}
