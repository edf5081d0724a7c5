import { type Word, wordsOf } from './words.js';

/** One way in which a document can hold a word of the query. */
export interface Reading {
  /** All of them must be there. */
  terms: string[];
  weight: number;
}

export interface QueryWord {
  /** As the user wrote it. */
  text: string;
  stem: string;
  readings: Reading[];
}

const MOST_WORDS = 48;
const LONGEST_QUERY = 8192;

export function parseQuery(query: string): QueryWord[] {
  const words = wordsOf(query.slice(0, LONGEST_QUERY)).flatMap(queryWords);
  return [...new Map(words.map((word) => [word.stem, word])).values()].slice(0, MOST_WORDS);
}

function queryWords({ text, parts, whole }: Word): QueryWord[] {
  const joined = parts.length > 1 ? [{ terms: [whole], weight: 0.8 }] : [];
  return parts.map((stem) => ({ text, stem, readings: [{ terms: [stem], weight: 1 }, ...joined] }));
}
