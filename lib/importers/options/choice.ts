import type { Content, RejectedOption } from '../../domain/decision.js';
import { excerpt } from '../../domain/text.js';
import { plain, sentencesOf } from '../outline/inline.js';
import { isWithin, type Outline, type Section, withRole } from '../outline/outline.js';
import { phrase } from '../vocabulary/words.js';
import { spelling, stemsOf } from './likeness.js';
import { type Question, questionsOf } from './listed.js';
import { type Option, optionOf } from './option.js';
import { affirmed, type Outcome, outcomeOf, splitReason } from './outcome.js';
import { proseRejections } from './prose.js';
import { rejectionOf } from './reasons.js';
import { cited, saysItWon, winnersOf } from './winners.js';

export type Choice = Pick<Content, 'chosen' | 'rationale' | 'rejected'> & { warnings: string[] };

interface Answer {
  winners: Option[];
  rejected: RejectedOption[];
}

const Y_STATEMENT = phrase(
  'we (?:have )?decided (?:for|on|to use|to) (.{1,400}?)(?:,? and (?:neglected|against|not) .{1,400}?)?,? (to achieve .*)',
);
const INSTEAD = phrase(',? <insteadOf>');
const SENTENCE_END = /[.!?。]$/;
const EXPLAINS = phrase(
  '<because>|so that|in order to|the reason|^(?:this|it) (?:will |also )?(?:allow|give|keep|make|mean|avoid|ensure|let|reduce)',
);
const NO_REASON = /^(?:it )?(?:comes|came) out best/i;

/** What a document chose, why, and what it turned down. */
export function choiceOf(outline: Outline, title: string): Choice {
  const decisions = decisionSections(outline);
  const outcome = outcomeOf(decisions.length > 0 ? decisions : [opening(outline)]);
  const questions = questionsOf(outline);
  const answers = questions.map((question, at) => {
    const own = ownDecisions(question, questions[at + 1], decisions);
    const isSettled =
      decisions.length > 0 || outcome.statements.length > 0 || question.kind !== 'options';
    const said = own.length > 0 && questions.length > 1 ? outcomeOf(own) : outcome;
    return answer(question, isSettled ? said : outcomeOf([]), title, own.length > 0);
  });
  const winners = answers.flatMap((one) => one.winners);
  const listed = answers.flatMap((one) => one.rejected);
  const stated = statedChoice(outcome, outline);
  const chosen = [...new Set(winners.map(({ name }) => name))].join('; ') || stated.chosen;
  const isOpen = outcome.passages.length === 0 && (decisions.length > 0 || questions.length > 0);
  const prose = isOpen
    ? []
    : proseRejections(outline, outcome, {
        title,
        chosen,
        questions: listed.length > 0 ? questions : [],
      });
  const isUnclear =
    !isOpen && decisions.length > 0 && winners.length + listed.length === 0 && questions.length > 0;
  return {
    chosen,
    rationale: stated.rationale,
    rejected: distinct([...listed, ...prose], [chosen, ...winners.map(({ name }) => name)]),
    warnings: isUnclear
      ? ['It is not clear which listed option was chosen, so none counts as rejected.']
      : [],
  };
}

/** "Decision" outranks headings such as "Proposal" or "Results", which may be about anything. */
function decisionSections(outline: Outline): Section[] {
  const all = withRole(outline, 'decision').slice(0, 60);
  const plainly = all.filter(
    ({ heading }) => !/^(?:proposal|solution|results?|conclusion|proposed \w+)$/i.test(heading),
  );
  return plainly.length > 0 ? plainly : all;
}

/** A record with no heading for its decision states it at the top. */
function opening(outline: Outline): Section {
  const summary = withRole(outline, 'summary').flatMap(({ blocks }) => blocks);
  const isProse = (text: string): boolean =>
    !/^[^:\n]{2,30}:/.test(text) || /^\W*chosen/i.test(text);
  const blocks = [...summary, ...outline.preamble].filter(
    ({ type, text }) => type === 'paragraph' && isProse(text),
  );
  return { heading: '', level: 0, role: 'decision', line: 0, blocks, children: [], parent: null };
}

