import path from 'node:path';
import type { Repository } from './repository.js';
import { git } from './run.js';

/**
 * Lists the roots of the repository's worktrees, the current worktree first. Some may no longer
 * exist.
 */
export function listWorktreeRoots(repo: Repository): string[] {
  const listed = git(repo, ['worktree', 'list', '--porcelain']).match(/(?<=^worktree ).*/gm) ?? [];
  return [...new Set([...(repo.root ? [repo.root] : []), ...listed.map(path.normalize)])];
}
