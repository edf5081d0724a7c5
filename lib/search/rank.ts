import { type Holders, lookUp, lookUpGiven } from './lookup.js';
import { fieldsIn, type IndexedField, payloadFor } from './posting.js';
import { parseQuery } from './query.js';
import { Scores } from './scores.js';

export interface TermIndex {
  /** The number of live documents. */
  size: number;
  /** ROW_WIDTH numbers a slot. The slot of a dead document is all zero. */
  rows: Uint32Array;
  /** Pairs of slot and payload, for live documents only. */
  postings(term: string): Uint32Array;
  /** Up to `limit` terms that start with `prefix`. */
  expand(prefix: string, limit: number): string[];
}

export interface SearchHit {
  slot: number;
  score: number;
  /** The words of the query that the document holds, in some form. */
  matched: string[];
  /** Where it holds them. */
  fields: IndexedField[];
  /** Its score as a share of that of a sure match, which is comparable between queries. */
  certainty: number;
  /** True where the match is doubtful. */
  weak: boolean;
}

export interface RankOptions {
  limit: number;
  /** Rank by the documents' own text, as if nobody had given them search terms. */
  textOnly?: boolean;
  /** Narrows the answer to some slots. It is asked only about those that would make the list. */
  admits?: (slot: number) => boolean;
}

interface FoundWord {
  text: string;
  own: Holders[];
  given: Holders[];
  worth: number;
}

/** The share of a sure match's score under which a hit is weak. */
const FIRM = 0.45;
/** The share of a query that a document holds, for a lone match with its search terms to be sure. */
const COVERED = 0.5;

/** The best documents for `query`, best first. */
export function rank(index: TermIndex, query: string, options: RankOptions): SearchHit[] {
  if (index.size === 0) return [];
  const scores = new Scores(index.rows, index.size);
  const words = parseQuery(query).map((word): FoundWord => {
    const [own, given] = [lookUp(index, word), options.textOnly ? [] : lookUpGiven(index, word)];
    return { text: word.text, own, given, worth: scores.addWord(own, given, word.emphasis) };
  });
  return bestSlots(scores.totals, options).map((slot) => hitOf(slot, words, scores));
}

// One pass with a short sorted list: sorting 10,000 scores would take longer than making them.
function bestSlots(totals: Float32Array, { limit, admits }: RankOptions): number[] {
  const best: number[] = [];
  let floor = 0;
  for (let slot = 0; slot < totals.length; slot++) {
    const score = totals[slot] as number;
    if (score <= floor || (admits && !admits(slot))) continue;
    const place = best.findLastIndex((other) => (totals[other] as number) >= score) + 1;
    best.splice(place, 0, slot);
    if (best.length > limit) best.pop();
    if (best.length === limit) floor = totals[best.at(-1) ?? slot] as number;
  }
  return best;
}

function hitOf(slot: number, words: FoundWord[], scores: Scores): SearchHit {
  const held = words
    .map(({ text, own, given, worth }) => ({
      text,
      worth,
      payload: payloadIn(own, slot) | payloadIn(given, slot),
    }))
    .filter(({ payload }) => payload !== 0);
  const score = scores.totals[slot] as number;
  // Each record has a dozen terms, so one word of a query meets some record's by chance.
  const isBorneOut =
    worthOf(held) >= COVERED * worthOf(words) ||
    words.filter(({ given }) => payloadIn(given, slot) !== 0).length > 1;
  const sure = isBorneOut ? score : score - (scores.fromTerms[slot] as number);
  return {
    slot,
    score: Math.round(score * 1000) / 1000,
    matched: [...new Set(held.map(({ text }) => text))],
    fields: fieldsIn(held.reduce((bits, { payload }) => bits | payload, 0)),
    certainty: sure / scores.yardstick,
    weak: sure < FIRM * scores.yardstick,
  };
}

function worthOf(words: { worth: number }[]): number {
  return words.reduce((sum, { worth }) => sum + worth, 0);
}

function payloadIn(readings: Holders[], slot: number): number {
  for (const { postings } of readings) {
    const payload = payloadFor(postings, slot);
    if (payload !== 0) return payload;
  }
  return 0;
}
