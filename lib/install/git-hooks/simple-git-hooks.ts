// simple-git-hooks overwrites the hooks in its configuration and deletes all others, at each
// install. So the call has to be in that configuration too.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isObject } from '../../domain/json.js';
import { JsonFile } from '../formats/json.js';
import type { Plan } from '../plan.js';
import { callsShim, GIT_HOOKS, RETIRED_HOOK, SHIM_CALL } from './script.js';

const NAME = 'simple-git-hooks';
const PURPOSE = `keeps the hooks when ${NAME} reinstalls`;

export function installInSimpleGitHooks(plan: Plan, root: string): void {
  const script = findConfigFile(root, ['cjs', 'js', 'mjs']);
  if (script && !callsShim(plan.text(script) ?? '')) {
    plan.warn(
      `${NAME} drops git-decide's hooks when it reinstalls. To keep them, start ${GIT_HOOKS.join(', ')} in ${script} with: ${SHIM_CALL};`,
    );
  }
  if (script) return;
  editCommands(plan, root, GIT_HOOKS, (command, isPreserved) => {
    if (command === undefined) return isPreserved ? undefined : SHIM_CALL;
    return callsShim(command) ? command : `${SHIM_CALL}; ${command}`;
  });
}

export function uninstallFromSimpleGitHooks(plan: Plan, root: string): void {
  editCommands(plan, root, [...GIT_HOOKS, RETIRED_HOOK], stripShimCall);
}

export function retireFromSimpleGitHooks(plan: Plan, root: string): void {
  const script = findConfigFile(root, ['cjs', 'js', 'mjs']);
  const text = script ? (plan.text(script) ?? '') : '';
  if (callsShim(text) && text.includes(RETIRED_HOOK))
    plan.warn(
      `git-decide no longer needs ${RETIRED_HOOK}. Take its line out of that hook in ${script}.`,
    );
  if (!script) editCommands(plan, root, [RETIRED_HOOK], stripShimCall);
}

/** Whether a hook holds only the preamble that simple-git-hooks puts before every command. */
export function isPreambleOnly(script: string): boolean {
  const rest = script.replace(/^if \[.*SIMPLE_GIT_HOOKS.*\n(?: .*\n)*fi$/gm, '');
  return rest !== script && rest.trim() === '#!/bin/sh';
}

function stripShimCall(command: string | undefined): string | undefined {
  return command === SHIM_CALL ? undefined : command?.replace(`${SHIM_CALL}; `, '');
}

type Edit = (command: string | undefined, isPreserved: boolean) => string | undefined;

function editCommands(plan: Plan, root: string, hooks: string[], edit: Edit): void {
  const ownConfig = findConfigFile(root, ['json']);
  const path = ownConfig ?? join(root, 'package.json');
  const base = ownConfig ? [] : [NAME];
  if (!ownConfig && !plan.mentions(path, `"${NAME}"`)) return;
  const file = new JsonFile(path, plan.text(path));
  const config = file.get(base);
  if (!isObject(config)) return;
  const preserved = config.preserveUnused;
  for (const hook of hooks) {
    const before = typeof config[hook] === 'string' ? config[hook] : undefined;
    const after = edit(
      before,
      Array.isArray(preserved) ? preserved.includes(hook) : Boolean(preserved),
    );
    if (after === before) continue;
    if (after === undefined) file.remove([...base, hook]);
    else file.set([...base, hook], after);
  }
  plan.write(path, file.text, PURPOSE);
}

function findConfigFile(root: string, types: string[]): string | undefined {
  const names = types.flatMap((type) => [`.${NAME}.${type}`, `${NAME}.${type}`]);
  return names.map((name) => join(root, name)).find((path) => existsSync(path));
}
