import { isChange, listNewAndOldPaths } from '../../domain/change.js';
import { findMatchingGlob, requireGlob } from '../glob.js';
import { type AppliedRule, type Directive, type Offence, toNewFileChange } from './directive.js';
import { isWritten } from './forbid-path.js';

export const requireChange: Directive = {
  fields: [],
  readValue: requireGlob,
  listTriggerWords: () => null,
  findUncheckedExtension: null,
  buildWitnesses: (_, path) => [toNewFileChange(path)],
  findOffences: findChangesWithoutCompanion,
};

async function findChangesWithoutCompanion(applied: AppliedRule): Promise<Offence[]> {
  const { rule, files, occasion, alongside } = applied;
  if (occasion === 'edit' || occasion === 'standing') return [];
  const changed = files.filter(({ change }) => change.after === null || isWritten(change));
  const offences: Offence[] = [];
  for (const file of changed.filter(({ isDocument }) => !isDocument)) {
    const path = await findFirstPath(listNewAndOldPaths([file.change]), applied.covers);
    // On a commit this is only a warning, because the companion may change in the next commit.
    if (path) offences.push({ path, line: 1, text: '', ...(occasion === 'commit' && WARNING) });
  }
  if (offences.length === 0) return [];
  const isCompanion = async (path: string): Promise<boolean> =>
    (await findMatchingGlob([rule.value], path)) !== undefined;
  const changedPaths = listNewAndOldPaths(files.map(({ change }) => change).filter(isChange));
  const companion =
    (await findFirstPath(changedPaths, isCompanion)) ??
    (await findFirstPath(alongside(), isCompanion));
  return companion ? [] : offences;
}

const WARNING = { level: 'warn' } as const;

async function findFirstPath(
  paths: string[],
  test: (path: string) => Promise<boolean>,
): Promise<string | undefined> {
  for (const path of paths) if (await test(path)) return path;
  return undefined;
}
