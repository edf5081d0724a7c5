import { isChange } from '../../domain/change.js';
import { matchingGlob, requireGlob } from '../glob.js';
import {
  type AppliedRule,
  type ChangedFile,
  type Directive,
  newFile,
  type Offence,
} from './directive.js';
import { isWritten } from './forbid-path.js';

export const requireChange: Directive = {
  fields: [],
  readValue: requireGlob,
  telltales: () => null,
  blindTo: null,
  witnesses: (_, path) => [newFile(path)],
  offences: unaccompanied,
};

async function unaccompanied(applied: AppliedRule): Promise<Offence[]> {
  const { rule, files, occasion, alongside } = applied;
  if (occasion === 'edit' || occasion === 'standing') return [];
  const changed = files.filter(({ change }) => change.after === null || isWritten(change));
  const offences: Offence[] = [];
  for (const file of changed.filter(({ isDocument }) => !isDocument)) {
    const path = await firstWhere(pathsOf(file), applied.covers);
    // On a commit this is only a warning, because the companion may change in the next commit.
    if (path) offences.push({ path, line: 1, text: '', ...(occasion === 'commit' && WARNING) });
  }
  if (offences.length === 0) return [];
  const isCompanion = async (path: string): Promise<boolean> =>
    (await matchingGlob([rule.value], path)) !== undefined;
  const changedPaths = files.filter(({ change }) => isChange(change)).flatMap(pathsOf);
  const companion =
    (await firstWhere(changedPaths, isCompanion)) ?? (await firstWhere(alongside(), isCompanion));
  return companion ? [] : offences;
}

const WARNING = { level: 'warn' } as const;

function pathsOf({ change: { path, from } }: ChangedFile): string[] {
  return from === undefined ? [path] : [path, from];
}

async function firstWhere(
  paths: string[],
  test: (path: string) => Promise<boolean>,
): Promise<string | undefined> {
  for (const path of paths) if (await test(path)) return path;
  return undefined;
}
