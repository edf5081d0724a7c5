import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type DiskEntry, isInside, realPath } from '../disk.js';
import type { Plan } from '../plan.js';
import { addCall, addShim, fitForFramework, joinFolder, leaveFolder, slotOf } from './folder.js';
import { FORWARD_FOLDER, forwardHooks, removeForwarding } from './forward.js';
import { editableFolders, type HookSite, hooksLayoutOf, isHusky } from './layout.js';
import { joinLefthook, leaveLefthook, usesLefthook } from './lefthook.js';
import { pinLineEndings } from './line-endings.js';
import {
  CALL,
  callsShim,
  GIT_HOOKS,
  isExecutable,
  SHIM,
  scriptOf,
  WORKTREE_HOOK,
} from './script.js';
import { joinSimpleGitHooks, leaveSimpleGitHooks } from './simple-git-hooks.js';

/** Returns the folder that core.hooksPath must now name, or null if the user's setting can stay. */
export function installGitHooks(plan: Plan, setup: HookSite): string | null {
  const { kind, folder } = hooksLayoutOf(plan, setup);
  if (kind === 'forwarded') {
    const ours = join(setup.gitDir, FORWARD_FOLDER);
    forwardHooks(plan, ours, setup.shims, { setting: setup.hooksPath ?? folder, original: folder });
    return ours;
  }
  if (kind === 'off') plan.warn('core.hooksPath turns git hooks off, so none was installed.');
  else if (kind === 'husky') joinHusky(plan, folder, setup.shims);
  else joinFolder(plan, folder, setup.shims);
  if (kind === 'tracked') pinLineEndings(plan, folder);
  if (kind === 'own' && setup.worktrees.some(usesLefthook))
    joinFolder(plan, folder, setup.shims, [WORKTREE_HOOK]);
  if (kind === 'own' && mayMeetFramework(plan, setup, folder)) fitForFramework(plan, folder);
  if (kind === 'own' || kind === 'tracked') outlastManagers(plan, setup);
  return null;
}

export function removeGitHooks(plan: Plan, setup: HookSite): void {
  const { root, gitDir } = setup;
  for (const folder of editableFolders(plan, setup)) leaveFolder(plan, folder);
  removeForwarding(plan, join(gitDir, FORWARD_FOLDER));
  for (const worktree of setup.worktrees) leaveLefthook(plan, worktree, gitDir);
  if (root) leaveSimpleGitHooks(plan, root);
}

/** Whether the pre-commit framework runs these hooks as NAME.legacy, or may do so later. */
function mayMeetFramework(plan: Plan, { worktrees }: HookSite, folder: string): boolean {
  return (
    process.platform === 'win32' ||
    worktrees.some((root) => existsSync(join(root, '.pre-commit-config.yaml'))) ||
    GIT_HOOKS.some((hook) => slotOf(plan, folder, hook).endsWith('.legacy'))
  );
}

function joinHusky(plan: Plan, generated: string, shims: string): void {
  joinHuskyScripts(plan, dirname(generated), shims);
  if (!existsSync(generated)) plan.warn('No hook runs in this worktree yet. Run `npx husky`.');
}

// Husky runs these scripts with `sh`, whatever their mode or first line.
function joinHuskyScripts(plan: Plan, folder: string, shims: string): void {
  addShim(plan, folder, shims);
  pinLineEndings(plan, folder);
  for (const hook of GIT_HOOKS) {
    const path = join(folder, hook);
    if (isInside(folder, path)) addCall(plan, path);
    else plan.warn(`${path} links out of its folder. Start it with: ${CALL}`);
  }
}

/**
 * lefthook, husky and simple-git-hooks each replace the hooks the next time that the project's
 * packages are installed, so the call goes into their configuration too.
 */
function outlastManagers(
  plan: Plan,
  { root, worktrees, gitDir, hooksPath, shims }: HookSite,
): void {
  for (const worktree of worktrees) joinLefthook(plan, worktree, gitDir);
  if (!root) return;
  const husky = join(root, '.husky');
  if (hooksPath === null && existsSync(husky) && isInside(root, husky))
    joinHuskyScripts(plan, husky, shims);
  joinSimpleGitHooks(plan, root);
}

/**
 * Returns the file to run to test whether git's `hook` reaches the shim, or null if it clearly does
 * not. Running a hook that does not call the shim would run the user's own commands.
 */
export function probeTarget(plan: Plan, folder: string, hook: string): string | null {
  const readRealEntry = (path: string): DiskEntry => plan.entry(realPath(path));
  const hookFile = slotOf(plan, folder, hook);
  const scripts = [hookFile, ...(isHusky(folder) ? [join(dirname(folder), hook)] : [])];
  const reachesShim = scripts.some(
    (path) =>
      callsShim(scriptOf(readRealEntry(path))) && readRealEntry(join(dirname(path), SHIM)) !== null,
  );
  const runs = [join(folder, hook), hookFile].every((path) => isExecutable(readRealEntry(path)));
  return reachesShim && runs ? hookFile : null;
}
