import type { Repository } from './repository.js';
import { git, gitOrNull } from './run.js';

/** Returns the value in the repository's own config file, as it is written there. */
export function readLocalConfig(repo: Repository, key: string): string | null {
  return gitOrNull(repo, ['config', '--local', '--get', key]);
}

/** A null `value` unsets the key. */
export function setLocalConfig(repo: Repository, key: string, value: string | null): void {
  const change = value === null ? ['--unset-all', key] : ['--replace-all', key, value];
  git(repo, ['config', '--local', ...change]);
}

/**
 * Returns a path setting's values from every config file, lowest precedence first, with `~`
 * expanded.
 */
export function readConfigPaths(repo: Repository, key: string): string[] {
  const listed = gitOrNull(repo, ['config', '--type=path', '-z', '--get-all', key]);
  return listed?.split('\0').slice(0, -1) ?? [];
}

/** Returns the folder that git takes hooks from in this worktree. */
export function findHooksFolder(repo: Repository): string {
  return git(repo, ['rev-parse', '--path-format=absolute', '--git-path', 'hooks']);
}

export function isSparse(repo: Repository): boolean {
  return gitOrNull(repo, ['config', '--type=bool', 'core.sparseCheckout']) === 'true';
}
