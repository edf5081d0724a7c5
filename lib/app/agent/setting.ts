// Finds the setting of a hook call: its repository, its run and the guard's mode.

import path from 'node:path';
import type { Call } from '../../agents/protocol/call.js';
import { openRun, type Run } from '../../agents/runs/run.js';
import { GUARD_MODES, type GuardMode } from '../../domain/settings.js';
import { configValue } from '../../git/checkout.js';
import { isCheckoutRoot } from '../../git/checkout-memo.js';
import { isInUse, isSwitchedOff, type Project } from '../../project/project.js';
import { notify, today, type Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';
import { recordCall } from './calls.js';

/** The root of the nearest work tree around a path, which need not exist. */
export function findCheckoutRoot(file: string): string | null {
  for (let folder = file; ; folder = path.dirname(folder)) {
    if (isCheckoutRoot(folder)) return folder;
    if (folder === path.dirname(folder)) return null;
  }
}

/** Returns null if there is no repository, or if this clone does not use git-decide. */
export async function openHookProject(
  workspace: Workspace,
  { host }: Call,
  root = findCheckoutRoot(workspace.cwd),
): Promise<Project | null> {
  if (root === null) return null;
  const opened = await openProject({ ...workspace, cwd: root });
  const project = opened.with({ workspace });
  if (!isInUse(project) || isSwitchedOff(project.repo)) return null;
  recordCall(project.repo, host.name, workspace.now());
  return project;
}

/** A host that names no session gets one run a day. */
export function openHookRun(project: Project, { host, session }: Call): Run {
  return openRun(project, host.protocol.runsAs, session || today(project.workspace));
}

export function readGuardMode({ repo, settings, workspace }: Project): GuardMode {
  const own = configValue(repo, 'decide.guard');
  const mode = GUARD_MODES.find((name) => name === own?.toLowerCase());
  if (own !== null && !mode) {
    const hint = `Set it to one of: ${GUARD_MODES.join(', ')}.`;
    notify(workspace, {
      message: `decide.guard is "${own}", which is not a valid mode, so it is ignored.`,
      hint,
    });
  }
  return mode ?? settings.guard;
}
