import type { Content, RejectedOption } from '../../domain/decision.js';
import type { Block } from '../../prose/blocks.js';
import { plain } from '../../prose/inline.js';
import { sentencesOf } from '../../prose/sentences.js';
import { excerpt } from '../../prose/text.js';
import { isWithin, type Outline, type Section, withRole } from '../outline.js';
import { phrase } from '../vocabulary/phrase.js';
import { MOST } from './listed.js';
import { losersOf, withFate } from './losers.js';
import { spelling } from './naming.js';
import { optionOf } from './option.js';
import { decides, type Outcome, openingOf, outcomeIn, type Statement } from './outcome.js';
import { type Question, questionsOf } from './questions.js';
import { unlisted } from './unlisted.js';
import { exactly, winnersOf } from './winners.js';

export type Choice = Pick<Content, 'chosen' | 'rationale' | 'rejected'>;

const VAGUE_HEADING = phrase('^<vagueDecision>$');
const FIELD_LINE = phrase('^(?!\\W*(?:<chosenLabel>|<chose>))[^:\\n]{2,30}:');
const Y_STATEMENT =
  /\bwe (?:have )?decided (?:for|on|to use|to) (.{1,400}?)(?:,? (?:and )?(?:neglected|against|and not) (.{1,400}?))?,? (to achieve .*)/i;
// MADR's template offers this wording in place of a reason.
const NO_REASON = /^(?:it )?(?:comes|came) out best/i;

/**
 * Returns what a document chose, why, and what it turned down. Uses the document's explicit
 * statements, or else quotes its text.
 */
export function choiceOf(outline: Outline, title: string): Choice {
  const decisions = decisionSections(outline);
  const questions = questionsOf(outline);
  const entries = new Set(questions.flatMap(placesOfEntries));
  const outcome = outcomeIn(decisions.length > 0 ? decisions : [opening(outline)], entries);
  const answers = questions.map((question, index) => {
    const own = questions.length > 1 ? ownDecisions(question, questions[index + 1], decisions) : [];
    const said = own.length > 0 ? outcomeIn(own, entries) : outcome;
    const winners = question.kind === 'rejected' ? [] : winnersOf(question.options, said);
    return { winners, losers: losersOf(question, winners, said) };
  });
  const winners = [...new Set(answers.flatMap((answer) => answer.winners.map(({ name }) => name)))];
  const listed = answers.flatMap(({ losers }) => losers);
  const { choice, reason, neglected = [] } = statementOf(outcome);
  // A decision section that reviews each option starts with the first option, which need not have
  // won.
  const [first = ''] = outcome.passages.flatMap(sentencesOf);
  const isSurvey =
    outcome.statements.length === 0 &&
    questions.some(({ options }) => exactly(first, options).length > 0);
  const chosen = winners.join('; ') || (isSurvey ? '' : excerpt(choice, 400));
  const isOpen = outcome.passages.length === 0 && decisions.length + questions.length > 0;
  const inProse = isOpen || listed.length > 0 ? [] : [...neglected, ...unlisted(title, outcome)];
  return {
    chosen,
    rationale: rationaleOf(outline, reason),
    rejected: distinct([...listed, ...inProse], [chosen, ...winners]),
  };
}

export function hasDecisionHeading(outline: Outline): boolean {
  return withRole(outline, 'decision').some(isPlainly);
}

function isPlainly({ heading }: Section): boolean {
  return !VAGUE_HEADING().test(heading);
}

/** Prefers "Decision" to headings such as "Proposal" or "Results", which may be about anything. */
function decisionSections(outline: Outline): Section[] {
  const all = withRole(outline, 'decision').slice(0, MOST);
  const clear = all.filter(isPlainly);
  return clear.length > 0 ? clear : all;
}

/**
 * Builds a decision section for a record that has none, from the text at its top. In a long record,
 * only the blocks that decide something are used.
 */
function opening(outline: Outline): Section {
  const summary = withRole(outline, 'summary').flatMap((section) => section.blocks);
  const isProse = ({ text }: Block): boolean => !FIELD_LINE().test(text);
  const isLong = withRole(outline, 'context', 'options', 'alternatives').length > 0;
  const blocks = [...summary, ...outline.preamble]
    .filter(isProse)
    .filter(({ text }) => !isLong || decides(text));
  return { heading: '', level: 0, role: 'decision', line: 0, blocks, children: [], parent: null };
}

function placesOfEntries({ options }: Question): (Section | number)[] {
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
function ownDecisions(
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

function statementOf(outcome: Outcome): Statement & { neglected?: RejectedOption[] } {
  const [first] = outcome.statements;
  if (first) {
    const { name, isLabelled } = optionOf(first.choice, 0);
    return { ...first, choice: isLabelled ? first.choice : name };
  }
  const sentence = outcome.passages
    .slice(0, 3)
    .flatMap(sentencesOf)
    .find((text) => Y_STATEMENT.test(text));
  const [, choice, losers, reason] = Y_STATEMENT.exec(sentence ?? '') ?? [];
  if (!sentence || !choice || !reason) return openingOf(outcome);
  const names = losers?.split(/,? (?:and|or) |, /) ?? [];
  const neglected = names.map((name) => withFate(name, excerpt(sentence, 600), 'rejected'));
  return { choice, reason, neglected };
}

function rationaleOf(outline: Outline, reason: string): string {
  const blocks = withRole(outline, 'rationale')[0]?.blocks.slice(0, 10) ?? [];
  const headed = blocks.map(({ text }) => plain(text.slice(0, 2000))).join(' ');
  return excerpt(headed || (NO_REASON.test(reason) ? '' : reason), 1000);
}

function distinct(rejected: RejectedOption[], chosen: string[]): RejectedOption[] {
  if (rejected.length === 0) return [];
  const seen = new Set(chosen.map(spelling));
  return rejected.filter(({ option }) => {
    const key = spelling(option);
    return key.trim() !== '' && !seen.has(key) && seen.add(key);
  });
}
