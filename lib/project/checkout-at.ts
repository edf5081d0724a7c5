import fs from 'node:fs';
import path from 'node:path';
import { SETTINGS_FILE } from '../domain/settings.js';
import { detachedEnv } from '../git/repository.js';
import { openRepositoryOrNull } from './repository-if-any.js';
import type { Workspace } from './workspace.js';

export interface CheckoutInfo {
  /** The work tree's root, or the git directory of a bare repository. */
  root: string;
  /** True where git-decide has been set up or used. */
  inUse: boolean;
}

/**
 * Returns a copy of `workspace` in `folder`, without the environment variables that would point git
 * at another repository.
 */
export function moveWorkspace(workspace: Workspace, folder: string): Workspace {
  return { ...workspace, cwd: folder, env: detachedEnv(workspace.env) };
}

/** Returns the checkout that contains a folder, or null if there is none. */
export function findCheckout(workspace: Workspace, folder: string): CheckoutInfo | null {
  const repo = openRepositoryOrNull(moveWorkspace(workspace, folder));
  return (
    repo && {
      root: repo.cwd,
      inUse: [repo.stateDir, path.join(repo.cwd, SETTINGS_FILE)].some(fs.existsSync),
    }
  );
}

/** Returns the nearest existing folder at or above an absolute path. */
export function findNearestFolder(file: string): string {
  let folder = file;
  while (folder !== path.dirname(folder) && !isFolder(folder)) folder = path.dirname(folder);
  return folder;
}

function isFolder(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isDirectory();
}
