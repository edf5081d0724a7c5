import { wordsOf } from './words.js';

const NEGATION = /^(?:no|not|never|don|cannot)$/i;
// So that Postgres is PostgreSQL.
const TELLING_LETTERS = 6;

/** The stems that say what a phrase is about, and `not` if it denies. */
export function keyTermsOf(text: string): Set<string> {
  const terms = wordsOf(text).flatMap(({ text: word, parts, whole }) => {
    if (NEGATION.test(word)) return 'not';
    if (parts.length === 0) return [];
    return /[\d_.-]/.test(word) ? whole : whole.slice(0, TELLING_LETTERS);
  });
  return new Set(terms);
}

/** The share of `part` that `whole` has: 0 for an empty part. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  let found = 0;
  for (const term of part) if (whole.has(term)) found++;
  return found / Math.max(part.size, 1);
}

export function sameTerms(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size === b.size && shareIn(a, b) === 1;
}
