import { findRemoteDefaultBranch } from '../../git/refs.js';
import { fetchRefs, remoteUrl } from '../../git/remotes.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { applyRefspecs, planRefspecs } from '../../store/refspecs.js';
import { getLogRemoteName } from '../../store/remote-name.js';
import { openCopy } from '../../tracker/copy.js';
import { openProject } from '../open/project.js';
import type { FetchedTracker } from '../tracker/fetch.js';
import type { FetchOutcome } from './fetch-followed.js';
import { warnOfLapsedRulings } from './lapsed.js';
import { noSuchRemoteError } from './no-remote.js';
import { type Shared, share } from './share.js';

export interface Synced {
  /** Null in a repository with no remote, which only follows others or reads a tracker. */
  shared: Shared | null;
  followed: FetchOutcome[];
  /** Null where this clone has no copy of the tracker, or its fetch could not start. */
  tracker: FetchedTracker | null;
}

/**
 * Fetches what is followed, shares the log with its remote or just this once with another, and
 * brings any copy of the tracker up to date.
 */
export async function sync(workspace: Workspace, other?: string): Promise<Synced> {
  const project = await fetchMergedRulings(await openProject(workspace));
  const remote = other ?? getLogRemoteName(project.repo);
  const hasRemote = remoteUrl(project.repo, remote) !== null;
  const follows = project.settings.follow.length > 0;
  const hasCopy = openCopy(project.repo.stateDir) !== null;
  if (!hasRemote && (other !== undefined || !(follows || hasCopy)))
    throw noSuchRemoteError(project.repo, remote);
  let followed: FetchOutcome[] = [];
  if (follows) {
    const { fetchAllFollowed } = await import('./fetch-followed.js');
    followed = await fetchAllFollowed(project);
  }
  applyRefspecs(project.log, planRefspecs(project.log));
  const shared = hasRemote ? await share(project.withLog({ remote }), remote) : null;
  // Reports what is still missing or unreadable.
  await project.read(() => {}, { reportGaps: true });
  await warnOfLapsedRulings(project, true);
  if (!hasCopy) return { shared, followed, tracker: null };
  const { fetchTrackerOrWarn } = await import('../tracker/fetch.js');
  return { shared, followed, tracker: await fetchTrackerOrWarn(workspace, { onlyUpdate: true }) };
}

/**
 * Under `rulings: merge`, rulings come with the default branch, so this fetches that branch and
 * opens the project again. If the fetch fails, sharing reports why later.
 */
async function fetchMergedRulings(project: Project): Promise<Project> {
  const { repo, remote, rulings } = project.log;
  const name = rulings.usesFiles && remote && findRemoteDefaultBranch(repo, remote)?.name;
  if (!name || !remote) return project;
  await fetchRefs(repo, remote, [`+refs/heads/${name}:refs/remotes/${remote}/${name}`]);
  return openProject(project.workspace);
}
