import { lookUp, lookUpSearchTerms, type WeightedPostings } from './lookup.js';
import { findPayload, type IndexedField, listPayloadFields } from './posting.js';
import { parseQuery } from './query.js';
import { Scores } from './scores.js';

export interface TermIndex {
  /** The number of live documents. */
  size: number;
  /** Each slot has ROW_WIDTH numbers. They are all zero for a dead document. */
  rows: Uint32Array;
  /** Returns pairs of slot and payload, for live documents only. */
  postings(term: string): Uint32Array;
  /** Returns up to `limit` terms that start with `prefix`. */
  expand(prefix: string, limit: number): string[];
}

export interface SearchHit {
  slot: number;
  score: number;
  /** The words of the query that the document contains, in some form. */
  matched: string[];
  /** The fields that contain those words. */
  fields: IndexedField[];
  /**
   * The score as a share of a sure match's score. Unlike the score, this is comparable between
   * queries.
   */
  certainty: number;
  /** True if the match is doubtful. */
  weak: boolean;
}

export interface RankOptions {
  limit: number;
  /** Rank by the documents' own text, as if nobody had given them search terms. */
  textOnly?: boolean;
  /**
   * Limits the result to some slots. It is called only for slots that score high enough to be
   * listed.
   */
  admits?: (slot: number) => boolean;
}

interface FoundWord {
  text: string;
  inText: WeightedPostings[];
  inTerms: WeightedPostings[];
  worth: number;
}

/** A hit is weak if it scores under this share of a sure match's score. */
const WEAK_THRESHOLD = 0.45;
/**
 * If only one query word matches a document's search terms, that match counts towards certainty
 * only when the document contains this share of the query.
 */
const MIN_COVERAGE = 0.5;

/** Returns the best documents for `query`, best first. */
export function rank(index: TermIndex, query: string, options: RankOptions): SearchHit[] {
  if (index.size === 0) return [];
  const scores = new Scores(index.rows, index.size);
  const words = parseQuery(query).map((word): FoundWord => {
    const inText = lookUp(index, word);
    const inTerms = options.textOnly ? [] : lookUpSearchTerms(index, word);
    return {
      text: word.text,
      inText,
      inTerms,
      worth: scores.addWord(inText, inTerms, word.emphasis),
    };
  });
  return findBestSlots(scores.totals, options).map((slot) => buildHit(slot, words, scores));
}

// This makes one pass with a short sorted list, since sorting 10,000 scores would take longer than
// computing them.
function findBestSlots(totals: Float32Array, { limit, admits }: RankOptions): number[] {
  const best: number[] = [];
  let minScore = 0;
  for (let slot = 0; slot < totals.length; slot++) {
    const score = totals[slot] as number;
    if (score <= minScore || (admits && !admits(slot))) continue;
    const place = best.findLastIndex((other) => (totals[other] as number) >= score) + 1;
    best.splice(place, 0, slot);
    if (best.length > limit) best.pop();
    if (best.length === limit) minScore = totals[best.at(-1) ?? slot] as number;
  }
  return best;
}

function buildHit(slot: number, words: FoundWord[], scores: Scores): SearchHit {
  const matches = words
    .map(({ text, inText, inTerms, worth }) => ({
      text,
      worth,
      payload: findSlotPayload(inText, slot) | findSlotPayload(inTerms, slot),
    }))
    .filter(({ payload }) => payload !== 0);
  const score = scores.totals[slot] as number;
  // Each record has a dozen search terms, so a single query word may match a term by chance.
  const isCorroborated =
    sumWorth(matches) >= MIN_COVERAGE * sumWorth(words) ||
    words.filter(({ inTerms }) => findSlotPayload(inTerms, slot) !== 0).length > 1;
  const sureScore = isCorroborated ? score : score - (scores.fromTerms[slot] as number);
  return {
    slot,
    score: Math.round(score * 1000) / 1000,
    matched: [...new Set(matches.map(({ text }) => text))],
    fields: listPayloadFields(matches.reduce((bits, { payload }) => bits | payload, 0)),
    certainty: sureScore / scores.sureMatchScore,
    weak: sureScore < WEAK_THRESHOLD * scores.sureMatchScore,
  };
}

function sumWorth(words: { worth: number }[]): number {
  return words.reduce((sum, { worth }) => sum + worth, 0);
}

function findSlotPayload(readings: WeightedPostings[], slot: number): number {
  for (const { postings } of readings) {
    const payload = findPayload(postings, slot);
    if (payload !== 0) return payload;
  }
  return 0;
}
