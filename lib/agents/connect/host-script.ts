// A host that has no hook commands gets a script from `hooks/`, which calls the hooks for it.
import { readFileSync } from 'node:fs';
import type { Plan } from '../../install/plan.js';
import { type HookOwner, installAdviceText } from './hook-line.js';

const PURPOSE = 'agent hooks';
const MARKER = '// Written by `git decide connect`';

/** A script that no longer has our marker belongs to the user, and is left alone. */
export function addScript(plan: Plan, path: string, template: string, owner: HookOwner): void {
  if (plan.text(path) !== null && !plan.mentions(path, MARKER)) return;
  const text = readFileSync(template, 'utf8');
  const project =
    owner.level === 'project' && `{\n  advice: '${installAdviceText(owner.isDependency)}',\n}`;
  plan.write(
    path,
    project ? text.replace('PROJECT = null', `PROJECT = ${project}`) : text,
    PURPOSE,
  );
}

export function removeScript(plan: Plan, path: string): void {
  if (plan.mentions(path, MARKER)) plan.write(path, null, PURPOSE);
}
