import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside, realPath } from '../disk.js';
import type { Plan } from '../plan.js';
import { findHookFile } from './folder.js';
import { canAddCall, GIT_HOOKS, MESSAGE_HOOK, SHIM } from './script.js';

/** Where husky, and the managers that copy it, keep the team's scripts. Each generates `_` there. */
export const HUSKY_FOLDERS = ['.husky', '.vite-hooks'];

export interface HookSetup {
  /** The working tree, if there is one. */
  root: string | null;
  /** The roots of all the repository's working trees. */
  worktrees: string[];
  /** The git directory that all worktrees share. */
  gitDir: string;
  /** core.hooksPath as the user set it, with `~` expanded, whether or not ours now overrides it. */
  hooksPath: string | null;
  /** This package's `hooks/` folder. */
  shims: string;
}

export interface HooksLayout {
  /**
   * `own` is inside the git directory, `tracked` is in the working tree, and `husky` is husky's
   * generated folder. `forwarded` is a folder that must not be edited. `off` is a path that is not
   * a folder, such as /dev/null.
   */
  kind: 'own' | 'tracked' | 'husky' | 'forwarded' | 'off';
  /** Where the user's hooks are. */
  folder: string;
}

export function detectHooksLayout(plan: Plan, setup: HookSetup): HooksLayout {
  const { root, gitDir, hooksPath } = setup;
  const folder = realPath(resolve(root ?? gitDir, hooksPath ?? join(gitDir, 'hooks')));
  return { kind: detectLayoutKind(plan, setup, folder), folder };
}

/** Returns every folder that the hooks may be in, since core.hooksPath may have changed. */
export function listEditableFolders(plan: Plan, setup: HookSetup): string[] {
  const { root, gitDir } = setup;
  const { kind, folder } = detectHooksLayout(plan, setup);
  const folders = [join(gitDir, 'hooks'), folder, ...(kind === 'husky' ? [dirname(folder)] : [])];
  if (root)
    folders.push(...HUSKY_FOLDERS.flatMap((name) => [join(root, name), join(root, name, '_')]));
  const isOurs = (path: string) => [gitDir, root].some((top) => top && isInside(top, path));
  return [...new Set(folders.filter(isOurs).map(realPath))];
}

function detectLayoutKind(
  plan: Plan,
  { root, gitDir, hooksPath }: HookSetup,
  folder: string,
): HooksLayout['kind'] {
  if (hooksPath === '' || (existsSync(folder) && !statSync(folder).isDirectory())) return 'off';
  if (isInside(gitDir, folder)) return 'own';
  if (!root || !isInside(root, folder)) return 'forwarded';
  if (isHusky(folder)) return 'husky';
  // A folder whose hooks call the shim stays in use, even if the message hook cannot be added.
  const isInUse = plan.entry(join(folder, SHIM)) !== null;
  const refusing = listUneditableHooks(plan, folder);
  return refusing.every((hook) => isInUse && hook === MESSAGE_HOOK) ? 'tracked' : 'forwarded';
}

/** Returns the hooks in a folder that cannot take a line of shell. */
export function listUneditableHooks(plan: Plan, folder: string): string[] {
  return GIT_HOOKS.filter((hook) => !canAddCall(plan.entry(findHookFile(plan, folder, hook))));
}

/** A folder `_` that does not exist is taken for one that has yet to be generated. */
export function isHusky(folder: string): boolean {
  return (
    basename(folder) === '_' &&
    (HUSKY_FOLDERS.includes(basename(dirname(folder))) ||
      existsSync(join(folder, 'h')) ||
      !existsSync(folder))
  );
}
