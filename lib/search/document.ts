import { findOptionTerms, type SearchTerms } from '../domain/cards.js';
import type { Content, Status } from '../domain/decision.js';
import { splitCode } from '../prose/fences.js';
import { addPayloads, fieldBit, type IndexedField, packPayload, searchTermKey } from './posting.js';
import { hyphenateStopWordPairs } from './query.js';
import { collectTerms, internTerm, termName } from './term-ids.js';

/**
 * A row holds two numbers: the percentage of its score that a document keeps, then the length of
 * its running text.
 */
export const ROW_WIDTH = 2;

export interface IndexedDocument {
  /**
   * Pairs of term id and payload. The ids are valid only in this process, and `termName` turns an
   * id back into its term.
   */
  terms: Uint32Array;
  row: number[];
}

interface WeightedText {
  field: IndexedField;
  text: string;
  weight: number;
  /** Set for a short passage: its usual length in words, past which each word counts for less. */
  usualLength?: number;
}

const SCORE_PERCENT: Record<Status, number> = {
  accepted: 100,
  proposed: 90,
  rejected: 80,
  deprecated: 70,
  superseded: 70,
};
const OPENING_LENGTH = 400;
/** A one-word search term weighs as much as a title. Each word of a longer term weighs less. */
const SEARCH_TERM_WEIGHT = 7;
/**
 * The first replies in a discussion are about its subject. Later replies drift, and count for less.
 */
const REPLIES = { onSubject: 8, weight: 0.5, laterWeight: 0.1 };

export function indexContent(
  content: Content,
  sourcePath: string | null,
  status: Status,
): IndexedDocument {
  const passages = [...listShortPassages(content, sourcePath), ...listRunningPassages(content)];
  return indexPassages(passages, SCORE_PERCENT[status]);
}

/**
 * Adds the search terms for the decision's subject and for its current rejected options. The
 * document's row does not change.
 */
export function withSearchTerms(
  document: IndexedDocument,
  { rejected }: Content,
  given: SearchTerms,
): IndexedDocument {
  const optionTerms = rejected.flatMap(({ option }) => findOptionTerms(given, option));
  const weights = new Map<number, number>();
  for (const term of [...given.subject, ...optionTerms]) {
    const found: number[] = [];
    const weight = SEARCH_TERM_WEIGHT / Math.sqrt(collectTerms(term, found));
    for (const id of new Set(found)) weights.set(id, Math.max(weights.get(id) ?? 0, weight));
  }
  if (weights.size === 0) return document;
  const pairs = [...weights].flatMap(([id, weight]) => [
    internTerm(searchTermKey(termName(id))),
    packPayload(fieldBit('terms'), weight, 0),
  ]);
  return { ...document, terms: Uint32Array.from([...document.terms, ...pairs]) };
}

/** Indexes a text that is not a decision: a section of a document, or one sentence. */
export function indexText(title: string, text: string): IndexedDocument {
  const heading: WeightedText = { field: 'title', text: title, weight: 4, usualLength: 6 };
  return indexPassages([heading, ...listBodyPassages(text)], SCORE_PERCENT.accepted);
}

/** A closed thread, or a commit with its message. */
export interface Discussion {
  title: string;
  firstPost: string;
  replies: string[];
  /** The percentage of its score that the discussion keeps. */
  standing: number;
}

export function indexDiscussion({
  title,
  firstPost,
  replies,
  standing,
}: Discussion): IndexedDocument {
  const post = listBodyPassages(firstPost);
  const opening = post[0]?.text.slice(0, OPENING_LENGTH) ?? '';
  const passages: WeightedText[] = [
    { field: 'title', text: title, weight: 5, usualLength: 6 },
    { field: 'body', text: opening, weight: 1, usualLength: 40 },
    ...post,
    ...replies.flatMap(listReplyPassages),
  ];
  return indexPassages(passages, standing);
}

function listReplyPassages(reply: string, index: number): WeightedText[] {
  const share = index < REPLIES.onSubject ? REPLIES.weight : REPLIES.laterWeight;
  return listBodyPassages(reply).map((passage) => ({ ...passage, weight: passage.weight * share }));
}

