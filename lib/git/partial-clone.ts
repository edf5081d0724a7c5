import { configFlag } from './checkout.js';
import type { Repository } from './repository.js';
import { tryGitUnhooked } from './run.js';

/** In a blobless clone, gets `oids` in one request. Git itself would make one for each. */
export function fetchMissingBlobs(repo: Repository, remote: string | null, oids: string[]): void {
  if (oids.length === 0 || !configFlag(repo, `remote.${remote}.promisor`)) return;
  const flags = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--no-auto-gc'];
  const fetch = ['fetch', ...flags, '--filter=blob:none', '--stdin', '--', remote ?? ''];
  // If it fails, reading reports each missing event.
  tryGitUnhooked(repo, ['-c', 'fetch.negotiationAlgorithm=noop', ...fetch], {
    input: `${oids.join('\n')}\n`,
  });
}
