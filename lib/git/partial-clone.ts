import { configFlag } from './checkout.js';
import { askRemote } from './network.js';
import type { Repository } from './repository.js';

/**
 * In a blobless clone, fetches `oids` in one request. Git itself would make a request for each
 * blob.
 */
export async function fetchMissingBlobs(
  repo: Repository,
  remote: string | null,
  oids: string[],
): Promise<void> {
  if (remote === null || oids.length === 0 || !configFlag(repo, `remote.${remote}.promisor`))
    return;
  const flags = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--no-auto-gc'];
  const fetch = ['fetch', ...flags, '--filter=blob:none', '--stdin', '--', remote];
  // A failure is ignored here, since each missing event is reported when it is read.
  await askRemote(repo, {
    remote,
    purpose: 'send the files that this partial clone lacks',
    args: ['-c', 'fetch.negotiationAlgorithm=noop', ...fetch],
    input: `${oids.join('\n')}\n`,
  });
}
