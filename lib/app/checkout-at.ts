import fs from 'node:fs';
import path from 'node:path';
import { isUserError } from '../domain/errors.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import { detachedEnv, openRepository } from '../git/repository.js';
import type { Workspace } from './workspace.js';

export interface Located {
  /** The work tree's root, or the git directory of a bare repository. */
  root: string;
  /** True where git-decide has been set up or used. */
  inUse: boolean;
}

/** `workspace` moved to `folder`, free of any variable that ties git to another repository. */
export function workspaceAt(workspace: Workspace, folder: string): Workspace {
  return { ...workspace, cwd: folder, env: detachedEnv(workspace.env) };
}

/** The checkout that holds a folder, or null if none does. */
export function checkoutAt({ env }: Workspace, folder: string): Located | null {
  try {
    const { cwd: root, stateDir } = openRepository(folder, detachedEnv(env));
    return { root, inUse: [stateDir, path.join(root, SETTINGS_FILE)].some(fs.existsSync) };
  } catch (error) {
    if (isUserError(error) && error.code === 'not-a-repository') return null;
    throw error;
  }
}

/** The nearest folder that exists, at or above an absolute path. */
export function folderOf(file: string): string {
  let folder = file;
  while (folder !== path.dirname(folder) && !isFolder(folder)) folder = path.dirname(folder);
  return folder;
}

function isFolder(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isDirectory();
}
