import { splitKeyWords } from '../words.js';

/** `$NAME` stands for one node, and `$$$` or `$$$NAME` for any number. */
export const METAVARIABLE = /\$\$\$(?:[A-Z_][A-Z_\d]*)?(?!\w)|\$\$?[A-Z_][A-Z_\d]*(?!\w)/g;

/**
 * Returns the words that every match of a code pattern contains. The pattern's comments need not be
 * matched, so they are left out.
 */
export function listLiteralWords(pattern: string): string[] {
  return splitKeyWords(
    pattern.replace(METAVARIABLE, ' ').replace(/\/\*[\s\S]*|(?:\/\/|# ).*/g, ' '),
  );
}
