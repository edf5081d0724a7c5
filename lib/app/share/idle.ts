// Every git hook ends by saving whether the next post-commit hook has work, so that an idle hook
// need not start Node.
import { readRefs } from '../../git/refs.js';
import { findAwaitedCommits } from '../../project/made.js';
import { isInUse, type Project } from '../../project/project.js';
import { dropIdleMark, saveIdleMark } from '../../store/idle-mark.js';
import { areFetchedTipsKept, listFetchedRefs, readFetchedTips } from '../../store/kept.js';
import { LOCAL_REF, LOG_REF } from '../../store/log.js';

/** Merges what was fetched, and saves whether an event waits for the next commit. */
export async function updateIdleMark(project: Project): Promise<void> {
  const { repo, log, workspace } = project;
  if (!isInUse(project)) return;
  if (log.remote !== null && !areFetchedTipsKept(repo, readFetchedTips(repo))) {
    const { catchUp } = await import('./catch-up.js');
    await catchUp(workspace);
  }
  const { anywhere, branches } = findAwaitedCommits(project);
  const refs = [LOG_REF, LOCAL_REF, ...listFetchedRefs(repo), ...branches];
  const tips = readRefs(repo, refs);
  if (log.remote !== null && !areFetchedTipsKept(repo, tips)) return dropIdleMark(repo);
  saveIdleMark(repo, { isDue: anywhere, refs, tips });
}
