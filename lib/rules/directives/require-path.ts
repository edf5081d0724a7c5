import { requireGlob } from '../glob.js';
import type { AppliedRule, Directive, Offence } from './directive.js';

export const requirePath: Directive = {
  fields: [],
  readValue: requireGlob,
  telltales: () => null,
  blindTo: null,
  witnesses: (_, path) => [{ path, before: '', after: null }],
  offences: lastRemoved,
};

async function lastRemoved({ rule, files, tree, whole, covers }: AppliedRule): Promise<Offence[]> {
  const gone = files.flatMap(
    ({ change }) => (change.after === null ? change.path : change.from) ?? [],
  );
  const findFirstCovered = async (paths: string[]): Promise<string | undefined> => {
    for (const path of paths) if (await covers(path)) return path;
    return undefined;
  };
  const removed = whole ? rule.value : await findFirstCovered(gone);
  if (removed === undefined || (await findFirstCovered(await tree.paths()))) return [];
  return [{ path: removed, line: 1, text: '' }];
}
