import { type Content, type Decision, formatLabel, getForce, isLive } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import type { TermIndex } from '../search/rank.js';
import { clashText, judgeTopic, type RankedRecord, rulesOut } from './judge.js';
import type { Clash } from './match.js';
import { findRepeat } from './repeats.js';
import { summarizeChoice } from './same-wording.js';
import { measureSimilarity } from './terms.js';
import { THRESHOLDS } from './thresholds.js';

const RELATIONS = ['contradiction', 'declined', 'duplicate'] as const;

export interface Likeness {
  decision: Decision;
  /**
   * `contradiction`: the decision cannot be in force together with the proposal. `declined`: it
   * said the same, and was rejected or retired. `duplicate`: it says the same, and is in force or
   * waiting.
   */
  relation: (typeof RELATIONS)[number];
  reason: string;
}

const QUOTE_LENGTH = 120;

/**
 * Returns how each candidate relates to a proposal, the most serious first. Unrelated candidates
 * are left out.
 */
export function findLikenesses(
  proposal: Content,
  candidates: RankedRecord[],
  index: TermIndex,
): Likeness[] {
  const against = judgeTopic(summarizeChoice(proposal), candidates, index).clashes.filter(
    isClearClash,
  );
  const likenesses = candidates.flatMap(({ decision }) => {
    const near = [{ decision, evidence: [] }];
    const { answer } = findRepeat({ form: 'proposal', content: proposal }, [], () => near);
    if (answer !== 'new') return describeRepeat(decision);
    const clash = against.find((found) => found.decision === decision);
    const reason = clash ? clashText(clash) : explainConflict(proposal, decision, index);
    return reason === null ? [] : { decision, relation: 'contradiction' as const, reason };
  });
  return likenesses.sort((a, b) => RELATIONS.indexOf(a.relation) - RELATIONS.indexOf(b.relation));
}

// A whole proposal has many more words than a topic, so it may contain part of an option by chance.
function isClearClash(clash: Clash): boolean {
  return rulesOut(clash) && clash.share >= THRESHOLDS.saidInProposal;
}

function describeRepeat(decision: Decision): Likeness {
  const { status, ruling } = decision;
  const label = formatLabel(decision);
  if (isLive({ status })) {
    return { decision, relation: 'duplicate', reason: `${label} says the same, and is ${status}.` };
  }
  const why = ruling?.reason ? `: ${excerpt(ruling.reason, QUOTE_LENGTH)}` : '.';
  return {
    decision,
    relation: 'declined',
    reason: `${label} said the same, and was ${status}${why}`,
  };
}

/**
 * Returns a reason if the proposal rejects what a binding decision chose, or answers the same
 * question differently. Otherwise returns null.
 */
function explainConflict(proposal: Content, decision: Decision, index: TermIndex): string | null {
  if (getForce(decision) !== 'binding') return null;
  const choice = `${formatLabel(decision)} chose ${quoteExcerpt(decision.chosen || decision.title)}`;
  const accepted = { decision: { ...decision, ...proposal, source: null }, score: 1, weak: false };
  if (judgeTopic(summarizeChoice(decision), [accepted], index).clashes.some(isClearClash))
    return `${choice}, which this rejects.`;
  const rivals =
    proposal.chosen !== '' && decision.chosen !== '' && hasSharedScope(proposal, decision);
  const same = measureSimilarity(proposal.title, decision.title) >= THRESHOLDS.same;
  return rivals && same ? `${choice} for the same question.` : null;
}

/** Two parts of a repository may each answer a question in their own way. */
function hasSharedScope(a: Content, b: Content): boolean {
  const mine = [...a.scope, ...a.paths];
  const theirs = [...b.scope, ...b.paths];
  return mine.length === 0 || theirs.length === 0 || mine.some((area) => theirs.includes(area));
}

function quoteExcerpt(text: string): string {
  return `"${excerpt(text, QUOTE_LENGTH)}"`;
}
