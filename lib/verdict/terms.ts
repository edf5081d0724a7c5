import { isCommon } from '../prose/common-words.js';
import type { Stance } from '../prose/lexicon.js';
import { type Mention, readStatement } from '../prose/stance.js';
import { parseQuery, type WordReading } from '../search/query.js';
import type { TermIndex } from '../search/rank.js';
import { computeRarity } from '../search/scores.js';
import { CREDITS } from './thresholds.js';

/** One stem of an option, a choice or a topic. */
export interface PhraseTerm {
  stem: string;
  stance: Stance;
  /** The word that the stem is part of. */
  word: Mention;
  /** True if the spelling suggests a product or an identifier. */
  name: boolean;
}

export interface TopicTerm extends PhraseTerm {
  readings: WordReading[];
}

export interface Topic {
  text: string;
  words: Mention[];
  terms: TopicTerm[];
  /** Returns how informative a term is in the log that is being searched. */
  weigh(term: PhraseTerm): number;
}

/** How much of a phrase a topic repeats. */
export interface Overlap {
  /** The share of the phrase's weight that the topic repeats. */
  share: number;
  /** The phrase's significant terms that the topic has, in any form. */
  touched: PhraseTerm[];
  /** The topic's terms that matched the phrase. */
  matchedTopicTerms: Set<TopicTerm>;
  /** True if the topic denies a word that the phrase puts forward, or the reverse. */
  contradicted: boolean;
}

export function readPhraseTerms(text: string): PhraseTerm[] {
  return toPhraseTerms(readStatement(text));
}

export function readTopic(text: string, index: TermIndex): Topic {
  const words = readStatement(text);
  const readings = new Map(parseQuery(text).map((word) => [word.stem, word.readings]));
  const terms = toPhraseTerms(words).map((term) => ({
    ...term,
    readings: readings.get(term.stem) ?? [{ terms: [term.stem], weight: 1 }],
  }));
  const rarities = new Map<string, number>();
  const weigh = ({ stem, name, word }: PhraseTerm): number => {
    const base =
      rarities.get(stem) ?? computeRarity(index.size, Math.max(1, index.postings(stem).length / 2));
    rarities.set(stem, base);
    if (name) return (base * CREDITS.name) / Math.sqrt(word.parts.length);
    return isCommon(stem) ? base * CREDITS.common : base;
  };
  return { text, words, terms, weigh };
}

function toPhraseTerms(words: Mention[]): PhraseTerm[] {
  const capitalCount = words.filter(({ text }) => /^[A-Z]/.test(text)).length;
  // In A Heading Like This, a capital letter does not indicate a name.
  const titleCase = words.length > 3 && capitalCount > words.length * 0.7;
  return words.flatMap((word, index) => {
    const capital = /^[A-Z]/.test(word.text) && !titleCase && (index > 0 || words.length <= 2);
    const name = capital || /.[A-Z]|[a-z][._\d]/.test(word.text);
    return word.parts.map((stem) => ({ stem, stance: word.stance, word, name }));
  });
}

export function isSignificant({ stem }: PhraseTerm): boolean {
  return !isCommon(stem);
}

/**
 * True if `terms` has the same stem, denied in both or in neither. "Use X" does not include the X
 * of "do not use X".
 */
export function includesTerm(terms: PhraseTerm[], term: PhraseTerm): boolean {
  const denied = term.stance === 'against';
  return terms.some(({ stem, stance }) => stem === term.stem && (stance === 'against') === denied);
}

export function measureOverlap(phrase: PhraseTerm[], topic: Topic): Overlap {
  const phraseTerms = new Set(phrase.flatMap(({ word }) => word.terms));
  const touched: PhraseTerm[] = [];
  const matchedTopicTerms = new Set<TopicTerm>();
  let repeated = 0;
  let total = 0;
  for (const term of phrase) {
    const credits = topic.terms.map((other) => scoreTermMatch(term, other, phraseTerms));
    const credit = Math.max(0, ...credits);
    total += topic.weigh(term);
    repeated += credit * topic.weigh(term);
    if (credit === 0) continue;
    // Only the best matches count. If the topic has the word itself, a synonym beside it says what
    // the option is for.
    for (const other of topic.terms.filter((_, index) => credits[index] === credit))
      matchedTopicTerms.add(other);
    if (isSignificant(term) && !includesTerm(touched, term)) touched.push(term);
  }
  const contradicted = phrase.filter(isSignificant).some((term) => isContradicted(term, topic));
  return { share: total > 0 ? repeated / total : 0, touched, matchedTopicTerms, contradicted };
}

/** A word of an option whose stance is unsure agrees with any stance. */
function stancesAgree(own: PhraseTerm, other: PhraseTerm): boolean {
  return own.stance === other.stance || own.stance === 'unsure';
}

function isContradicted(term: PhraseTerm, { terms }: Topic): boolean {
  const same = terms.filter(({ stem }) => stem === term.stem);
  return (
    same.length > 0 &&
    same.every((other) => !stancesAgree(term, other) && other.stance !== 'unsure')
  );
}

function scoreTermMatch(term: PhraseTerm, other: TopicTerm, phraseTerms: Set<string>): number {
  let stance = 0;
  if (stancesAgree(term, other)) stance = 1;
  else if (other.stance === 'unsure') stance = CREDITS.mention;
  if (term.word.terms.includes(other.stem) && term.word.parts.length === 1) return stance;
  const readings = other.readings.filter(
    ({ terms }) =>
      (terms.includes(term.stem) || terms.includes(term.word.whole)) &&
      terms.every((stem) => phraseTerms.has(stem)),
  );
  if (readings.some(({ loose }) => !loose)) return stance;
  // A product name gets no credit for a synonym, which is another product of its kind or the kind
  // itself.
  return readings.length === 0 || term.name ? 0 : stance * CREDITS.synonym;
}

/** Returns Dice's coefficient over the significant words. "Use X" and "do not use X" share none. */
export function measureSimilarity(a: string, b: string): number {
  const first = collectSignificantStems(a);
  const second = collectSignificantStems(b);
  const shared = [...first].filter((word) => second.has(word)).length;
  return (2 * shared) / Math.max(1, first.size + second.size);
}

function collectSignificantStems(text: string): Set<string> {
  const terms = readPhraseTerms(text).filter(isSignificant);
  return new Set(terms.map(({ stem, stance }) => (stance === 'against' ? `not ${stem}` : stem)));
}
