import path from 'node:path';
import { SETTINGS_FILE } from '../../../domain/settings.js';
import { findHooksFolder } from '../../../git/config.js';
import { getGitIdentity } from '../../../git/identity.js';
import { withoutCredentials } from '../../../git/network.js';
import { findRemoteDefaultBranch } from '../../../git/refs.js';
import { remoteUrl } from '../../../git/remotes.js';
import type { Workspace } from '../../../project/workspace.js';
import { LOG_REF, readTips, trackingRef } from '../../../store/log.js';
import { remoteLogRef } from '../../../store/refspecs.js';
import { openProject } from '../../open/project.js';

/**
 * Shows how this checkout resolves to a repository, a remote and a log. A value is null if there is
 * no such thing.
 */
export async function describeCheckout(
  workspace: Workspace,
): Promise<Record<string, string | null>> {
  const { repo, log, settings, configured } = await openProject(workspace);
  const { remote, trust } = log;
  const tips = readTips(log);
  const identity = getGitIdentity(repo);
  const names = (list: { name: string }[]): string | null =>
    list.map(({ name }) => name).join(', ') || null;
  return {
    root: repo.root,
    git_dir: repo.gitDir,
    common_dir: repo.commonDir,
    hooks_dir: findHooksFolder(repo),
    state_dir: repo.stateDir,
    settings: configured ? path.join(repo.cwd, SETTINGS_FILE) : null,
    identity: identity && `${identity.name} <${identity.email}>`,
    remote,
    remote_url: remote && withoutCredentials(remoteUrl(repo, remote) ?? ''),
    remote_ref: remote && remoteLogRef(log),
    default_branch: (remote && findRemoteDefaultBranch(repo, remote)?.name) ?? null,
    log_id: trust.logId || null,
    log_ref: LOG_REF,
    log_tip: tips.log,
    tracking_ref: remote && trackingRef(remote),
    tracking_tip: tips.tracking,
    reviewers: names(trust.reviewers),
    follows: names(settings.follow),
    program: workspace.program.bin,
  };
}
