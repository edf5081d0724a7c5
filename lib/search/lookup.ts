import { stemsOf } from '../prose/words.js';
import { givenKey, lesser } from './posting.js';
import { type QueryWord, WEIGHTS, type WordReading } from './query.js';
import type { TermIndex } from './rank.js';

/** The documents that contain one reading of a word. */
export interface Holders {
  /** Pairs of slot and payload. */
  postings: Uint32Array;
  weight: number;
}

const SHORTEST_PREFIX = 4;
const MOST_COMPLETIONS = 6;

/**
 * Returns the word's own postings first, even if they are empty, then those of its other readings.
 */
export function lookUp(index: TermIndex, word: QueryWord): Holders[] {
  const own = index.postings(word.stem);
  const guesses =
    own.length === 0 ? [...halves(word), ...shortenings(word), ...unprefixed(word)] : [];
  const found: Holders[] = [{ postings: own, weight: WEIGHTS.own }];
  for (const { terms, weight } of word.readings
    .slice(1)
    .concat(completions(index, word), guesses)) {
    const postings = postingsOfAll(index, terms);
    if (postings.length > 0) found.push({ postings, weight });
  }
  return found;
}

/** Returns the documents whose search terms contain the word, or another spelling of it. */
export function lookUpGiven(index: TermIndex, word: QueryWord): Holders[] {
  return word.readings
    .filter(({ loose }) => !loose)
    .map(({ terms, weight }) => ({ postings: postingsOfAll(index, terms.map(givenKey)), weight }))
    .filter(({ postings }) => postings.length > 0);
}

function completions(index: TermIndex, { stem }: QueryWord): WordReading[] {
  if (stem.length < SHORTEST_PREFIX) return [];
  const longer = index.expand(stem, MOST_COMPLETIONS).filter((term) => term !== stem);
  return longer.map((term) => ({ terms: [term], weight: WEIGHTS.prefix }));
}

/** Links stems that the stemmer keeps apart: "deployable" and "deploy", "parser" and "parse". */
function shortenings({ stem }: QueryWord): WordReading[] {
  const lengths = [1, 2, 3].map((cut) => stem.length - cut).filter((n) => n >= SHORTEST_PREFIX);
  return lengths.map((length) => ({ terms: [stem.slice(0, length)], weight: WEIGHTS.prefix }));
}

function unprefixed({ stem }: QueryWord): WordReading[] {
  const root = /^(?:re|un|de|pre|non|sub|mis|auto|multi)(.{4,})/.exec(stem)?.[1];
  return root === undefined ? [] : [{ terms: [root], weight: WEIGHTS.prefix }];
}

/** "changelog" may have been written as "change log". */
function halves({ text }: QueryWord): WordReading[] {
  if (!/^[a-z]{7,20}$/i.test(text)) return [];
  const cuts = Array.from({ length: text.length - 5 }, (_, position) => position + 3);
  return cuts
    .map((cut) => stemsOf(`${text.slice(0, cut)} ${text.slice(cut)}`.toLowerCase()))
    .filter((terms) => terms.length === 2)
    .map((terms) => ({ terms, weight: WEIGHTS.prefix }));
}

function postingsOfAll(index: TermIndex, terms: string[]): Uint32Array {
  let common = index.postings(terms[0] ?? '');
  for (let position = 1; position < terms.length && common.length > 0; position++) {
    common = intersection(common, index.postings(terms[position] as string));
  }
  return common;
}

function intersection(a: Uint32Array, b: Uint32Array): Uint32Array {
  const payloads = new Map<number, number>();
  for (let position = 0; position < a.length; position += 2)
    payloads.set(a[position] as number, a[position + 1] as number);
  const both: number[] = [];
  for (let position = 0; position < b.length; position += 2) {
    const payload = payloads.get(b[position] as number);
    if (payload !== undefined)
      both.push(b[position] as number, lesser(payload, b[position + 1] as number));
  }
  return Uint32Array.from(both);
}
