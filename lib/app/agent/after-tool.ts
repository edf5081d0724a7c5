import type { Call } from '../../agents/protocol/call.js';
import { applyEdit, type FileEdit, undoEdit } from '../../agents/protocol/edit.js';
import type { HookAnswer } from '../../agents/protocol/reply.js';
import type { ToolAction } from '../../agents/protocol/tools.js';
import { type Run, recordTouches } from '../../agents/runs/run.js';
import type { FileChange } from '../../domain/change.js';
import { readFromDisk } from '../../git/changes/disk.js';
import { pathInRepository } from '../../git/repository.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import type { LoadCommands } from '../../system/command-line.js';
import { mayChangeChoices, mayHoldChoices } from '../guard/nudge/watched.js';
import { getOrAddPlan, planToolCall, type ToolPlan } from './plan.js';
import { findCheckoutRoot, openHookProject, openHookRun } from './setting.js';
import { joinParagraphs, releaseHeldTexts } from './tell.js';

/** Runs after a tool. Delivers what the guard could not say before the tool ran, and any nudge. */
export async function afterToolHook(
  workspace: Workspace,
  call: Call,
  commands: LoadCommands,
): Promise<HookAnswer> {
  const { action } = call;
  if (!action) return {};
  const plans = await planToolCall(action, workspace, commands);
  const checksWholeTurn = action.kind === 'shell' && mayChangeChoices(action.command);
  if (checksWholeTurn) getOrAddPlan(plans, findCheckoutRoot(workspace.cwd));
  const texts: HookAnswer['context'][] = [];
  for (const [root, plan] of plans) {
    const project = await openHookProject(workspace, call, root);
    if (!project) continue;
    const run = openHookRun(project, call);
    recordTouches(
      run,
      plan.files.flatMap((file) => relativePath(project, file) || []),
    );
    texts.push(...releaseHeldTexts(run));
    texts.push(
      checksWholeTurn
        ? await loadAndNudge(project, run, null)
        : await nudgeAboutEdits(project, run, action, plan),
    );
  }
  return { context: joinParagraphs(texts) };
}

async function nudgeAboutEdits(
  project: Project,
  run: Run,
  action: ToolAction,
  plan: ToolPlan,
): Promise<string | undefined> {
  const edits = plan.edits.filter((edit) => mayHoldChoices(relativePath(project, edit.path) ?? ''));
  if (edits.length === 0) return undefined;
  const original = action.kind === 'edits' ? action.original : undefined;
  const changes = edits.map((edit) => reconstructChange(project, edit, original));
  const isExact = new Set(edits.map((edit) => edit.path)).size === edits.length;
  return loadAndNudge(
    project,
    run,
    isExact && changes.every((change) => change !== null) ? changes : null,
  );
}

/** Returns null if the edit does not show what the file held before. */
function reconstructChange(
  project: Project,
  edit: FileEdit,
  original: string | undefined,
): FileChange | null {
  const path = relativePath(project, edit.path) ?? '';
  if (original !== undefined) {
    const before = original.replaceAll('\r\n', '\n');
    return { path, before, after: applyEdit(edit, before) };
  }
  const after = readFromDisk(project.repo, path)?.text ?? null;
  const before = after === null ? null : undoEdit(edit, after);
  return before === null ? null : { path, before, after };
}

async function loadAndNudge(
  project: Project,
  run: Run,
  changes: FileChange[] | null,
): Promise<string | undefined> {
  const { nudgeAgent } = await import('./nudge.js');
  return nudgeAgent(project, run, changes);
}

function relativePath({ repo }: Project, file: string): string | null {
  return pathInRepository(repo, repo.cwd, file);
}
