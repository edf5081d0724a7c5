import { UserError } from '../../domain/errors.js';
import { listRemoteNames } from '../../git/checkout.js';
import type { Repository } from '../../git/repository.js';
import type { Project } from '../../project/project.js';
import { notify } from '../../project/workspace.js';
import { getLogRemoteName } from '../../store/remote-name.js';

export function noSuchRemoteError(repo: Repository, remote: string): UserError {
  const names = listRemoteNames(repo);
  const hint =
    names.length === 0
      ? 'The decisions are safe in this clone. Add a remote with `git remote add origin URL`.'
      : `The remotes are ${names.join(', ')}. \`git config decide.remote NAME\` picks the one that shares decisions.`;
  return new UserError('remote', `There is no remote named ${remote}.`, { hint });
}

/**
 * Warns if the clone has remotes but none of them shares decisions, as after `git clone --origin
 * upstream`. Someone who has remotes expects to be sharing.
 */
export function warnIfUnshared({ workspace, repo, log }: Project): void {
  if (log.remote !== null || listRemoteNames(repo).length === 0) return;
  const { message, hint } = noSuchRemoteError(repo, getLogRemoteName(repo));
  notify(workspace, { message: `Decisions are not being shared. ${message}`, hint });
}
