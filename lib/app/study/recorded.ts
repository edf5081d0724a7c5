// The records that were made from a task's source, and the findings that are new tries at them.
import type { Decision } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import type { Catalog } from '../../project/catalog.js';
import { holdsQuote } from '../../prose/quotes.js';
import {
  countSharedFields,
  FIELDS_OF_A_REPEAT,
  type ProposalClaim,
  type Recorded,
  sharesQuote,
} from '../../verdict/repeats.js';
import type { ReadingTask } from './task.js';

type Sourced = Recorded<Decision>;

export function sourcedRecords(catalog: Catalog): Sourced[] {
  return catalog.all().map((decision) => ({ decision, evidence: catalog.listEvidence(decision) }));
}

/** Those that were made from the task's source, with those that quote its very text first. */
export function recordedFrom(task: ReadingTask, records: Sourced[]): Sourced[] {
  const own = records.filter(({ evidence }) => evidence.some(task.isSourceOf));
  const isHere = ({ evidence }: Sourced): boolean =>
    evidence.some(({ quote }) => holdsQuote(task.text, quote));
  const newest = own.sort((a, b) => compareText(madeAt(b), madeAt(a)));
  return [...new Set([...newest.filter(isHere), ...newest])];
}

function madeAt({ decision }: Sourced): string {
  return decision.proposal.at ?? '';
}

/** True for a proposal that a reading made, and that no person has touched since. */
export function isCorrectable({ status, local, proposal }: Decision): boolean {
  return status === 'proposed' && local && proposal.origin.task !== undefined;
}

/** Pairs each finding with the waiting proposal that it is another try at, the likest pairs first. */
export function earlierTries(
  task: ReadingTask,
  findings: ProposalClaim[],
  own: Sourced[],
): Map<ProposalClaim, Decision> {
  const pairs = findings.flatMap((finding) =>
    own
      .filter(({ decision }) => isCorrectable(decision))
      .filter((one) => one.decision.proposal.origin.task === task.id || sharesQuote(one, finding))
      .map((one) => ({ finding, decision: one.decision, signs: countSharedFields(one, finding) })),
  );
  const tries = new Map<ProposalClaim, Decision>();
  for (const { finding, decision, signs } of pairs.sort((a, b) => b.signs - a.signs)) {
    const isFree = !tries.has(finding) && ![...tries.values()].includes(decision);
    if (isFree && signs >= FIELDS_OF_A_REPEAT) tries.set(finding, decision);
  }
  return tries;
}
