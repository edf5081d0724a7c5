// Finds the records that were made from a task's source, and the findings that are new attempts at
// those records.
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

/**
 * Returns the records that were made from the task's source. Those that quote the task's own text
 * come first.
 */
export function recordedFrom(task: ReadingTask, records: Sourced[]): Sourced[] {
  const own = records.filter(({ evidence }) => evidence.some(task.isSourceOf));
  const quotesTask = ({ evidence }: Sourced): boolean =>
    evidence.some(({ quote }) => holdsQuote(task.text, quote));
  const newest = own.sort((a, b) => compareText(madeAt(b), madeAt(a)));
  return [...new Set([...newest.filter(quotesTask), ...newest])];
}

function madeAt({ decision }: Sourced): string {
  return decision.proposal.at ?? '';
}

/** True for a proposal that a reading made, and that no person has touched since. */
export function isCorrectable({ status, local, proposal }: Decision): boolean {
  return status === 'proposed' && local && proposal.origin.task !== undefined;
}

/**
 * Pairs each finding with the waiting proposal that it is another attempt at. The most similar
 * pairs are matched first.
 */
export function earlierTries(
  task: ReadingTask,
  findings: ProposalClaim[],
  own: Sourced[],
): Map<ProposalClaim, Decision> {
  const pairs = findings.flatMap((finding) =>
    own
      .filter(({ decision }) => isCorrectable(decision))
      .filter(
        (record) =>
          record.decision.proposal.origin.task === task.id || sharesQuote(record, finding),
      )
      .map((record) => ({
        finding,
        decision: record.decision,
        signs: countSharedFields(record, finding),
      })),
  );
  const tries = new Map<ProposalClaim, Decision>();
  for (const { finding, decision, signs } of pairs.sort((a, b) => b.signs - a.signs)) {
    const isFree = !tries.has(finding) && ![...tries.values()].includes(decision);
    if (isFree && signs >= FIELDS_OF_A_REPEAT) tries.set(finding, decision);
  }
  return tries;
}
