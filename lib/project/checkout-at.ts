import fs from 'node:fs';
import path from 'node:path';
import { SETTINGS_FILE } from '../domain/settings.js';
import { detachedEnv } from '../git/repository.js';
import { repositoryIfAny } from './repository-if-any.js';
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
export function checkoutAt(workspace: Workspace, folder: string): Located | null {
  const repo = repositoryIfAny(workspaceAt(workspace, folder));
  return (
    repo && {
      root: repo.cwd,
      inUse: [repo.stateDir, path.join(repo.cwd, SETTINGS_FILE)].some(fs.existsSync),
    }
  );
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
