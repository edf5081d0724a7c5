import { normalizeText } from '../../prose/words.js';
import { ENGLISH } from './english.js';
import { FRENCH } from './french.js';
import { GERMAN } from './german.js';
import type { Language } from './language.js';
import { CHINESE, DUTCH, ITALIAN, JAPANESE, PORTUGUESE } from './other-languages.js';
import { SPANISH } from './spanish.js';

type Sequence = 'months' | 'ordinals';
export type Term = Exclude<keyof Language, Sequence>;

// A team may write English headings over French prose, so all languages are tried at once.
const LANGUAGES = [ENGLISH, FRENCH, GERMAN, SPANISH, PORTUGUESE, ITALIAN, DUTCH, JAPANESE, CHINESE];

// These replace `\b`, which treats an accented letter as the end of a word.
const LETTER = '[\\wÀ-ÿ]';
const WORD_START = `(?<!${LETTER})`;
const WORD_END = `(?:(?!${LETTER})|(?<=['’]))`;

/**
 * Returns a getter for a case-insensitive regular expression, which is compiled on first use.
 * `<term>` in the template matches that term in any language, as whole words.
 */
export function definePhrase(template: string, flags = ''): () => RegExp {
  let compiled: RegExp | undefined;
  return () => {
    compiled ??= new RegExp(
      template.replace(/<([a-zA-Z]+)>/g, (_, term) => buildTermPattern(term)),
      `i${flags}`,
    );
    return compiled;
  };
}

function buildTermPattern(term: Term): string {
  const sources = LANGUAGES.flatMap((language) => language[term] ?? []);
  return `(?:${WORD_START}(?:${sources.join('|')})${WORD_END})`;
}

/** Returns the position, from 1, of a month's name or an ordinal. Returns 0 for any other word. */
export function findPosition(sequence: Sequence, word: string): number {
  const places = LANGUAGES.map((language) =>
    (language[sequence] ?? []).findIndex((start) =>
      normalizeText(word).startsWith(normalizeText(start)),
    ),
  );
  return (places.find((place) => place >= 0) ?? -1) + 1;
}