function listShortPassages(content: Content, sourcePath: string | null): WeightedText[] {
  const { title, chosen, rejected, scope, paths, rules, body, rationale } = content;
  const options = rejected.map(({ option }) => option).join('\n');
  const scopeText = [...scope, ...paths, ...rules.map(({ value }) => value)].join('\n');
  return [
    {
      field: 'title',
      text: `${title} ${extractExtraSlugWords(title, sourcePath)}`,
      weight: 7,
      usualLength: 6,
    },
    { field: 'chosen', text: chosen, weight: 2, usualLength: 12 },
    { field: 'rejected', text: options, weight: 1.5, usualLength: 20 },
    { field: 'scope', text: scopeText, weight: 3, usualLength: 12 },
    { field: 'body', text: extractOpening(body || rationale), weight: 1, usualLength: 40 },
  ];
}

// An imported body repeats the other fields, so a field is counted only if the body lacks it.
function listRunningPassages(content: Content): WeightedText[] {
  const { rationale, rejected, constraints, consequences, refs, body } = content;
  const isNotInBody = (text: string): boolean => !body.includes(text.slice(0, 24));
  const reasons = [rationale, ...rejected.map(({ why }) => why)].filter(isNotInBody).join('\n');
  const rest = [...constraints, ...consequences, ...refs].filter(isNotInBody).join('\n');
  return [
    { field: 'rationale', text: reasons, weight: 1 },
    { field: 'body', text: rest, weight: 1 },
    ...listBodyPassages(body),
  ];
}

function listBodyPassages(body: string): WeightedText[] {
  const { prose, code } = splitCode(body.replace(/\bhttps?:\/\/[^\s)>\]]+/g, ' '));
  return [
    { field: 'body', text: prose, weight: 1 },
    { field: 'body', text: code, weight: 0.2 },
  ];
}

/** Returns the words of a file's name that are not in the title. */
function extractExtraSlugWords(title: string, sourcePath: string | null): string {
  if (sourcePath === null) return '';
  const name = sourcePath.slice(sourcePath.lastIndexOf('/') + 1).replace(/^\d+|\.\w+$/g, '');
  const known = title.toLowerCase();
  return name
    .split(/[-_]/)
    .filter((piece) => !known.includes(piece.toLowerCase()))
    .join(' ');
}

/** Returns the first lines of prose, where a record says what problem it is about. */
function extractOpening(body: string): string {
  const lines = body.slice(0, OPENING_LENGTH * 6).split('\n');
  const prose = lines.filter(
    (line) => line.length > 30 && !/^\W{0,4}(#|\w[\w -]{0,20}:)/.test(line),
  );
  return prose.join('\n').slice(0, OPENING_LENGTH);
}

/**
 * Each term's payload in the document being indexed, by term id. All are zero between documents.
 */
let payloads = new Uint32Array(0);

function indexPassages(passages: WeightedText[], scorePercent: number): IndexedDocument {
  const distinct: number[] = [];
  let length = 0;
  for (const passage of passages) length += addPassage(passage, distinct);
  const terms = new Uint32Array(distinct.length * 2);
  for (let index = 0; index < distinct.length; index++) {
    const id = distinct[index] as number;
    terms[index * 2] = id;
    terms[index * 2 + 1] = payloads[id] as number;
    payloads[id] = 0;
  }
  return { terms, row: [scorePercent, Math.ceil(length)] };
}

/** Returns how much the passage adds to the length of the running text. */
function addPassage(
  { field, text, weight, usualLength }: WeightedText,
  distinct: number[],
): number {
  const found: number[] = [];
  const words = collectTerms(text, found);
  if (field === 'title') collectTerms(hyphenateStopWordPairs(text), found);
  const short = usualLength
    ? weight / (0.5 + (0.5 * Math.max(words, usualLength / 2)) / usualLength)
    : 0;
  const running = usualLength ? 0 : weight;
  const once = packPayload(fieldBit(field), short, running);
  for (const id of found) {
    if (id >= payloads.length) payloads = growArray(payloads, id * 2 + 1024);
    const before = payloads[id] as number;
    if (before === 0) distinct.push(id);
    payloads[id] = before === 0 ? once : addPayloads(before, once);
  }
  return words * running;
}

function growArray(numbers: Uint32Array, length: number): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(length);
  larger.set(numbers);
  return larger;
}
