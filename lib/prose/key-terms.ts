import { splitWords } from './words.js';

const NEGATION = /^(?:no|not|never|don|cannot)$/i;
// Terms are cut to this length so that "Postgres" matches "PostgreSQL".
const KEY_TERM_LENGTH = 6;

/** Returns the stems that say what a phrase is about, and `not` if the phrase has a negation. */
export function extractKeyTerms(text: string): Set<string> {
  const terms = splitWords(text).flatMap(({ text: word, parts, whole }) => {
    if (NEGATION.test(word)) return 'not';
    if (parts.length === 0) return [];
    return /[\d_.-]/.test(word) ? whole : whole.slice(0, KEY_TERM_LENGTH);
  });
  return new Set(terms);
}

/** Returns the share of the terms in `part` that are also in `whole`, or 0 if `part` is empty. */
export function measureShare(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let found = 0;
  for (const term of part) if (whole.has(term)) found++;
  return found / Math.max(part.size, 1);
}

export function hasSameTerms(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size === b.size && measureShare(a, b) === 1;
}
