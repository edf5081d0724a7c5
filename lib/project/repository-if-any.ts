import { isUserError } from '../domain/errors.js';
import { openRepository, type Repository } from '../git/repository.js';
import type { Workspace } from './workspace.js';

/**
 * Returns null outside a repository, for jobs that work anywhere, such as editing user settings.
 */
export function openRepositoryOrNull({ cwd, env }: Workspace): Repository | null {
  try {
    return openRepository(cwd, env);
  } catch (error) {
    if (isUserError(error) && error.code === 'not-a-repository') return null;
    throw error;
  }
}

/** Returns null on any failure. This is for a git hook, whose first step then reports the cause. */
export function tryOpenRepository({ cwd, env }: Workspace): Repository | null {
  try {
    return openRepository(cwd, env);
  } catch {
    return null;
  }
}
