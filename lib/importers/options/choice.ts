import type { Content, RejectedOption } from '../../domain/decision.js';
import type { Block } from '../../prose/blocks.js';
import { toPlainText } from '../../prose/inline.js';
import { splitSentences } from '../../prose/sentences.js';
import { excerpt } from '../../prose/text.js';
import { findSections, isWithin, type Outline, type Section } from '../outline.js';
import { definePhrase } from '../vocabulary/phrase.js';
import { MAX_OPTIONS } from './listed.js';
import { findLosers, toRejectedOption } from './losers.js';
import { toWordString } from './naming.js';
import { nameByWholeEntry, type Option, parseOption } from './option.js';
import {
  isDecidingSentence,
  type Outcome,
  readOpeningStatement,
  readOutcome,
  type Statement,
} from './outcome.js';
import { findQuestions, type Question } from './questions.js';
import { findUnlistedRejections } from './unlisted.js';
import { findExactOptions, findWinners } from './winners.js';

export type Choice = Pick<Content, 'chosen' | 'rationale' | 'rejected'>;

const VAGUE_HEADING = definePhrase('^<vagueDecision>$');
const FIELD_LINE = definePhrase('^(?!\\W*(?:<chosenLabel>|<chose>))[^:\\n]{2,30}:');
const Y_STATEMENT =
  /\bwe (?:have )?decided (?:for|on|to use|to) (.{1,400}?)(?:,? (?:and )?(?:neglected|against|and not) (.{1,400}?))?,? (to achieve .*)/i;
// MADR's template offers this wording in place of a reason.
const NO_REASON = /^(?:it )?(?:comes|came) out best/i;

/**
 * Returns what a document chose, why, and what it turned down. Uses the document's explicit
 * statements, or else quotes its text.
 */
export function readChoice(outline: Outline, title: string): Choice {
  const decisions = findDecisionSections(outline);
  const found = findQuestions(outline);
  const entries = new Set(found.flatMap(listOptionLocations));
  const outcome = readOutcome(
    decisions.length > 0 ? decisions : [buildOpeningSection(outline)],
    entries,
  );
  const questions = found.map((question) => keepWholeNames(question, outcome));
  const answers = questions.map((question, index) => {
    const own =
      questions.length > 1
        ? findDecisionsForQuestion(question, questions[index + 1], decisions)
        : [];
    const said = own.length > 0 ? readOutcome(own, entries) : outcome;
    const winners = question.kind === 'rejected' ? [] : findWinners(question.options, said);
    return { winners, losers: findLosers(question, winners, said) };
  });
  const winners = [...new Set(answers.flatMap((answer) => answer.winners.map(({ name }) => name)))];
  const listed = answers.flatMap(({ losers }) => losers);
  const { choice, reason, neglected = [] } = readMainStatement(outcome);
  // A decision section that reviews each option starts with the first option, which need not have
  // won.
  const [first = ''] = outcome.passages.flatMap(splitSentences);
  const isSurvey =
    outcome.statements.length === 0 &&
    questions.some(({ options }) => findExactOptions(first, options).length > 0);
  const chosen = winners.join('; ') || (isSurvey ? '' : excerpt(choice, 400));
  const isOpen = outcome.passages.length === 0 && decisions.length + questions.length > 0;
  const inProse =
    isOpen || listed.length > 0 ? [] : [...neglected, ...findUnlistedRejections(title, outcome)];
  return {
    chosen,
    rationale: readRationale(outline, reason),
    rejected: dedupeRejected([...listed, ...inProse], [chosen, ...winners]),
  };
}

/** An option keeps its whole entry as its name if the choice quotes all of it, or the short name is ambiguous. */
function keepWholeNames(question: Question, { statements }: Outcome): Question {
  const { kind, options } = question;
  if (kind === 'rejected') return question;
  const choices = statements.map(({ choice }) => toWordString(choice));
  const isWhole = ({ name, text }: Option): boolean =>
    choices.includes(toWordString(text)) ||
    options.some((other) => other.name === name && other.text !== text);
  return {
    ...question,
    options: options.map((option) => (isWhole(option) ? nameByWholeEntry(option) : option)),
  };
}

