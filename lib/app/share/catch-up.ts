// What every command ends with, so that a fetch needs no hook.

import { isUserError } from '../../domain/errors.js';
import { repositoryIfAny } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import { fetchedTips, isKept } from '../../store/kept.js';
import { planRefspecRemoval } from '../../store/refspecs.js';
import { openProject } from '../open/project.js';

/** In a clone whose plain fetches bring the log. */
export function catchUpAfterCommand(workspace: Workspace): Promise<void> {
  return inSilence(async () => {
    const repo = repositoryIfAny(workspace);
    if (!repo || planRefspecRemoval({ repo }).length === 0) return;
    if (!isKept(repo, fetchedTips(repo))) await catchUp(workspace);
  });
}

/** Keeps what was fetched. It says nothing: a pull, a push and `doctor` tell of what stands in the way. */
export function catchUp(workspace: Workspace): Promise<void> {
  return inSilence(async () => {
    const { keepWhatArrived } = await import('./keep.js');
    await keepWhatArrived(await openProject({ ...workspace, notices: [] }));
  });
}

/** Where nothing can be written, as in an agent's sandbox, it is left to the next command. */
async function inSilence(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isUserError(error) && !(error as NodeJS.ErrnoException).syscall) throw error;
  }
}
