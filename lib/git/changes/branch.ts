import { findRemoteDefaultBranch } from '../refs.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';

/**
 * Lists the paths that `tip` has changed since it left the default branch of `remote`. Returns none
 * if that branch is not known.
 */
export function listBranchPaths(repo: Repository, remote: string | null, tip: string): string[] {
  const trunk = remote && findRemoteDefaultBranch(repo, remote)?.tip;
  const flags = ['--name-only', '-z', '--no-renames', '--no-relative'];
  const listed = trunk && gitOrNull(repo, ['diff', ...flags, `${trunk}...${tip}`, '--']);
  return listed ? listed.split('\0').filter(Boolean) : [];
}
