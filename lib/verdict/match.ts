// Compares a topic with one record: which of its objections the topic repeats, and how surely.
import type { Decision } from '../domain/decision.js';
import { type IndexedDocument, indexContent } from '../search/document.js';
import { findTermPayload } from '../search/memory-index.js';
import { listPayloadFields, shortWeight } from '../search/posting.js';
import { isVendor } from '../search/vocabulary/vendors.js';
import { listOptionNames, type Objection } from './objections.js';
import {
  includesTerm,
  isSignificant,
  measureOverlap,
  type Overlap,
  type PhraseTerm,
  readPhraseTerms,
  type Topic,
  type TopicTerm,
} from './terms.js';
import { CREDITS, FITS, THRESHOLDS } from './thresholds.js';

/**
 * Why a match is not sure. `wording`: the topic repeats only part of the option. `context`: the
 * record may be about something else. `chosen`: this or another decision also chose the option.
 * `rank`: the record is a weak search hit, or an accepted one matches better. `term`: the topic
 * repeats only another name that a reader gave the option. `limited`: a rule forbids the
 * thing only in some places or forms.
 */
export type Doubt = 'wording' | 'context' | 'chosen' | 'rank' | 'term' | 'limited';

/** An objection that a topic matches. */
export interface Clash extends Objection {
  decision: Decision;
  /** The share of the option that the topic repeats. `touched` lists the repeated terms. */
  share: number;
  touched: PhraseTerm[];
  /** Null when the topic surely proposes the option. */
  doubt: Doubt | null;
  /** With the doubt `limited`, where the thing may be used, such as "in src/state.js". */
  allowed?: string;
}

/** The terms that say what a record is about and what it chose. */
export interface RecordAim {
  title: PhraseTerm[];
  chosen: PhraseTerm[];
  /** The terms of the choice that answer the title, and do not merely repeat it. */
  answer: PhraseTerm[];
}

/** One topic and one record. */
export interface Comparison {
  topic: Topic;
  decision: Decision;
  aim: RecordAim;
  /**
   * True if an option's name alone is not enough, and the topic must also say what the option is
   * for.
   */
  needsPurpose: boolean;
}

/** Words that may appear in a question about any option, and so say nothing about its purpose. */
const ASKING = /^(install|reconsider|revisit|ruled|idea|acceptable)$/i;
const EXCLUSIVE = /\b(only|alone|directly|solely|exclusively)\b/i;
const NO_AIM: RecordAim = { title: [], chosen: [], answer: [] };
const documentsByDecision = new WeakMap<Decision, IndexedDocument>();

export function readAim(decision: Decision): RecordAim {
  const title = readPhraseTerms(decision.title);
  // In a record with no choice, the title may be the question or the answer. Only a name inside the
  // title is surely the answer.
  if (decision.chosen === '') {
    return { title, chosen: title, answer: title.filter(({ name }, index) => name && index > 0) };
  }
  const chosen = readPhraseTerms(decision.chosen);
  const answer = chosen.filter(
    ({ name, stem }) => name || title.every((term) => term.stem !== stem),
  );
  return { title, chosen, answer: answer.some(isSignificant) ? answer : chosen };
}

/**
 * True if the topic repeats enough of a choice. If the choice contains names, the topic must
 * include one of them.
 */
export function repeatsChoice(answer: PhraseTerm[], topic: Topic): boolean {
  const { share, touched } = measureOverlap(answer, topic);
  const isNamed = (terms: PhraseTerm[]): boolean => terms.some(({ name }) => name);
  return share >= THRESHOLDS.choice && isNamed(touched) === isNamed(answer);
}

/** Returns a clash for each name of the objection that the topic repeats enough of. */
export function findClashes(objection: Objection, comparison: Comparison): Clash[] {
  const { topic, decision } = comparison;
  const aim = objection.kind === 'subject' ? NO_AIM : comparison.aim;
  // The whole record is about its title, so the title's words say little about which answer is
  // meant.
  const weigh = (term: PhraseTerm): number =>
    topic.weigh(term) * (includesTerm(aim.title, term) ? CREDITS.titleWord : 1);
  const weighed = { ...comparison, aim, topic: { ...topic, weigh } };
  return listOptionNames(objection.option).flatMap((name) => {
    const overlap = measureOverlap(findDistinctiveTerms(name, aim, topic), weighed.topic);
    const { share, touched } = overlap;
    const minShare = overlap.contradicted ? THRESHOLDS.said : THRESHOLDS.hinted;
    if (touched.length === 0 || share < minShare) return [];
    const doubt = findDoubt(name, overlap, objection, weighed);
    return { ...objection, decision, share, touched, doubt };
  });
}

