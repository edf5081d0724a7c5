import { listRemoteNames } from '../checkout.js';
import { findRemoteDefaultBranch, readRef } from '../refs.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';

/**
 * Lists the paths that `tip` has changed since it left the default branch. Returns none if `remote`
 * has no known default branch. Every remote's counts, because a fork's is often behind upstream's.
 */
export function listBranchPaths(repo: Repository, remote: string | null, tip: string): string[] {
  const trunk = remote && findRemoteDefaultBranch(repo, remote);
  if (!trunk) return [];
  const others = listRemoteNames(repo).flatMap(
    (name) =>
      readRef(repo, `refs/remotes/${name}/${trunk.name}`) ??
      findRemoteDefaultBranch(repo, name)?.tip ??
      [],
  );
  const fork = gitOrNull(repo, ['merge-base', tip, trunk.tip, ...others]);
  const flags = ['--name-only', '-z', '--no-renames', '--no-relative'];
  const listed = fork && gitOrNull(repo, ['diff', ...flags, fork, tip, '--']);
  return listed ? listed.split('\0').filter(Boolean) : [];
}
