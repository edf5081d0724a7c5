// Finds the records that were made from a task's source, and the findings that are new attempts at
// those records.
import type { Decision } from '../../domain/decision.js';
import { compareText } from '../../domain/order.js';
import type { Catalog } from '../../project/catalog.js';
import { containsQuote } from '../../prose/quotes.js';
import {
  countSharedFields,
  MIN_SHARED_FIELDS,
  type ProposalClaim,
  type Recorded,
  sharesQuote,
} from '../../verdict/repeats.js';
import type { ReadingTask } from './task.js';

type RecordWithEvidence = Recorded<Decision>;

export function listRecordsWithEvidence(catalog: Catalog): RecordWithEvidence[] {
  return catalog.all().map((decision) => ({ decision, evidence: catalog.listEvidence(decision) }));
}

/**
 * Returns the records that were made from the task's source. Those that quote the task's own text
 * come first.
 */
export function filterByTaskSource(
  task: ReadingTask,
  records: RecordWithEvidence[],
): RecordWithEvidence[] {
  const own = records.filter(({ evidence }) => evidence.some(task.isSourceOf));
  const quotesTask = ({ evidence }: RecordWithEvidence): boolean =>
    evidence.some(({ quote }) => containsQuote(task.text, quote));
  const newest = own.sort((a, b) => compareText(getProposalTime(b), getProposalTime(a)));
  return [...new Set([...newest.filter(quotesTask), ...newest])];
}

function getProposalTime({ decision }: RecordWithEvidence): string {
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
export function matchEarlierTries(
  task: ReadingTask,
  findings: ProposalClaim[],
  own: RecordWithEvidence[],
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
    if (isFree && signs >= MIN_SHARED_FIELDS) tries.set(finding, decision);
  }
  return tries;
}
