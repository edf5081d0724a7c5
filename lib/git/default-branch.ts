import { UserError } from '../domain/errors.js';
import { askRemote, withoutCredentials } from './network.js';
import { type Branch, resolveCommit } from './refs.js';
import { fetchRefs } from './remotes.js';
import type { Repository } from './repository.js';
import type { GitOutcome } from './run.js';

/**
 * Asks which branch the remote's HEAD is on now, and fetches its tip. Returns null if that branch
 * has no commit.
 */
export async function askDefaultBranch(repo: Repository, remote: string): Promise<Branch | null> {
  const requireOutput = ({ ok, stdout, stderr }: GitOutcome): string => {
    if (ok) return stdout.toString();
    throw new UserError('remote', `Could not fetch from ${remote}: ${withoutCredentials(stderr)}`, {
      hint: 'Check the connection and your access. The settings on its default branch are needed to know which rulings count.',
    });
  };
  const args = ['ls-remote', '--symref', '--', remote, 'HEAD'];
  const listing = requireOutput(
    await askRemote(repo, { remote, purpose: 'name its default branch', args }),
  );
  const tip = /^(\w+)\tHEAD$/m.exec(listing)?.[1];
  if (!tip) return null;
  const name = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? 'HEAD';
  if (!resolveCommit(repo, tip)) requireOutput(await fetchRefs(repo, remote, ['HEAD']));
  return { name, tip };
}
