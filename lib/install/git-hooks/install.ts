import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type DiskEntry, isInside, realPath } from '../disk.js';
import type { Plan } from '../plan.js';
import {
  adaptForPreCommit,
  addCall,
  addShim,
  findHookFile,
  installInFolder,
  uninstallFromFolder,
} from './folder.js';
import { FORWARD_FOLDER, forwardHooks, removeForwarding } from './forward.js';
import {
  detectHooksLayout,
  type HookSetup,
  HUSKY_FOLDERS,
  isHusky,
  listEditableFolders,
  listUneditableHooks,
} from './layout.js';
import { installInLefthook, uninstallFromLefthook, usesLefthook } from './lefthook.js';
import { pinLineEndings } from './line-endings.js';
import {
  callsShim,
  GIT_HOOKS,
  isExecutable,
  SHIM,
  SHIM_CALL,
  scriptText,
  WORKTREE_HOOK,
} from './script.js';
import { installInSimpleGitHooks, uninstallFromSimpleGitHooks } from './simple-git-hooks.js';

/** Returns the folder that core.hooksPath must now name, or null if the user's setting can stay. */
export function installGitHooks(plan: Plan, setup: HookSetup): string | null {
  const { kind, folder } = detectHooksLayout(plan, setup);
  if (kind === 'forwarded') {
    const ours = join(setup.gitDir, FORWARD_FOLDER);
    forwardHooks(plan, ours, setup.shims, { setting: setup.hooksPath ?? folder, original: folder });
    return ours;
  }
  if (kind === 'off') plan.warn('core.hooksPath turns git hooks off, so none was installed.');
  else if (kind === 'husky') installInHusky(plan, folder, setup.shims);
  else if (kind === 'tracked') installInTrackedFolder(plan, folder, setup.shims);
  else installInFolder(plan, folder, setup.shims);
  if (kind === 'tracked' && !existsSync(folder)) {
    plan.warn(
      `core.hooksPath names ${setup.hooksPath}, which did not exist. If a hook manager generates that folder, it will replace these hooks: run \`git decide init\` again after it.`,
    );
  }
  if (kind === 'own' && setup.worktrees.some(usesLefthook))
    installInFolder(plan, folder, setup.shims, [WORKTREE_HOOK]);
  if (kind === 'own' && mayUsePreCommit(plan, setup, folder)) adaptForPreCommit(plan, folder);
  if (kind === 'own' || kind === 'tracked') installInHookManagers(plan, setup);
  return null;
}

export function removeGitHooks(plan: Plan, setup: HookSetup): void {
  removeCloneHooks(plan, setup);
  for (const folder of listEditableFolders(plan, setup))
    if (!isInside(setup.gitDir, folder)) uninstallFromFolder(plan, folder);
  if (setup.root) uninstallFromSimpleGitHooks(plan, setup.root);
}

/** Removes the hooks in the git directory, and our part of lefthook's personal overlay. */
export function removeCloneHooks(plan: Plan, setup: HookSetup): void {
  const { gitDir } = setup;
  for (const folder of listEditableFolders(plan, setup))
    if (isInside(gitDir, folder)) uninstallFromFolder(plan, folder);
  removeForwarding(plan, join(gitDir, FORWARD_FOLDER));
  for (const worktree of setup.worktrees) uninstallFromLefthook(plan, worktree, gitDir);
}

/** Whether the pre-commit framework runs these hooks as NAME.legacy, or may do so later. */
function mayUsePreCommit(plan: Plan, { worktrees }: HookSetup, folder: string): boolean {
  return (
    process.platform === 'win32' ||
    worktrees.some((root) => existsSync(join(root, '.pre-commit-config.yaml'))) ||
    GIT_HOOKS.some((hook) => findHookFile(plan, folder, hook).endsWith('.legacy'))
  );
}

/** A tracked hook is never moved aside. */
function installInTrackedFolder(plan: Plan, folder: string, shims: string): void {
  const skipped = listUneditableHooks(plan, folder);
  const hooks = GIT_HOOKS.filter((hook) => !skipped.includes(hook));
  installInFolder(plan, folder, shims, hooks);
  pinLineEndings(plan, folder);
  for (const hook of skipped) {
    plan.warn(
      `${join(folder, hook)} is not a shell script that git runs, so it was left alone. Have it run \`git decide hook ${hook}\` with its arguments.`,
    );
  }
}

function installInHusky(plan: Plan, generated: string, shims: string): void {
  installInHuskyScripts(plan, dirname(generated), shims);
  if (existsSync(generated)) return;
  const isHuskyItself = basename(dirname(generated)) === '.husky';
  const step = isHuskyItself ? 'Run `npx husky`' : `Have your hook manager generate ${generated}`;
  plan.warn(`No hook runs in this worktree yet. ${step}.`);
}

// Husky runs these scripts with `sh`, whatever their mode or first line.
function installInHuskyScripts(plan: Plan, folder: string, shims: string): void {
  addShim(plan, folder, shims);
  pinLineEndings(plan, folder);
  for (const hook of GIT_HOOKS) {
    const path = join(folder, hook);
    if (isInside(folder, path)) addCall(plan, path);
    else plan.warn(`${path} links out of its folder. Start it with: ${SHIM_CALL}`);
  }
}

/**
 * lefthook, husky and simple-git-hooks each replace the hooks the next time that the project's
 * packages are installed, so the call goes into their configuration too.
 */
function installInHookManagers(
  plan: Plan,
  { root, worktrees, gitDir, hooksPath, shims }: HookSetup,
): void {
  for (const worktree of worktrees) installInLefthook(plan, worktree, gitDir);
  if (!root) return;
  for (const folder of HUSKY_FOLDERS.map((name) => join(root, name))) {
    if (hooksPath === null && existsSync(folder) && isInside(root, folder))
      installInHuskyScripts(plan, folder, shims);
  }
  installInSimpleGitHooks(plan, root);
}

/**
 * Returns the file to run to test whether git's `hook` reaches the shim, or null if it clearly does
 * not. Running a hook that does not call the shim would run the user's own commands.
 */
export function findProbeTarget(plan: Plan, folder: string, hook: string): string | null {
  const readRealEntry = (path: string): DiskEntry => plan.entry(realPath(path));
  const hookFile = findHookFile(plan, folder, hook);
  const scripts = [hookFile, ...(isHusky(folder) ? [join(dirname(folder), hook)] : [])];
  const reachesShim = scripts.some(
    (path) =>
      callsShim(scriptText(readRealEntry(path))) &&
      readRealEntry(join(dirname(path), SHIM)) !== null,
  );
  const runs = [join(folder, hook), hookFile].every((path) => isExecutable(readRealEntry(path)));
  return reachesShim && runs ? hookFile : null;
}
