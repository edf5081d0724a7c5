import fs from 'node:fs';
import { UserError } from '../domain/errors.js';
import { withoutCredentials } from '../git/network.js';
import { clearDeadLock } from '../git/ref-locks.js';
import { readRef } from '../git/refs.js';
import { fetchRefs } from '../git/remotes.js';
import { LOST_RACE, retryRaces } from '../git/update-refs.js';
import { termsTrackingRef } from './cards/refs.js';
import { type Log, notesTrackingRef, trackingRef } from './log.js';
import { buildRefspecs } from './refspecs.js';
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
