import type { Decision } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import { fateText, formatRuleWithLimits } from '../prose/wording.js';
import { extractStems, splitWords } from '../prose/words.js';
import { listDecidingSentences } from './objections.js';
import { isSignificant, type Topic, type TopicTerm } from './terms.js';
import { CREDITS } from './thresholds.js';

const MAX_SENTENCES = 3;
const MAX_SENTENCE_LENGTH = 320;

/**
 * Returns the sentences of a decision that are relevant to a topic, in their original order, or
 * else what it chose.
 */
export function buildPassage(topic: Topic, decision: Decision): string {
  const { chosen, title, rejected, rules, rationale } = decision;
  const all = [
    ...listDecidingSentences(decision),
    ...rejected.map(fateText),
    ...rules.map(formatRuleWithLimits),
    rationale,
  ].map((text) => excerpt(text, MAX_SENTENCE_LENGTH));
  const best = rankByRelevance(topic, decision, all).slice(0, MAX_SENTENCES);
  const selected = [...new Set(all)].filter((text) => best.includes(text));
  return (selected.length > 0 ? selected : [excerpt(chosen || title, MAX_SENTENCE_LENGTH)])
    .map((text) => text.replace(/(?<![.!?…。:])$/, '.'))
    .join(' ');
}

/** Returns those of a record's `texts` that contain words of the topic, best first. */
export function rankByRelevance(topic: Topic, { title }: Decision, texts: string[]): string[] {
  const titleStems = extractStems(title);
  const weighTerm = (term: TopicTerm): number =>
    topic.weigh(term) * (titleStems.includes(term.stem) ? CREDITS.titleWord : 1);
  const scored = texts.map((text) => {
    const textTerms = new Set(splitWords(text).flatMap(({ terms }) => terms));
    const shared = topic.terms.filter(
      (term) =>
        isSignificant(term) &&
        term.readings.some(({ terms }) => terms.every((stem) => textTerms.has(stem))),
    );
    return { text, score: shared.reduce((sum, term) => sum + weighTerm(term), 0) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ text }) => text);
}
