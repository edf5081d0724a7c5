import type { Decision } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import { fateText, ruleTerms } from '../prose/wording.js';
import { stemsOf, wordsOf } from '../prose/words.js';
import { decidingSentences } from './objections.js';
import { isTelling, type Topic, type TopicTerm } from './terms.js';
import { CREDITS } from './thresholds.js';

const MOST_SENTENCES = 3;
const LONGEST_SENTENCE = 320;

/**
 * Returns the sentences of a decision that are relevant to a topic, in their original order, or
 * else what it chose.
 */
export function passageOn(topic: Topic, decision: Decision): string {
  const { chosen, title, rejected, rules, rationale } = decision;
  const all = [
    ...decidingSentences(decision),
    ...rejected.map(fateText),
    ...rules.map(ruleTerms),
    rationale,
  ].map((text) => excerpt(text, LONGEST_SENTENCE));
  const best = bearingOn(topic, decision, all).slice(0, MOST_SENTENCES);
  const selected = [...new Set(all)].filter((text) => best.includes(text));
  return (selected.length > 0 ? selected : [excerpt(chosen || title, LONGEST_SENTENCE)])
    .map((text) => text.replace(/(?<![.!?…。:])$/, '.'))
    .join(' ');
}

/** Returns those of a record's `texts` that contain words of the topic, best first. */
export function bearingOn(topic: Topic, { title }: Decision, texts: string[]): string[] {
  const titleStems = stemsOf(title);
  const weighTerm = (term: TopicTerm): number =>
    topic.weigh(term) * (titleStems.includes(term.stem) ? CREDITS.titleWord : 1);
  const scored = texts.map((text) => {
    const textTerms = new Set(wordsOf(text).flatMap(({ terms }) => terms));
    const shared = topic.terms.filter(
      (term) =>
        isTelling(term) &&
        term.readings.some(({ terms }) => terms.every((stem) => textTerms.has(stem))),
    );
    return { text, score: shared.reduce((sum, term) => sum + weighTerm(term), 0) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ text }) => text);
}
