import { listRemoteNames } from '../checkout.js';
import {
  findLocalDefaultBranch,
  findRemoteDefaultBranch,
  readRef,
  resolveCommit,
} from '../refs.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';

/** Lists the paths that `tip` has changed since it left the remote's default branch, if that is known. */
export function listBranchPaths(repo: Repository, remote: string | null, tip: string): string[] {
  const fork = findRemoteFork(repo, remote, tip);
  const flags = ['--name-only', '-z', '--no-renames', '--no-relative'];
  const listed = fork && gitOrNull(repo, ['diff', ...flags, fork, tip, '--']);
  return listed ? listed.split('\0').filter(Boolean) : [];
}

/**
 * Returns the commit at which `tip` left the default branch: the remote's, or else the local one.
 * That is `tip` itself if there is no default branch, and null if `tip` is no commit.
 */
export function findBranchStart(
  repo: Repository,
  remote: string | null,
  tip: string,
): string | null {
  return (
    findRemoteFork(repo, remote, tip) ??
    gitOrNull(repo, ['merge-base', tip, findLocalDefaultBranch(repo, null)?.tip ?? tip]) ??
    resolveCommit(repo, tip)
  );
}

/** Every remote's default branch counts, because a fork's is often behind upstream's. */
function findRemoteFork(repo: Repository, remote: string | null, tip: string): string | null {
  const trunk = remote && findRemoteDefaultBranch(repo, remote);
  if (!trunk) return null;
  const others = listRemoteNames(repo).flatMap(
    (name) =>
      readRef(repo, `refs/remotes/${name}/${trunk.name}`) ??
      findRemoteDefaultBranch(repo, name)?.tip ??
      [],
  );
  return gitOrNull(repo, ['merge-base', tip, trunk.tip, ...others]);
}