export function hasDecisionHeading(outline: Outline): boolean {
  return findSections(outline, 'decision').some(isClearDecisionHeading);
}

function isClearDecisionHeading({ heading }: Section): boolean {
  return !VAGUE_HEADING().test(heading);
}

/** Prefers "Decision" to headings such as "Proposal" or "Results", which may be about anything. */
function findDecisionSections(outline: Outline): Section[] {
  const all = findSections(outline, 'decision').slice(0, MAX_OPTIONS);
  const clear = all.filter(isClearDecisionHeading);
  return clear.length > 0 ? clear : all;
}

/**
 * Builds a decision section for a record that has none, from the text at its top. In a long record,
 * only the blocks that decide something are used.
 */
function buildOpeningSection(outline: Outline): Section {
  const summary = findSections(outline, 'summary').flatMap((section) => section.blocks);
  const isProse = ({ text }: Block): boolean => !FIELD_LINE().test(text);
  const isLong = findSections(outline, 'context', 'options', 'alternatives').length > 0;
  const blocks = [...summary, ...outline.preamble]
    .filter(isProse)
    .filter(({ text }) => !isLong || isDecidingSentence(text));
  return { heading: '', level: 0, role: 'decision', line: 0, blocks, children: [], parent: null };
}

function listOptionLocations({ options }: Question): (Section | number)[] {
  return options.flatMap(({ sections, line, blocks }) => [
    ...sections.slice(0, 1),
    ...(line === null
      ? []
      : [line, ...blocks.filter(({ depth }) => depth > 0).map((block) => block.line)]),
  ]);
}

/**
 * Returns the decision sections between a question and the next question, or else those that
 * contain the question.
 */
function findDecisionsForQuestion(
  { section }: Question,
  next: Question | undefined,
  decisions: Section[],
): Section[] {
  const end = next?.section.line ?? Number.POSITIVE_INFINITY;
  const following = decisions.filter(({ line }) => line > section.line && line < end);
  return following.length > 0
    ? following
    : decisions.filter((decision) => isWithin(section, decision));
}

function readMainStatement(outcome: Outcome): Statement & { neglected?: RejectedOption[] } {
  const [first] = outcome.statements;
  if (first) {
    const { name, isLabelled } = parseOption(first.choice, 0);
    return { ...first, choice: isLabelled ? first.choice : name };
  }
  const sentence = outcome.passages
    .slice(0, 3)
    .flatMap(splitSentences)
    .find((text) => Y_STATEMENT.test(text));
  const [, choice, losers, reason] = Y_STATEMENT.exec(sentence ?? '') ?? [];
  if (!sentence || !choice || !reason) return readOpeningStatement(outcome);
  const names = losers?.split(/,? (?:and|or) |, /) ?? [];
  const neglected = names.map((name) => toRejectedOption(name, excerpt(sentence, 600), 'rejected'));
  return { choice, reason, neglected };
}

function readRationale(outline: Outline, reason: string): string {
  const blocks = findSections(outline, 'rationale')[0]?.blocks.slice(0, 10) ?? [];
  const headed = blocks.map(({ text }) => toPlainText(text.slice(0, 2000))).join(' ');
  return excerpt(headed || (NO_REASON.test(reason) ? '' : reason), 1000);
}

function dedupeRejected(rejected: RejectedOption[], chosen: string[]): RejectedOption[] {
  if (rejected.length === 0) return [];
  const seen = new Set(chosen.map(toWordString));
  return rejected.filter(({ option }) => {
    const key = toWordString(option);
    return key.trim() !== '' && !seen.has(key) && seen.add(key);
  });
}
