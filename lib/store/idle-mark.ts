// The idle mark is a file that lets hooks/git-decide.sh see, without starting Node, that
// post-commit has nothing to do. It has three lines: `idle` or `due`, the refs that this answer
// depends on, and NAME=TIP for each of those refs that exists, in git's order.
import { compareText } from '../domain/order.js';
import type { Repository } from '../git/repository.js';
import { readOrNull, writeAtomically } from '../system/files.js';
import { discardJournal } from '../system/journal.js';
import { worktreeStatePath } from '../system/state-files.js';
import type { RefTips } from './kept.js';

export interface IdleMark {
  /**
   * True where the hook has work at the next commit even without a trailer. It has none at the
   * commits of a rebase.
   */
  isDue: boolean;
  /** The mark is no longer valid once one of these refs moves. */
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

/** Call this after doing anything that gives the hook work at the next commit. */
export function dropIdleMark(repo: Repository): void {
  discardJournal(worktreeStatePath(repo, 'idle'));
}
