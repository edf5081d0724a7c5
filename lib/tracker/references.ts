import { escapeRegex } from '../prose/text.js';

const SHORT_REFERENCE = /(?<![\w&/-])([#!])(\d{1,9})\b/g;

/**
 * Returns the distinct refs of the threads that a text names, as `#12`, `!12`, `owner/name#12` or a
 * link. The longer forms count only if they name `repository`.
 */
export function findReferences(text: string, repository: string | null): string[] {
  const shortened = repository === null ? text : shortenReferences(text, repository);
  const refs = [...shortened.matchAll(SHORT_REFERENCE)].map(
    ([, mark, digits]) => `${mark}${Number(digits)}`,
  );
  return [...new Set(refs)];
}

function shortenReferences(text: string, repository: string): string {
  const name = escapeRegex(repository);
  return text
    .replace(new RegExp(`\\b${name}/(?:-/)?merge_requests/(?=\\d)`, 'gi'), ' !')
    .replace(new RegExp(`\\b${name}/(?:-/)?(?:issues|pulls?)/(?=\\d)`, 'gi'), ' #')
    .replace(new RegExp(`\\b${name}(?=[#!]\\d)`, 'gi'), ' ');
}
