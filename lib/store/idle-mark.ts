// What lets hooks/git-decide.sh see, with no Node, that post-commit has nothing to do. Its three lines are
// `idle` or `due`, the refs that this rests on, and NAME=TIP for those that exist, in git's order.
import { compareText } from '../domain/order.js';
import type { Repository } from '../git/repository.js';
import { readOrNull, writeAtomically } from '../system/files.js';
import { discardJournal } from '../system/journal.js';
import { worktreeStatePath } from '../system/state-files.js';
import type { RefTips } from './kept.js';

export interface IdleMark {
  /** True where the next commit has work even without a trailer. The commits of a rebase have none. */
  isDue: boolean;
  /** Once one of these moves, the mark says nothing. */
  refs: string[];
  tips: RefTips;
}

export function saveIdleMark(repo: Repository, { isDue, refs, tips }: IdleMark): void {
  const present = Object.keys(tips).sort(compareText);
  const pairs = present.map((name) => `${name}=${tips[name]}`);
  const text = `${isDue ? 'due' : 'idle'}\n${refs.join(' ')}\n${pairs.join(' ')}\n`;
  const file = worktreeStatePath(repo, 'idle');
  try {
    if (readOrNull(file)?.toString() !== text) writeAtomically(file, text);
  } catch {
    dropIdleMark(repo);
  }
}

/** For whatever gives the next commit work. */
export function dropIdleMark(repo: Repository): void {
  discardJournal(worktreeStatePath(repo, 'idle'));
}
