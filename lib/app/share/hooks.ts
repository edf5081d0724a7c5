// Makes a plain `git push` send the decisions too.

import { readPushFlags } from '../../git/push-flags.js';
import { findRemoteDefaultBranch, type Head, readHead } from '../../git/refs.js';
import { remoteUrl } from '../../git/remotes.js';
import { isInUse, type Project } from '../../project/project.js';
import { LOCAL_TERMS_REF, remoteTermsRef } from '../../store/cards/refs.js';
import { LOCAL_REF, NOTES_REF } from '../../store/log.js';
import { applyRefspecs, planRefspecs, remoteLogRef } from '../../store/refspecs.js';
import { warnIfUnshared } from './no-remote.js';
import { type Shared, share } from './share.js';

export interface PushUnderWay {
  /** A remote's name, or a URL. */
  remote: string;
  /** A null commit deletes the remote ref. */
  updates: { localRef: string; commit: string | null; remoteRef: string }[];
}

/** Whether a push, such as `--mirror`, would publish the proposals that must stay in this clone. */
export function sendsLocalProposals({ updates }: PushUnderWay): boolean {
  return updates.some(({ localRef }) => [LOCAL_REF, LOCAL_TERMS_REF].includes(localRef));
}

/** Returns null if this push should not share the decisions. */
export async function shareWithPush(project: Project, push: PushUnderWay): Promise<Shared | null> {
  const { log, repo } = project;
  const { remote } = log;
  if (!isInUse(project)) return null;
  warnIfUnshared(project);
  if (remote === null || ![remote, remoteUrl(repo, remote)].includes(push.remote)) return null;
  if (readPushFlags(repo).isDryRun) return null;
  applyRefspecs(log, planRefspecs(log));
  const logUpdate = push.updates.find(({ remoteRef }) => remoteRef === remoteLogRef(log));
  if (logUpdate) {
    const { keepOverwrittenEvents } = await import('./keep.js');
    await keepOverwrittenEvents(project, remote, logUpdate.commit);
  }
  // The push has already compared these refs with the remote's, and would fail if we moved them.
  const sideRefs = [NOTES_REF, remoteTermsRef(log)];
  const namesOurRefs =
    logUpdate || push.updates.some(({ remoteRef }) => sideRefs.includes(remoteRef));
  return namesOurRefs ? null : share(project, remote, listPushedBranches(project, remote, push));
}

/** Returns the branches that a push sends, other than the default branch, by their local names. */
function listPushedBranches({ repo }: Project, remote: string, { updates }: PushUnderWay): Head[] {
  const trunk = `refs/heads/${findRemoteDefaultBranch(repo, remote)?.name}`;
  return updates
    .filter(({ remoteRef }) => remoteRef.startsWith('refs/heads/') && remoteRef !== trunk)
    .map(({ localRef, commit }) => ({
      branch: localRef === 'HEAD' ? readHead(repo).branch : localRef.replace('refs/heads/', ''),
      commit,
    }));
}
