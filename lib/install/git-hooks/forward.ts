// A hooks folder that we must not edit is left alone. This repository's core.hooksPath points at a
// folder of ours instead, whose hooks call the shim and then the original hook in its own folder.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { quoteForShell } from '../../system/shell.js';
import type { Plan } from '../plan.js';
import { addShim } from './folder.js';
import { GIT_HOOKS, HOOK_PURPOSE, SHIM, scriptText, withCall } from './script.js';

export const FORWARD_FOLDER = 'hooks.decide';

// These hooks are forwarded even if the original folder lacks them, since it may gain them later.
const USUAL_HOOKS = [
  'applypatch-msg',
  'post-applypatch',
  'post-checkout',
  'pre-applypatch',
  'pre-auto-gc',
  'pre-merge-commit',
  'pre-rebase',
  'prepare-commit-msg',
];
// These hooks are forwarded only if the original folder has them. Merely by existing, they cost
// time on every command or change what git does.
const RARE_HOOKS = [
  'post-index-change',
  'post-receive',
  'post-update',
  'pre-receive',
  'proc-receive',
  'push-to-checkout',
  'reference-transaction',
  'sendemail-validate',
  'update',
];

/**
 * `setting` is the original folder as configured, which may be relative. `original` is its resolved
 * path.
 */
export function forwardHooks(
  plan: Plan,
  folder: string,
  shims: string,
  { setting, original }: { setting: string; original: string },
): void {
  const hasOriginal = (hook: string) => existsSync(join(original, hook));
  addShim(plan, folder, shims);
  for (const hook of [...GIT_HOOKS, ...USUAL_HOOKS, ...RARE_HOOKS.filter(hasOriginal)]) {
    const target = quoteForShell(`${setting}/${hook}`);
    const head = GIT_HOOKS.includes(hook) ? buildScriptHead(hasOriginal(hook)) : '#!/bin/sh\n';
    const script = `${head}[ ! -x ${target} ] || exec ${target} "$@"\n`;
    plan.write(join(folder, hook), script, HOOK_PURPOSE, 0o755);
  }
}

export function isForwardFolder(hooksPath: string | null | undefined): boolean {
  return basename(hooksPath ?? '') === FORWARD_FOLDER;
}

export function removeForwarding(plan: Plan, folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = join(folder, name);
    const isOurs = name === SHIM || forwardsHook(scriptText(plan.entry(path)));
    if (isOurs) plan.put(path, null, HOOK_PURPOSE);
    else plan.warn(`${path} is not git-decide's, and git will no longer run it.`);
  }
}

export function forwardsHook(script: string): boolean {
  return script.includes(' ] || exec ');
}

function buildScriptHead(hasOriginal: boolean): string {
  return withCall(hasOriginal ? '#!/bin/sh\n' : null);
}