/**
 * Returns the terms of an option that are not in the choice. There may be none: "commit then
 * review" differs from "review then commit" only in order, and "Log4j" differs from "SLF4J with
 * Log4j" only in being used alone. Then all the terms are returned if the topic shows that
 * difference.
 */
function findDistinctiveTerms(name: string, { chosen }: RecordAim, topic: Topic): PhraseTerm[] {
  const terms = readPhraseTerms(name);
  const own = terms.filter((term) => !includesTerm(chosen, term));
  if (own.some(isSignificant)) return own;
  const showsDifference = containsPhrase(chosen, terms)
    ? EXCLUSIVE.test(topic.text)
    : containsPhrase(topic.terms, terms);
  return showsDifference ? terms : [];
}

function containsPhrase(text: PhraseTerm[], phrase: PhraseTerm[]): boolean {
  const joinStems = (terms: PhraseTerm[]): string => ` ${terms.map(({ stem }) => stem).join(' ')} `;
  return joinStems(text).includes(joinStems(phrase));
}

function findDoubt(
  name: string,
  overlap: Overlap,
  objection: Objection,
  comparison: Comparison,
): Doubt | null {
  const { topic, aim } = comparison;
  const terms = readPhraseTerms(name);
  const [first, second] = overlap.touched;
  // One ordinary word out of several does not identify the option, however rare the word is.
  const minShare = second || first?.name ? THRESHOLDS.said : THRESHOLDS.same;
  if (overlap.contradicted || overlap.share < minShare) return 'wording';
  // A topic that repeats only the title asks the record's question, and does not give one of its
  // answers.
  if (overlap.touched.every((term) => includesTerm(aim.title, term))) return 'wording';
  if (EXCLUSIVE.test(name) && !EXCLUSIVE.test(topic.text)) return 'wording';
  const rest = topic.terms.filter((term) => !overlap.matchedTopicTerms.has(term));
  const choice = aim.answer.filter((term) => !includesTerm(terms, term));
  if (repeatsChoice(choice, { ...topic, terms: rest })) return 'chosen';
  return isInSameContext(overlap, rest.filter(indicatesPurpose), objection, comparison)
    ? null
    : 'context';
}

function indicatesPurpose(term: TopicTerm): boolean {
  return isSignificant(term) && !isVendor(term.word.text) && !ASKING.test(term.word.text);
}

/** True if the rest of the topic is about the same subject as the record. */
function isInSameContext(
  { touched, share }: Overlap,
  rest: TopicTerm[],
  { kind, subject = '' }: Objection,
  { topic, decision, needsPurpose }: Comparison,
): boolean {
  const subjectTerms = readPhraseTerms(subject).filter(isSignificant);
  if (subjectTerms.length > 0 && measureOverlap(subjectTerms, topic).touched.length === 0)
    return false;
  const matchedWords = new Set(touched.map(({ word }) => word)).size;
  const fits = rest.map((term) => measureFit(term, decision));
  const explained =
    fits.reduce((sum, fit) => sum + fit, matchedWords) / (matchedWords + fits.length);
  if (explained < THRESHOLDS.explained) return false;
  if (kind === 'subject' || matchedWords >= THRESHOLDS.tellingWords) return true;
  if (fits.length > 0) return Math.max(...fits) >= THRESHOLDS.onSubject;
  // A topic that says only "Postgres" does not match the option "our own search engine in
  // Postgres".
  return !needsPurpose && (matchedWords > 1 || share >= THRESHOLDS.same);
}

/** Returns how well a word of the topic agrees with what a record is about, from 0 to 1. */
export function measureFit({ readings }: TopicTerm, decision: Decision): number {
  const document =
    documentsByDecision.get(decision) ??
    indexContent(decision, decision.source?.path ?? null, decision.status);
  documentsByDecision.set(decision, document);
  const fits = readings.map(({ terms, loose }) => {
    const fit = Math.min(
      ...terms.map((term) => scorePayload(findTermPayload(document, term), loose)),
    );
    return loose && fit > 0 ? fit * FITS.opening : fit;
  });
  return Math.max(...fits);
}

function scorePayload(payload: number, isSynonym = false): number {
  const fields = listPayloadFields(payload);
  // "Cache" is a loose synonym of "Redis", but a record that rejects Redis for a queue is not about
  // caching.
  if (payload === 0 || (isSynonym && fields[0] === 'rejected')) return 0;
  if (fields.includes('title') || fields.includes('scope')) return FITS.title;
  if (fields.includes('chosen') || fields.includes('rejected')) return FITS.option;
  return shortWeight(payload) > 0 ? FITS.opening : FITS.body;
}
