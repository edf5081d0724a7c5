import { dialectOf, extensionWithoutGrammar, unreadCodeIn } from '../code/dialects.js';
import { literalWords } from '../code/literals.js';
import type { FileVersion } from '../engine/file-version.js';
import { introduced } from '../engine/introduced.js';
import type { Occurrence } from '../engine/occurrences.js';
import { CannotCheck } from '../unchecked.js';
import { rarestWord } from '../words.js';
import type { AppliedRule, Directive } from './directive.js';

export const forbidCode: Directive = {
  fields: ['language', 'inside', 'not_inside'],
  readValue: (given) => given.trim(),
  async readRule(rule) {
    const { checkedCodeRule } = await import('../code/check.js');
    return checkedCodeRule(rule);
  },
  telltales: (value) => rarestWord(literalWords(value)),
  blindTo: extensionWithoutGrammar,
  async witnesses(rule, path) {
    const { codeWitnesses } = await import('../proof/witnesses.js');
    return codeWitnesses(rule, path);
  },
  offences: (applied) => introduced(applied, (file) => forbiddenCode(applied, file)),
};

/**
 * Finds the pattern in a file. Most files lack one of the pattern's words, and so are never parsed.
 */
async function forbiddenCode(applied: AppliedRule, file: FileVersion): Promise<Occurrence[]> {
  const { rule, files, skip } = applied;
  const dialect = dialectOf(file.path, file.text);
  const unread = unreadCodeIn(file.path, rule.language);
  const isInLanguage = dialect && (!rule.language || dialect.languages.includes(rule.language));
  if (!isInLanguage && !unread) return [];
  if (!file.holdsAll([rule.value, rule.inside ?? ''].flatMap(literalWords))) return [];
  if (!dialect)
    throw new CannotCheck('language', `code patterns cannot be matched in ${unread} files`);
  const { matchesIn } = await import('../code/matches.js');
  const { occurrences, doubt } = await matchesIn(file, rule, dialect);
  // The matches that were found still count. But a syntax error in an old version is thrown, so
  // that a match which it hid does not look new.
  if (doubt && files.some(({ after }) => after === file))
    skip({ path: file.path, cause: doubt.cause, why: doubt.message });
  else if (doubt?.cause === 'syntax') throw doubt;
  return occurrences;
}
