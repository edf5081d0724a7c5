import path from 'node:path';
import type { FileEdit } from '../../agents/protocol/edit.js';
import { readPatch } from '../../agents/protocol/patch.js';
import type { ToolAction } from '../../agents/protocol/tools.js';
import type { ShellEffect } from '../../agents/shell/effects.js';
import type { Overreach } from '../../agents/shell/overreach.js';
import type { AgentCommand } from '../../domain/change.js';
import { resolveExistingPart } from '../../git/repository.js';
import type { Workspace } from '../../project/workspace.js';
import type { LoadCommands } from '../../system/command-line.js';
import { findCheckoutRoot } from './setting.js';

/** What a tool call would do to one repository. Paths are absolute. */
export interface ToolPlan {
  edits: FileEdit[];
  /** Every file that the call changes, whether or not the new content is known. */
  files: string[];
  /** The files that the call writes in a way that `edits` does not show. */
  unseen: string[];
  overreaches: Overreach[];
  commands: AgentCommand[];
}

/**
 * Returns a plan for each work tree, keyed by its root. A file is checked by the rules of its own
 * repository, which for a worktree or a submodule is not the session's repository.
 */
export async function planToolCall(
  action: ToolAction,
  workspace: Workspace,
  commands: LoadCommands,
): Promise<Map<string, ToolPlan>> {
  const plans = new Map<string, ToolPlan>();
  for (const { folder, overreach, ...effect } of await listToolEffects(
    action,
    workspace,
    commands,
  )) {
    const edits = effect.edits.map((edit) => resolveEditPaths(edit, folder));
    const files = effect.files.concat(edits.flatMap(listEditedFiles));
    for (const edit of edits) getOrAddPlan(plans, findCheckoutRoot(edit.path))?.edits.push(edit);
    for (const file of files) getOrAddPlan(plans, findCheckoutRoot(file))?.files.push(file);
    const seen = edits.flatMap(listEditedFiles);
    for (const file of effect.files.map(resolveExistingPart)) {
      if (!seen.includes(file)) getOrAddPlan(plans, findCheckoutRoot(file))?.unseen.push(file);
    }
    for (const command of effect.commands ?? [])
      getOrAddPlan(plans, findCheckoutRoot(command.folder))?.commands.push(command);
    if (overreach)
      getOrAddPlan(
        plans,
        findCheckoutRoot(folder) ?? findCheckoutRoot(workspace.cwd),
      )?.overreaches.push(overreach);
  }
  return plans;
}

/**
 * Returns the plan for `root`, adding an empty one if needed. Returns undefined for a null root,
 * which means outside any repository.
 */
export function getOrAddPlan(
  plans: Map<string, ToolPlan>,
  root: string | null,
): ToolPlan | undefined {
  if (root === null) return undefined;
  if (!plans.has(root))
    plans.set(root, { edits: [], files: [], unseen: [], overreaches: [], commands: [] });
  return plans.get(root);
}

async function listToolEffects(
  action: ToolAction,
  { cwd, env }: Workspace,
  commands: LoadCommands,
): Promise<ShellEffect[]> {
  if (action.kind === 'unread') return [];
  if (action.kind === 'shell') {
    const shell = await import('../../agents/shell/effects.js');
    const { command, folder = '', isPowerShell } = action;
    return shell.listShellEffects(command, path.resolve(cwd, folder), commands, {
      env,
      isPowerShell,
    });
  }
  const edits = action.kind === 'patch' ? readPatch(action.text) : action.edits;
  return [{ folder: cwd, edits, files: [], overreach: null }];
}

/** Writing through a symlink changes what it points to. Deleting it does not. */
function resolveEditPaths(edit: FileEdit, folder: string): FileEdit {
  const absolute = (file: string): string => path.resolve(folder, file.replaceAll('\\', '/'));
  if (edit.kind === 'delete') return { ...edit, path: absolute(edit.path) };
  const moved = edit.kind === 'patch' && edit.moveTo ? { moveTo: absolute(edit.moveTo) } : {};
  return { ...edit, ...moved, path: resolveExistingPart(absolute(edit.path)) };
}

function listEditedFiles(edit: FileEdit): string[] {
  return edit.kind === 'patch' && edit.moveTo ? [edit.path, edit.moveTo] : [edit.path];
}
