import type { Decision } from '../../domain/decision.js';
import type { TermIndex } from '../rank.js';
import { rarity } from '../scores.js';
import { isCommon } from '../vocabulary/common-words.js';
import { stemsOf } from '../words.js';
import { type Fit, fitOf } from './context.js';
import { namesOf, type Objection } from './objections.js';
import { type Overlap, overlapOf } from './overlap.js';
import { type Term, type Topic, type TopicTerm, termsOf } from './terms.js';

/** The evidence that a topic proposes what a record objects to. */
export interface Match {
  /** With the words that set the option apart from the choice. */
  option: Overlap;
  /** With the words that set the choice apart from the option. */
  chosen: Overlap;
  /** Of the topic's other words. */
  context: Fit;
  others: TopicTerm[];
}

export interface Question {
  topic: Topic;
  index: TermIndex;
}

const EXCLUSIVE = /\b(only|alone|just|directly|solely|everywhere|exclusively)\b/i;

/** One match for each name of the option that the topic touches. */
export function matchesOf(objection: Objection, decision: Decision, question: Question): Match[] {
  if (!concerns(objection, question.topic)) return [];
  const isSubject = objection.kind === 'subject';
  const chosen = isSubject ? [] : termsOf(decision.chosen || decision.title);
  const title = isSubject ? [] : termsOf(decision.title);
  const weigh = (term: Term): number =>
    weightOf(term, question.index) * (has(title, term) ? 0.3 : 1);
  return namesOf(objection.option).flatMap((name) => {
    const terms = termsOf(name).map((term) => withTopicSpelling(term, question.topic));
    const option = overlapOf(distinctive(terms, chosen, question.topic), question.topic, weigh);
    if (option.words === 0) return [];
    const others = question.topic.terms.filter((term) => !option.spent.has(term));
    const choice = chosen.filter((term) => !has(terms, term));
    return {
      option,
      chosen: overlapOf(choice, question.topic, weigh),
      context: fitOf(others, decision),
      others,
    };
  });
}

/** True where `decision` chose what matched, and suits the rest of the topic about as well. */
export function choosesIt(decision: Decision, { option, others, context }: Match): boolean {
  const chosen = termsOf(decision.chosen || decision.title);
  if (option.repeated.length === 0 || !option.repeated.every((term) => has(chosen, term)))
    return false;
  return fitOf(others, decision).mean >= context.mean - 0.05;
}

function concerns({ about = '' }: Objection, { terms }: Topic): boolean {
  const subjects = stemsOf(about).filter((stem) => !isCommon(stem));
  return subjects.length === 0 || terms.some(({ stem }) => subjects.includes(stem));
}

// An option's first word has a capital whatever it is. The topic may show that it is a name.
function withTopicSpelling(term: Term, { terms }: Topic): Term {
  const named = terms.some(({ name, word }) => name && word.text === term.word.text);
  return named ? { ...term, name: true } : term;
}

// "Log4j" is part of "SLF4J with Log4j", and differs from it only when it is proposed alone.
function distinctive(option: Term[], chosen: Term[], topic: Topic): Term[] {
  const own = option.filter((term) => !has(chosen, term));
  if (own.some(({ stem }) => !isCommon(stem))) return own;
  return EXCLUSIVE.test(topic.text) ? option : [];
}

function has(terms: Term[], term: Term): boolean {
  const denied = term.stance === 'against';
  return terms.some(({ stem, stance }) => stem === term.stem && (stance === 'against') === denied);
}

function weightOf({ stem, name, word }: Term, index: TermIndex): number {
  const base = rarity(index.size, Math.max(1, index.postings(stem).length / 2));
  if (name) return (base * 2) / Math.sqrt(word.parts.length);
  return isCommon(stem) ? base / 4 : base;
}
