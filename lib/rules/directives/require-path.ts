import { requireGlob } from '../glob.js';
import type { AppliedRule, Directive, Offence } from './directive.js';

export const requirePath: Directive = {
  fields: [],
  readValue: requireGlob,
  listTriggerWords: () => null,
  findUncheckedExtension: null,
  buildWitnesses: (_, path) => [{ path, before: '', after: null }],
  findOffences: findRemovalOfLastMatch,
};

async function findRemovalOfLastMatch({
  rule,
  files,
  tree,
  whole,
  covers,
}: AppliedRule): Promise<Offence[]> {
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
