import fs from 'node:fs';
import path from 'node:path';
import type { FileEdit } from '../../hosts/protocol/edit.js';
import { readPatch } from '../../hosts/protocol/patch.js';
import type { Overreach } from '../../hosts/protocol/shell/overreach.js';
import type { Action } from '../../hosts/protocol/tools.js';
import { checkoutOf } from './setting.js';

/** What a tool call would do to one repository. Paths are absolute. */
export interface Plan {
  edits: FileEdit[];
  /** Every file that it changes, the content known or not. */
  files: string[];
  overreaches: Overreach[];
}

/**
 * A plan for each work tree, by its root. A file answers to its own repository, which for a
 * worktree or a submodule is not the session's.
 */
export async function plansOf(action: Action, cwd: string): Promise<Map<string, Plan>> {
  const plans = new Map<string, Plan>();
  const planAt = (root: string | null): Plan => {
    const plan = plans.get(root ?? '') ?? { edits: [], files: [], overreaches: [] };
    if (root !== null) plans.set(root, plan);
    return plan;
  };
  const addFile = (file: string): void => void planAt(checkoutOf(file)).files.push(file);
  const addEdit = (given: FileEdit, folder: string): void => {
    const edit = placed(given, folder);
    planAt(checkoutOf(edit.path)).edits.push(edit);
    addFile(edit.path);
    if (edit.kind === 'patch' && edit.moveTo) addFile(edit.moveTo);
  };
  if (action.kind !== 'shell') {
    for (const edit of action.kind === 'patch' ? readPatch(action.text) : action.edits)
      addEdit(edit, cwd);
    return plans;
  }
  const { effectsOf } = await import('../../hosts/protocol/shell/effects.js');
  for (const { folder, edits, files, overreach } of effectsOf(
    action.command,
    path.resolve(cwd, action.folder ?? ''),
  )) {
    for (const edit of edits) addEdit(edit, folder);
    for (const file of files) addFile(file);
    if (overreach) planAt(checkoutOf(folder) ?? checkoutOf(cwd)).overreaches.push(overreach);
  }
  return plans;
}

function placed(edit: FileEdit, folder: string): FileEdit {
  const absolute = (file: string): string => path.resolve(folder, file.replaceAll('\\', '/'));
  if (edit.kind === 'delete') return { ...edit, path: absolute(edit.path) };
  const moved = edit.kind === 'patch' && edit.moveTo ? { moveTo: absolute(edit.moveTo) } : {};
  return { ...edit, ...moved, path: followed(absolute(edit.path)) };
}

/** Writing through a symlink changes what it points to. */
function followed(file: string): string {
  const parent = path.dirname(file);
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  return parent === file ? file : path.join(followed(parent), path.basename(file));
}
