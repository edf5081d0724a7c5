import { configValue } from '../git/checkout.js';
import type { Repository } from '../git/repository.js';

/** The remote that the log is shared with, whether or not it exists yet. */
export function remoteNameOf(repo: Repository): string {
  return renamedRemote(repo) ?? configuredRemote(repo);
}

/**
 * The new name of that remote after `git remote rename`, which leaves our refspec under it as it
 * was. Forking renames origin to upstream, and the log must not move to the fork that takes its name.
 */
export function renamedRemote(repo: Repository): string | null {
  const name = configuredRemote(repo);
  const target = `:refs/decisions-remotes/${name}/`;
  const holders = Object.entries(repo.config).flatMap(([key, values]) =>
    key.endsWith('.fetch') && values.some((refspec) => refspec.includes(target))
      ? key.slice('remote.'.length, -'.fetch'.length)
      : [],
  );
  return holders.includes(name) ? null : (holders[0] ?? null);
}

function configuredRemote(repo: Repository): string {
  return configValue(repo, 'decide.remote') ?? 'origin';
}
