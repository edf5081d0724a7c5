// The first release also installed a reference-transaction hook, for which git starts a shell at
// every ref update.
import { join } from 'node:path';
import type { Plan } from '../plan.js';
import { listHookFileNames, uninstallFromHook } from './folder.js';
import { FORWARD_FOLDER, forwardsHook } from './forward.js';
import { clearKeptFolder, isWrapper } from './kept.js';
import { detectHooksLayout, type HookSetup, isHusky, listEditableFolders } from './layout.js';
import { unpinHook } from './line-endings.js';
import {
  callsShim,
  GIT_HOOKS,
  HOOK_PURPOSE,
  RETIRED_HOOK,
  SHIM,
  scriptText,
  WORKTREE_HOOK,
  withoutCall,
} from './script.js';
import { isPreambleOnly, retireFromSimpleGitHooks } from './simple-git-hooks.js';

/** Removes our part of that hook. The user's own commands in it keep running. */
export function retireHook(plan: Plan, setup: HookSetup): void {
  for (const folder of listEditableFolders(plan, setup)) retireInFolder(plan, folder);
  if (setup.root) retireFromSimpleGitHooks(plan, setup.root);
  const forwarder = join(setup.gitDir, FORWARD_FOLDER, RETIRED_HOOK);
  const script = scriptText(plan.entry(forwarder));
  if (!forwardsHook(script) || !callsShim(script)) return;
  const hasOriginal =
    plan.entry(join(detectHooksLayout(plan, setup).folder, RETIRED_HOOK)) !== null;
  plan.write(forwarder, hasOriginal ? withoutCall(script) : null, HOOK_PURPOSE);
}

function retireInFolder(plan: Plan, folder: string): void {
  const listPaths = (hook: string): string[] =>
    listHookFileNames(hook).map((name) => join(folder, name));
  const isMoved = (hook: string): boolean =>
    listPaths(hook).some((path) => isWrapper(plan.entry(path)));
  const wasMoved = isMoved(RETIRED_HOOK);
  for (const path of listPaths(RETIRED_HOOK)) {
    if (!callsShim(scriptText(plan.entry(path)))) continue;
    uninstallFromHook(plan, path);
    if (isPreambleOnly(scriptText(plan.entry(path)))) plan.put(path, null, HOOK_PURPOSE);
    // In husky's generated folder, only this hook used the shim.
    if (isHusky(folder)) plan.put(join(folder, SHIM), null, HOOK_PURPOSE);
  }
  if (wasMoved && ![...GIT_HOOKS, WORKTREE_HOOK].some(isMoved)) clearKeptFolder(plan, folder);
  unpinHook(plan, folder, RETIRED_HOOK);
}
