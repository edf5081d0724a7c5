// Matching words cannot show that a paraphrase means a rejected option. It can show that a record
// settles the topic's subject, and that the topic asks for something other than what the record
// chose.
import { type Decision, isInForce, rejectsItsSubject } from '../domain/decision.js';
import type { FoundDecision } from '../search/found.js';
import { type Clash, type Comparison, measureFit, repeatsChoice } from './match.js';
import { listOptionNames } from './objections.js';
import {
  includesTerm,
  measureOverlap,
  readPhraseTerms,
  type Topic,
  type TopicTerm,
} from './terms.js';
import { THRESHOLDS } from './thresholds.js';

type ScoredComparison = Comparison & Pick<FoundDecision, 'score' | 'weak'>;

/** True for a record that can turn something down. */
export function canRuleOut(decision: Decision): boolean {
  return isInForce(decision) || rejectsItsSubject(decision);
}

/**
 * Returns the records that may well turn the topic down, likeliest first. `candidates` must be
 * sorted best first.
 */
export function findSuspects(candidates: ScoredComparison[], clashes: Clash[]): Decision[] {
  const floor = (candidates[0]?.score ?? 0) * THRESHOLDS.leading;
  const leading = candidates.filter(
    ({ decision, score }) => canRuleOut(decision) && score >= floor,
  );
  const onSubject = leading.filter((candidate) => !candidate.weak && isOnSubject(candidate));
  const agreed = onSubject.find(agreesWithRecord);
  // A record that agrees with the topic outweighs a doubtful match with a record that ranks below
  // it.
  const contenders = agreed ? leading.slice(0, leading.indexOf(agreed) + 1) : leading;
  const counts = ({ decision, doubt }: Clash): boolean => {
    if (doubt === null || doubt === 'rank' || doubt === 'limited') return canRuleOut(decision);
    const own = contenders.find((candidate) => candidate.decision === decision);
    return own !== undefined && (doubt !== 'wording' || onSubject.includes(own));
  };
  const isAnswered = agreed !== undefined || clashes.some(({ doubt }) => doubt === null);
  const suspects = [...clashes.filter(counts), ...(isAnswered ? [] : onSubject.slice(0, 1))];
  return [...new Set(suspects.map(({ decision }) => decision))];
}

function isOnSubject({ topic, decision }: ScoredComparison): boolean {
  return (
    measureWeightedShare(topic, (term) => measureFit(term, decision)) >= THRESHOLDS.aboutRecord
  );
}

/** True if the topic asks for what the record chose, or asks to remove what it turned down. */
function agreesWithRecord(comparison: ScoredComparison): boolean {
  const { topic, decision, aim } = comparison;
  if (opposesRejectedOption(comparison)) return true;
  if (!isInForce(decision) || decision.chosen === '') return false;
  const { matchedTopicTerms } = measureOverlap([...aim.title, ...aim.chosen], topic);
  const share = measureWeightedShare(topic, (term) => Number(matchedTopicTerms.has(term)));
  return share >= THRESHOLDS.inKeeping || repeatsChoice(aim.answer, topic);
}

function opposesRejectedOption({ topic, decision, aim }: ScoredComparison): boolean {
  const opposed = topic.terms.filter(({ stance }) => stance !== 'for');
  if (opposed.length === 0) return false;
  const inverted: Topic = { ...topic, terms: opposed.map((term) => ({ ...term, stance: 'for' })) };
  const losers = isInForce(decision)
    ? decision.rejected
        .flatMap(({ option }) => listOptionNames(option))
        .map((name) => readPhraseTerms(name).filter((term) => !includesTerm(aim.chosen, term)))
    : [aim.title];
  return losers.some((terms) => measureOverlap(terms, inverted).share >= THRESHOLDS.hinted);
}

/**
 * Returns the share of the topic's weight that is earned when each term gets a credit from 0 to 1.
 */
function measureWeightedShare(
  { terms, weigh }: Topic,
  credit: (term: TopicTerm) => number,
): number {
  const total = terms.reduce((sum, term) => sum + weigh(term), 0);
  return terms.reduce((sum, term) => sum + weigh(term) * credit(term), 0) / (total || 1);
}
