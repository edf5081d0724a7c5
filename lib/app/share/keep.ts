// Moves what a pull or a fetch brought into the clone's own refs, so that it cannot be lost.

import path from 'node:path';
import { isInUse, type Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { pluralise } from '../../prose/text.js';
import { catchUpLog } from '../../store/catch-up.js';
import { listGainedEventIds } from '../../store/event-files.js';
import { fetchLog } from '../../store/fetch.js';
import { readFetchedTips, recordKeptTips } from '../../store/kept.js';
import { trackingRef } from '../../store/log.js';
import { applyRefspecs, planRefspecs, remoteLogRef } from '../../store/refspecs.js';
import { readOrNull } from '../../system/files.js';
import { refreshNotes } from '../links/notes.js';
import { openProject } from '../open/project.js';
import { setNewsBaseline } from './news.js';
import { type Renumbered, resolveNumberClashes } from './renumber.js';
import { keepTerms } from './terms.js';

/** Merges what was fetched into the clone's own refs, where no prune can reach it. */
export async function mergeFetchedRefs(project: Project): Promise<void> {
  const { repo, log } = project;
  const fetched = readFetchedTips(repo);
  await refreshNotes(project);
  const mergedTip = await catchUpLog(log);
  const hasTerms = await keepTerms(project);
  const hasLog = log.remote !== null && mergedTip === (fetched[trackingRef(log.remote)] ?? null);
  if (hasLog && hasTerms) recordKeptTips(repo, fetched);
  setNewsBaseline(project);
}

/**
 * Fetches the remote's log before a push replaces it. With `--mirror`, `--prune` or `--force`, the
 * push could otherwise destroy events that this clone lacks.
 */
export async function keepOverwrittenEvents(
  project: Project,
  remote: string,
  pushed: string | null,
): Promise<void> {
  const { log, workspace } = project;
  const dropped = listGainedEventIds(log, pushed, await fetchLog(log, remote));
  await keepTerms(project);
  if (dropped.length === 0) return;
  await refreshNotes(project);
  notify(workspace, {
    message: `This push deletes ${pluralise(dropped.length, 'decision update')} from ${remote}.`,
    hint: 'This clone has a copy. Run `git decide sync` next, to put that back.',
    isUrgent: true,
  });
}

/** Runs after a pull. Fetches the log if the pull left it out, and merges it. */
export async function keepPulledLog(workspace: Workspace): Promise<void> {
  const project = await openProject(workspace);
  const { log } = project;
  if (!isInUse(project)) return;
  setNewsBaseline(project);
  const missing = planRefspecs(log);
  applyRefspecs(log, missing);
  if (log.remote !== null && (missing.length > 0 || didPullSkipLog(project)))
    await fetchLog(log, log.remote);
  await mergeFetchedRefs(project);
}

/**
 * Runs after a pull. Copies the merged rulings to the log, and renumbers decisions that got the
 * same number.
 */
export async function keepMergedRulings(workspace: Workspace): Promise<Renumbered[]> {
  const project = await openProject(workspace);
  if (project.rulings.logRulingsCount) return [];
  await project.rulings.afterPull(project);
  return resolveNumberClashes(project);
}

/** `git pull origin main` fetches that branch alone, whatever the refspecs say. */
function didPullSkipLog({ workspace, repo, log }: Project): boolean {
  const words = workspace.env.GIT_REFLOG_ACTION?.split(' ') ?? [];
  if (words[0] !== 'pull' || !words.slice(0, -1).includes(log.remote ?? '')) return false;
  const fetched = readOrNull(path.join(repo.gitDir, 'FETCH_HEAD'))?.toString() ?? '';
  return !fetched.includes(`'${log.branch ?? remoteLogRef(log)}'`);
}
