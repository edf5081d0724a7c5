import fs from 'node:fs';
import { UserError } from '../domain/errors.js';
import { withoutCredentials } from '../git/network.js';
import { clearDeadLock } from '../git/ref-locks.js';
import { readRef } from '../git/refs.js';
import { fetchRefs } from '../git/remotes.js';
import { git } from '../git/run.js';
import { LOST_RACE, retryRaces } from '../git/update-refs.js';
import { termsTrackingRef } from './cards/refs.js';
import { type Log, notesTrackingRef, trackingRef } from './log.js';
import { buildRefspecs, remoteLogRef } from './refspecs.js';
import { unfetchedMarkerPath } from './unfetched.js';

/** Updates the tracking refs, and returns the remote's tip, or null if the remote has no log. */
export async function fetchLog(log: Log, remote: string): Promise<string | null> {
  const { repo } = log;
  await retryRaces(trackingRef(remote), async () => {
    const { ok, stderr } = await fetchRefs(repo, remote, buildRefspecs(log, remote), ['--prune']);
    if (ok) return;
    if (!/cannot lock ref.*(?:File exists|but expected|already exists)/.test(stderr)) {
      throw new UserError(
        'remote',
        `Could not fetch from ${remote}: ${withoutCredentials(stderr)}`,
        {
          hint: 'Check the connection and your access, then run `git decide sync`.',
        },
      );
    }
    const refs = [trackingRef(remote), notesTrackingRef(remote), termsTrackingRef(log, remote)];
    for (const ref of refs) clearDeadLock(repo, ref);
    return LOST_RACE;
  });
  const tip = readRef(repo, trackingRef(remote));
  if (tip !== null) fs.rmSync(unfetchedMarkerPath(log), { force: true });
  return tip;
}

/**
 * Git cannot hold both a ref and a ref below it. Returns an error if the last fetch found a ref
 * below the log's name.
 */
export function findRefInTheWay(log: Log, remote: string): UserError | null {
  const tracking = trackingRef(remote);
  const below = git(log.repo, ['for-each-ref', '--count=1', '--format=%(refname)', `${tracking}/`]);
  if (below === '') return null;
  const name = remoteLogRef(log) + below.slice(tracking.length);
  const cause = `${remote} has a ref ${name}, so it cannot hold the log at ${remoteLogRef(log)}.`;
  return new UserError('remote', cause, {
    hint: 'Rename or delete that ref there. Then run `git decide sync` in each clone whose pull fails.',
  });
}
