// What the log holds already, so that nothing is proposed twice and nothing declined comes back.
import { type Content, type Decision, type Evidence, isLive } from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import { compareText } from '../../domain/order.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import type { Catalog } from '../../project/catalog.js';
import { offsetOfQuote } from '../../prose/quotes.js';
import { containsScope, includedBy } from '../../rules/scope.js';
import { keyTermsOf, shareIn } from '../../transcripts/terms.js';
import { similarIn } from '../questions/similar.js';
import type { ReadingTask } from './task.js';

/** A record, with the quotes of all its revisions: a person's edit carries none. */
export interface Sourced {
  decision: Decision;
  evidence: Evidence[];
}

export interface Candidate {
  content: Content;
  quotes: string[];
}

/** One sign may be chance: a sentence can hold two decisions, and two can share a title. */
const SIGNS_OF_SAME = 2;

export function sourcedRecords(catalog: Catalog): Sourced[] {
  return catalog.all().map((decision) => ({
    decision,
    evidence: (decision.source ? [] : catalog.eventsOf(decision.id)).flatMap(
      ({ event }) => ('evidence' in event && event.evidence) || [],
    ),
  }));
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
export function earlierTries<T extends Candidate>(
  task: ReadingTask,
  findings: T[],
  own: Sourced[],
): Map<T, Decision> {
  const pairs = findings.flatMap((finding) =>
    own
      .filter(({ decision }) => isCorrectable(decision))
      .filter((one) => one.decision.proposal.origin.task === task.id || sharesQuote(finding, one))
      .map((one) => ({ finding, decision: one.decision, signs: signsOf(finding, one) })),
  );
  const tries = new Map<T, Decision>();
  for (const { finding, decision, signs } of pairs.sort((a, b) => b.signs - a.signs)) {
    const isFree = !tries.has(finding) && ![...tries.values()].includes(decision);
    if (isFree && signs >= SIGNS_OF_SAME) tries.set(finding, decision);
  }
  return tries;
}

/** The record that says what a finding says, or that said it and was turned down. */
export function holderOf(
  catalog: Catalog,
  finding: Candidate,
  { own, all }: Record<'own' | 'all', Sourced[]>,
): Decision | undefined {
  const { content } = finding;
  const quoted = own.find((one) => {
    const isComparable = sharesQuote(finding, one) || !isLive(one.decision);
    return isComparable && signsOf(finding, one) >= SIGNS_OF_SAME;
  });
  if (quoted) return quoted.decision;
  const ruling = all.find(({ decision }) => content.rules[0] && hasRulesOf(decision, content));
  if (ruling) return ruling.decision;
  return similarIn(catalog, { proposal: content })
    .flatMap(({ id, relation }) => (relation !== 'contradiction' && catalog.get(id)) || [])
    .find((one) => containsScope(one.paths, content.paths) && (!isLive(one) || !content.rules[0]));
}

function signsOf(finding: Candidate, record: Sourced): number {
  const [mine, theirs] = [finding.content, record.decision];
  const shares = (names: (content: Content) => string[]): boolean =>
    names(mine).some((one) => names(theirs).some((other) => isSameText(one, other)));
  const [said, held] = [keyTermsOf(mine.chosen), keyTermsOf(theirs.chosen)];
  return [
    sharesQuote(finding, record),
    isSameText(mine.title, theirs.title),
    isSameText(mine.chosen, theirs.chosen) ||
      Math.min(shareIn(said, held), shareIn(held, said)) > 0.6,
    shares(({ rules }) => rules.map(ruleText)),
    shares(({ rejected }) => rejected.map(({ option }) => option)),
  ].filter(Boolean).length;
}

export function isSameText(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function sharesQuote({ quotes }: Candidate, { evidence }: Sourced): boolean {
  return quotes.some((quote) =>
    evidence.some((one) => holdsQuote(quote, one.quote) || holdsQuote(one.quote, quote)),
  );
}

/** A long quote is stored cut short. */
function holdsQuote(text: string, quote: string): boolean {
  return quote.trim() !== '' && offsetOfQuote(text, quote.replace(/…$/, '')) >= 0;
}

function hasRulesOf(decision: Decision, content: Content): boolean {
  const bare = ({ level, examples, include_paths, ...rule }: Rule): string => canonicalJson(rule);
  return content.rules.every((rule) =>
    decision.rules.some(
      (one) =>
        bare(one) === bare(rule) &&
        containsScope(includedBy(one, decision), includedBy(rule, content)),
    ),
  );
}
