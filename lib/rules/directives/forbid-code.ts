import {
  detectDialect,
  findExtensionWithoutGrammar,
  findUnreadCodeExtension,
} from '../code/dialects.js';
import { listLiteralWords } from '../code/literals.js';
import type { FileVersion } from '../engine/file-version.js';
import { findIntroduced } from '../engine/introduced.js';
import type { Occurrence } from '../engine/occurrences.js';
import { CannotCheck } from '../unchecked.js';
import { pickRarestWord } from '../words.js';
import type { AppliedRule, Directive } from './directive.js';

export const forbidCode: Directive = {
  fields: ['language', 'inside', 'not_inside'],
  readValue: (given) => given.trim(),
  async readRule(rule) {
    const { validateCodeRule } = await import('../code/check.js');
    return validateCodeRule(rule);
  },
  listTriggerWords: (value) => pickRarestWord(listLiteralWords(value)),
  findUncheckedExtension: findExtensionWithoutGrammar,
  async buildWitnesses(rule, path) {
    const { buildCodeWitnesses } = await import('../proof/witnesses.js');
    return buildCodeWitnesses(rule, path);
  },
  findOffences: (applied) => findIntroduced(applied, (file) => findForbiddenCode(applied, file)),
};

/**
 * Finds the pattern in a file. Most files lack one of the pattern's words, and so are never parsed.
 */
async function findForbiddenCode(applied: AppliedRule, file: FileVersion): Promise<Occurrence[]> {
  const { rule, files, skip } = applied;
  const dialect = detectDialect(file.path, file.text);
  const unread = findUnreadCodeExtension(file.path, rule.language);
  const isInLanguage = dialect && (!rule.language || dialect.languages.includes(rule.language));
  if (!isInLanguage && !unread) return [];
  if (!file.hasAllWords([rule.value, rule.inside ?? ''].flatMap(listLiteralWords))) return [];
  if (!dialect)
    throw new CannotCheck('language', `code patterns cannot be matched in ${unread} files`);
  const { findCodeMatches } = await import('../code/matches.js');
  const { occurrences, doubt } = await findCodeMatches(file, rule, dialect);
  // The matches that were found still count. But a syntax error in an old version is thrown, so
  // that a match which it hid does not look new.
  if (doubt && files.some(({ after }) => after === file))
    skip({ path: file.path, cause: doubt.cause, why: doubt.message });
  else if (doubt?.cause === 'syntax') throw doubt;
  return occurrences;
}
