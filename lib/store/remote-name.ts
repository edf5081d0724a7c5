import { configValue } from '../git/checkout.js';
import type { Repository } from '../git/repository.js';

/**
 * Returns the name of the remote that the log is shared with, whether or not that remote exists
 * yet.
 */
export function getLogRemoteName(repo: Repository): string {
  return findRenamedRemote(repo) ?? getConfiguredRemote(repo);
}

/**
 * Returns the new name of the log's remote after `git remote rename`, or null. The rename is found
 * by our refspec, which git moves to the new name unchanged. Forking renames origin to upstream,
 * and the log must not move to the fork that becomes origin.
 */
export function findRenamedRemote(repo: Repository): string | null {
  const name = getConfiguredRemote(repo);
  const target = `:refs/decisions-remotes/${name}/`;
  const holders = Object.entries(repo.config).flatMap(([key, values]) =>
    key.endsWith('.fetch') && values.some((refspec) => refspec.includes(target))
      ? key.slice('remote.'.length, -'.fetch'.length)
      : [],
  );
  return holders.includes(name) ? null : (holders[0] ?? null);
}

function getConfiguredRemote(repo: Repository): string {
  return configValue(repo, 'decide.remote') ?? 'origin';
}