function ownDecisions(
  { section }: Question,
  next: Question | undefined,
  decisions: Section[],
): Section[] {
  const end = next?.section.line ?? Number.POSITIVE_INFINITY;
  const following = decisions.filter(({ line }) => line > section.line && line < end);
  return following.length > 0 ? following : decisions.filter((one) => isWithin(section, one));
}

function answer(
  question: Question,
  outcome: Outcome,
  title: string,
  isBeforeDecision: boolean,
): Answer {
  const { kind, options } = question;
  const found = kind === 'rejected' ? [] : winnersOf(options, outcome, title);
  // Among "alternatives" the winner is the exception, so a mere likeness does not make one.
  const needed = isBeforeDecision ? 0.4 : 0.75;
  const winners =
    kind === 'alternatives'
      ? found.filter((option) => likenessToChoice(option, outcome, title) >= needed)
      : found;
  const isOpen = outcome.passages.length === 0;
  const othersLost =
    winners.length > 0 || kind === 'rejected' || (kind === 'alternatives' && !isOpen);
  const losers = options.filter(
    (option) => !winners.includes(option) && (othersLost || option.mark !== null),
  );
  return { winners, rejected: losers.map((option) => rejectionOf(option, question, outcome)) };
}

/** The share, from 0 to 1, of an option's words that the title and the decision's opening have. */
function likenessToChoice(
  option: Option,
  { statements, passages }: Outcome,
  title: string,
): number {
  const lead = statements.length > 0 ? statements.map(({ choice }) => choice) : passages;
  const opening = lead.slice(0, 2).flatMap(sentencesOf).slice(0, 3).map(affirmed).join(' ');
  const said = stemsOf(statements.length > 0 ? opening : `${affirmed(title)} ${opening}`);
  const own = [...stemsOf(option.name.replace(/ \(.*/, ''))];
  if (saysItWon(option) || cited(opening, [option]).length > 0) return 1;
  return own.filter((stem) => said.has(stem)).length / own.length;
}

function statedChoice(
  { statements, passages }: Outcome,
  outline: Outline,
): Pick<Choice, 'chosen' | 'rationale'> {
  const [, decided, aim] =
    passages
      .slice(0, 3)
      .map((one) => Y_STATEMENT().exec(one))
      .find(Boolean) ?? [];
  if (decided && aim) return { chosen: decided, rationale: aim };
  const start = passages
    .slice(0, 3)
    .findIndex((passage) => passage.split(' ').length > 2 && !passage.includes(' | '));
  const [first = '', ...rest] = passages.slice(Math.max(start, 0));
  const lead = first.endsWith(':') ? `${first} ${rest.slice(0, 4).join('; ')}` : first;
  const { choice, reason } = statements[0] ?? splitReason(lead);
  const headed = withRole(outline, 'rationale')[0]
    ?.blocks.slice(0, 10)
    .map(({ text }) => plain(text.slice(0, 2000)))
    .join(' ');
  const chosen = statements[0]
    ? optionOf(choice, 0).name
    : choice.slice(0, INSTEAD().exec(choice)?.index);
  const isReason = statements.length > 0 || !SENTENCE_END.test(choice);
  const given = isReason
    ? reason
    : ([reason, ...rest.slice(0, 5)].flatMap(sentencesOf).find((one) => EXPLAINS().test(one)) ??
      '');
  return {
    chosen: excerpt(chosen, 400),
    rationale: excerpt(headed || (NO_REASON.test(given) ? '' : given), 1000),
  };
}

function distinct(rejected: RejectedOption[], chosen: string[]): RejectedOption[] {
  const keyOf = (name: string): string =>
    spelling(name.replaceAll('+', 'p').replace(/(?<=\w)#/g, 's'));
  const seen = new Set(rejected.length > 0 ? chosen.map(keyOf) : []);
  return rejected.filter(
    ({ option }) => option !== '' && !seen.has(keyOf(option)) && seen.add(keyOf(option)),
  );
}
