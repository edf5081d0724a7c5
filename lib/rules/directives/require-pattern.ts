import { UserError } from '../../domain/errors.js';
import type { Rule } from '../../domain/rule.js';
import type { FileVersion } from '../engine/file-version.js';
import { createEarlierVersionFinder } from '../engine/lineage.js';
import { CannotCheck } from '../unchecked.js';
import type { AppliedRule, ChangedFile, Directive, Offence, Witnesses } from './directive.js';
import { findPattern, forbidPattern } from './forbid-pattern.js';

export const requirePattern: Directive = {
  fields: ['in: code'],
  readValue: forbidPattern.readValue,
  listTriggerWords: () => null,
  findUncheckedExtension: null,
  buildWitnesses: buildFileWithoutMatch,
  findOffences: findFilesWithoutMatch,
};

async function buildFileWithoutMatch({ value }: Rule, path: string): Promise<Witnesses> {
  for (const after of ['x', '-', '0 é\n', ' ', '']) {
    if ((await findPattern(value, after, 1)).length === 0) return [{ path, before: null, after }];
  }
  throw new UserError('bad-rule', 'every file matches it, even an empty one', {
    hint: 'Make some part of it compulsory.',
  });
}

async function findFilesWithoutMatch(applied: AppliedRule): Promise<Offence[]> {
  const { rule, files, covers, skip } = applied;
  const findEarlier = createEarlierVersionFinder(applied);
  const hasMatch = async (file: FileVersion | null): Promise<boolean> => {
    const matches = async (text = ''): Promise<boolean> =>
      (await findPattern(rule.value, text, 1)).length > 0;
    return (await matches(file?.text)) && (rule.in !== 'code' || matches(await file?.code()));
  };
  const offences: Offence[] = [];
  for (const file of files.filter((changed) => shouldCheckFile(changed, applied))) {
    const { path } = file.change;
    try {
      if (!(await covers(path)) || (await hasMatch(file.after))) continue;
      const matchedBefore = await Promise.all((await findEarlier(file)).map(hasMatch));
      if (matchedBefore.includes(false)) continue;
      const text = matchedBefore.length > 0 ? '(its last match is gone)' : '(it has no match)';
      offences.push({ path, line: 1, text });
    } catch (error) {
      if (!(error instanceof CannotCheck)) throw error;
      skip({ path, cause: error.cause, why: error.message });
    }
  }
  return offences;
}

/**
 * An agent may create an empty file, or part of a file, and write the rest next, so such edits are
 * not checked.
 */
function shouldCheckFile({ change, isDocument }: ChangedFile, { occasion }: AppliedRule): boolean {
  const { before, after, opaque, partial } = change;
  if (isDocument || after === null || opaque || partial) return false;
  return occasion !== 'edit' || before !== null || after.trim() !== '';
}
