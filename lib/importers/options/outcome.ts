import type { Block } from '../../prose/blocks.js';
import { toPlainText } from '../../prose/inline.js';
import { splitSentences } from '../../prose/sentences.js';
import { listSubtree, type Section } from '../outline.js';
import { isPlaceholder } from '../placeholder.js';
import { definePhrase } from '../vocabulary/phrase.js';
import { hasLabel } from './option.js';

/** A choice and its reason, each in the document's words. */
export interface Statement {
  choice: string;
  reason: string;
}

/** The part of a document that states its decision, as plain text. */
export interface Outcome {
  /** Lines such as `Chosen option: "X", because Y`. */
  statements: Statement[];
  /** The paragraphs and items, in order. Empty if nothing has been decided yet. */
  passages: string[];
}

const CHOSEN_LABEL = definePhrase(
  '^(?:<decision>: )?(?:<chosenLabel>(?: ?[:–—-]| |$)|(?:chosen|decided)(?: ?[:–—-]|$)) ?',
);
const BECAUSE = definePhrase('[,;]? ?<because>[:,]? ?');
const UNDECIDED = definePhrase('^\\W{0,3}(?:<undecided>|$)');
const DECIDES = definePhrase('<chose>|\\b(?:will|shall|must)\\b');
const MAX_PASSAGES = 200;
const OPENING_SENTENCES = 3;
const SHORT_SENTENCE_WORDS = 8;

/**
 * `excluded` holds the sections and lines that only describe an option, and do not say that it won.
 */
export function readOutcome(sections: Section[], excluded: Set<Section | number>): Outcome {
  const isExcluded = (section: Section): boolean =>
    (section.role !== null && section.role !== 'decision') || excluded.has(section);
  const parts = new Set(sections.flatMap((section) => listSubtree(section, isExcluded)));
  const texts = [...parts]
    .flatMap((part) => listSectionTexts(part, excluded))
    .slice(0, MAX_PASSAGES);
  const passages = joinClauses(
    texts.map((text) => toPlainText(text.slice(0, 4000))).filter(Boolean),
  );
  const statements = passages.flatMap((passage, index) =>
    parseStatements(passage, passages.slice(index + 1, index + 6)),
  );
  const choices =
    statements.length > 0 ? statements.map(({ choice }) => choice) : passages.slice(0, 1);
  return choices.every(isUndecided) ? { statements: [], passages: [] } : { statements, passages };
}

function listSectionTexts(
  { heading, role, blocks }: Section,
  excluded: Set<Section | number>,
): string[] {
  const prose = blocks.filter(({ type, line }) => type !== 'row' && !excluded.has(line));
  const texts = prose.slice(0, MAX_PASSAGES).map((block, index) => {
    const hasNoContinuation =
      !isDirectlyAbove(block, prose[index + 1]) && !CHOSEN_LABEL().test(toPlainText(block.text));
    // A trailing colon here introduced code or a table. An ellipsis keeps the next paragraph out of
    // the quote.
    return hasNoContinuation ? block.text.replace(/:(\**)$/, '$1 …') : block.text;
  });
  return [extractHeadingStatement(heading, role), ...texts];
}

function isDirectlyAbove({ line, text }: Block, next: Block | undefined): boolean {
  return next !== undefined && next.line <= line + text.split('\n').length + 1;
}

/** Returns what a heading says beyond its role, such as "use cents" in "Decision: use cents". */
function extractHeadingStatement(heading: string, role: Section['role']): string {
  if (role !== null) return /[:–—-] (.*)/.exec(heading)?.[1] ?? '';
  const isStatement =
    CHOSEN_LABEL().test(heading) || hasLabel(heading) || heading.split(' ').length > 3;
  return isStatement ? heading.replace(/^[\d.]+ (?=\w)/, '') : '';
}

/** True for a sentence that settles something, rather than leading up to the decision. */
export function isDecidingSentence(sentence: string): boolean {
  return DECIDES().test(sentence);
}

/** Joins a Y-statement that is written with one clause on each line into a single sentence. */
function joinClauses(passages: string[]): string[] {
  if (!/^in the context of/i.test(passages[0] ?? '')) return passages;
  const count = passages.slice(0, 8).findIndex((passage) => passage.endsWith('.')) + 1 || 8;
  return [passages.slice(0, count).join(' '), ...passages.slice(count)];
}

function isUndecided(choice: string): boolean {
  return UNDECIDED().test(choice) || isPlaceholder(choice.replace(/^["“']|["”'.,]{1,3}$/g, ''));
}

function parseStatements(passage: string, following: string[]): Statement[] {
  const label = CHOSEN_LABEL().exec(passage);
  if (!label) return [];
  const text = passage.slice(label[0].length);
  if (text !== '') {
    const statement = splitReason(text);
    const isCutOff = statement.reason === '' && statement.choice !== text;
    return [isCutOff ? { ...statement, reason: following.join(' ') } : statement];
  }
  const isPlural = /s\W*$/.test(label[0]);
  return (isPlural ? following : [following[0] ?? '']).map(splitReason);
}

/** Splits at the first "because" outside quotes, or else after the first sentence. */
export function splitReason(text: string): Statement {
  const quoted = /^(["“'])(.{1,400}?)["”'](?=,? because|[,.]?$|\. )/.exec(text);
  const from = quoted?.[0].length ?? 0;
  const [sentence = ''] = splitSentences(text.slice(from));
  const because = BECAUSE().exec(sentence);
  const isInside = because !== null && from + because.index > 0;
  const end = from + (isInside ? because.index : sentence.length);
  return {
    choice: text.slice(0, end),
    reason: text.slice(end + (isInside ? because[0].length : 0)).trim(),
  };
}

/**
 * Returns the first sentence of a decision, as written. If that sentence only leads up to the
 * choice, what follows is quoted too, so that it is not mistaken for the choice.
 */
export function readOpeningStatement({ passages: [first = '', ...rest] }: Outcome): Statement {
  const sentences = splitSentences(first).slice(0, OPENING_SENTENCES);
  const deciding = sentences.findIndex(isDecidingSentence);
  const isShort = (sentences[0] ?? '').split(' ').length < SHORT_SENTENCE_WORDS;
  const leadIn = sentences.slice(
    0,
    deciding >= 0 ? deciding : Number(isShort && sentences.length > 1),
  );
  const last = sentences[leadIn.length] ?? '';
  const { choice, reason } = splitReason(
    last.endsWith(':') ? `${last} ${rest.slice(0, 4).join('; ')}` : last,
  );
  const endsInBecause = !/[.!?。]$/.test(choice);
  return { choice: [...leadIn, choice].join(' '), reason: endsInBecause ? reason : '' };
}
