import { isUserError } from '../domain/errors.js';
import { openRepository, type Repository } from '../git/repository.js';
import type { Workspace } from './workspace.js';

/** A user's own settings can be edited from anywhere. */
export function repositoryIfAny({ cwd, env }: Workspace): Repository | null {
  try {
    return openRepository(cwd, env);
  } catch (error) {
    if (isUserError(error) && error.code === 'not-a-repository') return null;
    throw error;
  }
}
