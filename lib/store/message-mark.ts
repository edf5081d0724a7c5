// The message mark is a file that tells hooks/git-decide.sh to start Node for `commit-msg`. Whatever
// reads a log with a message rule in force leaves it, and `pre-commit` always reads the log first.
import fs from 'node:fs';
import type { Repository } from '../git/repository.js';
import { writeAtomically } from '../system/files.js';
import { discardJournal } from '../system/journal.js';
import { worktreeStatePath } from '../system/state-files.js';

export function leaveMessageMark(repo: Repository): void {
  const file = worktreeStatePath(repo, 'message-rules');
  try {
    if (!fs.existsSync(file)) writeAtomically(file, '');
  } catch {
    // Nobody can commit in a git directory that cannot be written.
  }
}

export function dropMessageMark(repo: Repository): void {
  discardJournal(worktreeStatePath(repo, 'message-rules'));
}
