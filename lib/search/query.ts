import { isCommon } from '../prose/common-words.js';
import { splitWords } from '../prose/words.js';
import { findThesaurusEntries } from './vocabulary/thesaurus.js';

/** One form in which a document can contain a word of the query. */
export interface WordReading {
  /** The document must contain all of these terms. */
  terms: string[];
  weight: number;
  /** True for a synonym, false for another spelling. */
  loose?: boolean;
}

export interface QueryWord {
  /** The word as the user wrote it. */
  text: string;
  stem: string;
  /** The emphasis is below 1 for a common word. */
  emphasis: number;
  /** The word itself comes first. */
  readings: WordReading[];
}

export const WEIGHTS = { own: 1, respelt: 0.9, prefix: 0.5, synonym: 0.5 } as const;

const COMMON_EMPHASIS = 0.4;
const MAX_WORDS = 48;
const MAX_QUERY_LENGTH = 8192;

/** Returns the distinct words of a query, each with its other spellings and its synonyms. */
export function parseQuery(query: string): QueryWord[] {
  const text = query.slice(0, MAX_QUERY_LENGTH);
  const ordinary = splitQuery(text);
  const words = (ordinary.length > 0 ? ordinary : splitQuery(hyphenateStopWordPairs(text))).slice(
    0,
    MAX_WORDS * 4,
  );
  const stems = words.map(({ stem }) => stem);
  for (const index of words.keys()) {
    addCompound(words.slice(index, index + 2));
    for (const { phrase, others, same } of findThesaurusEntries(stems, index)) {
      const weight = same ? WEIGHTS.respelt : WEIGHTS.synonym;
      for (const terms of others)
        addReading(words.slice(index, index + phrase.length), terms, weight);
    }
  }
  return words.filter(({ stem }, index) => stems.indexOf(stem) === index).slice(0, MAX_WORDS);
}

/**
 * A title such as "While let" has only stop words. So each pair of adjacent stop words in a title
 * is indexed as if it were hyphenated, and a query that has only stop words is read the same way.
 */
export function hyphenateStopWordPairs(text: string): string {
  const stopWords = splitWords(text).map(({ text, terms }) => (terms.length === 0 ? text : ''));
  return stopWords
    .flatMap((word, index) =>
      word && stopWords[index + 1] ? `${word}-${stopWords[index + 1]}` : [],
    )
    .join(' ');
}

function splitQuery(query: string): QueryWord[] {
  return splitWords(query).flatMap(({ text, parts, whole, terms }) => {
    if (parts.length === 0) return terms.map((stem) => toQueryWord(text, stem));
    const words = parts.map((stem) => toQueryWord(text, stem));
    if (whole !== parts[0] && terms.includes(whole)) addReading(words, [whole], WEIGHTS.own);
    for (const { others, same } of parts.length > 1 ? findThesaurusEntries([whole], 0) : []) {
      for (const other of others)
        addReading(words, other, same ? WEIGHTS.respelt : WEIGHTS.synonym);
    }
    return words;
  });
}

function toQueryWord(text: string, stem: string): QueryWord {
  const emphasis = isCommon(stem) ? COMMON_EMPHASIS : 1;
  return { text, stem, emphasis, readings: [{ terms: [stem], weight: WEIGHTS.own }] };
}

/** "change log" may have been written as "changelog". */
function addCompound(pair: QueryWord[]): void {
  const [first, second] = pair;
  if (!first || !second || first.text === second.text) return;
  const [joined] = splitWords(`${first.text}${second.text}`.toLowerCase());
  if (joined) addReading(pair, [joined.whole], WEIGHTS.respelt);
}

// A term that stands for several words is worth more than one of those words, and less than all.
function addReading(words: QueryWord[], terms: string[], weight: number): void {
  const share = weight / Math.sqrt(words.length);
  const loose = weight <= WEIGHTS.synonym;
  for (const { readings } of words) readings.push({ terms, weight: share, loose });
}
