import { DEFAULT_SETTINGS, type Settings } from '../../domain/settings.js';
import { configValue } from '../../git/checkout.js';
import { type Branch, findRemoteDefaultBranch } from '../../git/refs.js';
import { openRepository } from '../../git/repository.js';
import { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { chooseRulings, openMirrorLog } from '../../rulings/choose.js';
import { getLogRemoteName } from '../../store/remote-name.js';
import { readCommittedSettings, readWorkingSettings } from '../../store/settings.js';

export interface OpenOptions {
  /** Read every setting from this commit id, so that a change cannot loosen its own check. */
  settingsAt?: string;
  /** With `settingsAt`: a commit whose ruling files count in addition to those at `settingsAt`. */
  rulingsAt?: string;
  /** The default branch as the remote gave it, in place of what this clone knows or guesses. */
  defaultBranch?: Branch | null;
}

const SHARED_KEYS: (keyof Settings)[] = [
  'log',
  'reviewers',
  'branch',
  'adr',
  'rulings',
  'published',
];

/** With warm caches, this starts no program. */
export async function openProject(
  workspace: Workspace,
  options: OpenOptions = {},
): Promise<Project> {
  const repo = { ...openRepository(workspace.cwd, workspace.env), waiting: workspace.waiting };
  const name = getLogRemoteName(repo);
  const remote = configValue(repo, `remote.${name}.url`) === null ? null : name;
  const { settingsAt, defaultBranch = remote ? findRemoteDefaultBranch(repo, remote) : null } =
    options;
  // Anyone can change the working tree's list of reviewers, but not the default branch's.
  const onDefault =
    defaultBranch &&
    (await readCommittedSettings(repo, defaultBranch.tip, `${remote}/${defaultBranch.name}`, {
      only: SHARED_KEYS,
      orEarlier: true,
    }));
  const own = settingsAt
    ? await readCommittedSettings(repo, settingsAt, settingsAt.slice(0, 12), { orEarlier: true })
    : await readWorkingSettings(repo);
  const fault = own?.fault ?? onDefault?.fault;
  for (const message of [...(own?.warnings ?? []), ...(fault ? [fault] : [])])
    notify(workspace, { message });
  const settings = own?.settings ?? DEFAULT_SETTINGS;
  const trusted = onDefault?.settings ?? settings;
  const trust = { logId: trusted.log ?? settings.log ?? '', reviewers: trusted.reviewers };
  // A branch from before `.decide.yml` existed still shares the log the way the team does.
  const branch = (own ?? onDefault)?.settings.branch ?? null;
  const { rulings, rulingFolders } = await chooseRulings(repo, {
    settings,
    defaultBranch: defaultBranch &&
      onDefault && { tip: defaultBranch.tip, settings: onDefault.settings },
    range: settingsAt ? { base: settingsAt, tip: options.rulingsAt ?? null } : null,
  });
  return new Project({
    workspace,
    log: { repo, remote, branch, trust, rulings },
    settings,
    configured: own !== null,
    defaultBranch: defaultBranch &&
      onDefault && { tip: defaultBranch.tip, adr: onDefault.settings.adr },
    rulingFolders,
    openFollowedLog: (folder, state) => openMirrorLog(folder, repo.env, state),
  });
}
