// Every command ends by merging what was fetched, so that `git fetch` needs no hook.

import { isUserError } from '../../domain/errors.js';
import { openRepositoryOrNull } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import { areFetchedTipsKept, readFetchedTips } from '../../store/kept.js';
import { planRefspecRemoval } from '../../store/refspecs.js';
import { openProject } from '../open/project.js';

/** Catches up only in a clone where a plain `git fetch` brings the log. */
export function catchUpAfterCommand(workspace: Workspace): Promise<void> {
  return ignoreExpectedErrors(async () => {
    const repo = openRepositoryOrNull(workspace);
    if (!repo || planRefspecRemoval({ repo }).length === 0) return;
    if (!areFetchedTipsKept(repo, readFetchedTips(repo))) await catchUp(workspace);
  });
}

/**
 * Merges what was fetched into the clone's own refs. Problems are not reported here, because a
 * pull, a push and `doctor` report them.
 */
export function catchUp(workspace: Workspace): Promise<void> {
  return ignoreExpectedErrors(async () => {
    const { mergeFetchedRefs } = await import('./keep.js');
    await mergeFetchedRefs(await openProject({ ...workspace, notices: [] }));
  });
}

/** If nothing can be written, as in an agent's sandbox, the work is left to the next command. */
async function ignoreExpectedErrors(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isUserError(error) && !(error as NodeJS.ErrnoException).syscall) throw error;
  }
}
