import { groupByRead } from '../git/changes/contents.js';
import { readPushedBranches } from '../git/changes/pushed.js';
import { readStoredEdits } from '../git/changes/trees.js';
import type { Repository } from '../git/repository.js';
import { listAliasConfigFiles } from '../rules/aliases.js';
import type { Subject } from './subject.js';

/** Yields a subject for each branch that `readPushedBranches` finds, and holds few at a time. */
export function* readPushedSubjects(
  repo: Repository,
  updates: Map<string, string>,
): Generator<{ tip: string; base: string; subject: Subject }> {
  const branches = readPushedBranches(repo, updates).map((one) => ({ ...one, commit: one.tip }));
  for (const group of groupByRead(branches)) {
    const open = readStoredEdits(repo, group, listAliasConfigFiles);
    for (const branch of group) {
      const { tip, base, messages } = branch;
      yield { tip, base, subject: { ...open(branch), messages, base } };
    }
  }
}
