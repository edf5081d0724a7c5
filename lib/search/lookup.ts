import { extractStems } from '../prose/words.js';
import { intersectPayloads, searchTermKey } from './posting.js';
import { type QueryWord, WEIGHTS, type WordReading } from './query.js';
import type { TermIndex } from './rank.js';

/** The documents that contain one reading of a word. */
export interface WeightedPostings {
  /** Pairs of slot and payload. */
  postings: Uint32Array;
  weight: number;
}

const MIN_PREFIX_LENGTH = 4;
const MAX_COMPLETIONS = 6;

/**
 * Returns the word's own postings first, even if they are empty, then those of its other readings.
 */
export function lookUp(index: TermIndex, word: QueryWord): WeightedPostings[] {
  const own = index.postings(word.stem);
  const guesses =
    own.length === 0
      ? [...listCompoundSplits(word), ...listShorterStems(word), ...stripPrefix(word)]
      : [];
  const found: WeightedPostings[] = [{ postings: own, weight: WEIGHTS.own }];
  for (const { terms, weight } of word.readings
    .slice(1)
    .concat(listCompletions(index, word), guesses)) {
    const postings = findCommonPostings(index, terms);
    if (postings.length > 0) found.push({ postings, weight });
  }
  return found;
}

/** Returns the documents whose search terms contain the word, or another spelling of it. */
export function lookUpSearchTerms(index: TermIndex, word: QueryWord): WeightedPostings[] {
  return word.readings
    .filter(({ loose }) => !loose)
    .map(({ terms, weight }) => ({
      postings: findCommonPostings(index, terms.map(searchTermKey)),
      weight,
    }))
    .filter(({ postings }) => postings.length > 0);
}

function listCompletions(index: TermIndex, { stem }: QueryWord): WordReading[] {
  if (stem.length < MIN_PREFIX_LENGTH) return [];
  const longer = index.expand(stem, MAX_COMPLETIONS).filter((term) => term !== stem);
  return longer.map((term) => ({ terms: [term], weight: WEIGHTS.prefix }));
}

/** Links stems that the stemmer keeps apart: "deployable" and "deploy", "parser" and "parse". */
function listShorterStems({ stem }: QueryWord): WordReading[] {
  const lengths = [1, 2, 3].map((cut) => stem.length - cut).filter((n) => n >= MIN_PREFIX_LENGTH);
  return lengths.map((length) => ({ terms: [stem.slice(0, length)], weight: WEIGHTS.prefix }));
}

function stripPrefix({ stem }: QueryWord): WordReading[] {
  const root = /^(?:re|un|de|pre|non|sub|mis|auto|multi)(.{4,})/.exec(stem)?.[1];
  return root === undefined ? [] : [{ terms: [root], weight: WEIGHTS.prefix }];
}

/** "changelog" may have been written as "change log". */
function listCompoundSplits({ text }: QueryWord): WordReading[] {
  if (!/^[a-z]{7,20}$/i.test(text)) return [];
  const cuts = Array.from({ length: text.length - 5 }, (_, position) => position + 3);
  return cuts
    .map((cut) => extractStems(`${text.slice(0, cut)} ${text.slice(cut)}`.toLowerCase()))
    .filter((terms) => terms.length === 2)
    .map((terms) => ({ terms, weight: WEIGHTS.prefix }));
}

function findCommonPostings(index: TermIndex, terms: string[]): Uint32Array {
  let common = index.postings(terms[0] ?? '');
  for (let position = 1; position < terms.length && common.length > 0; position++) {
    common = intersectPostings(common, index.postings(terms[position] as string));
  }
  return common;
}

function intersectPostings(a: Uint32Array, b: Uint32Array): Uint32Array {
  const payloads = new Map<number, number>();
  for (let position = 0; position < a.length; position += 2)
    payloads.set(a[position] as number, a[position + 1] as number);
  const both: number[] = [];
  for (let position = 0; position < b.length; position += 2) {
    const payload = payloads.get(b[position] as number);
    if (payload !== undefined)
      both.push(b[position] as number, intersectPayloads(payload, b[position + 1] as number));
  }
  return Uint32Array.from(both);
}
