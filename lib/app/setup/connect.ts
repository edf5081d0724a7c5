import { connectHost, connectPlugin, connectServer } from '../../agents/connect/connection.js';
import { canRun } from '../../agents/connect/executable.js';
import { parseHostNames } from '../../agents/hosts.js';
import { openRepository } from '../../git/repository.js';
import { openRepositoryOrNull } from '../../project/repository-if-any.js';
import { readVersion } from '../../project/version.js';
import type { Workspace } from '../../project/workspace.js';
import { applyPlan, reportFileChanges, type SetupReport, warnOfIgnored } from './changes.js';
import { withoutPackageRunnerEnv } from './doctor/shell-env.js';
import { listHostSteps, NOT_ON_PATH } from './next-steps.js';
import { prepareForRemoval } from './removal.js';
import { buildAgentSite, newPlan } from './sites.js';

export interface ConnectInput {
  hosts: string[];
  /** Edit the user's own settings. This is always done for a host that has no project settings. */
  user?: boolean | undefined;
  /** Install the host's plugin, which also goes in the user's own settings. */
  plugin?: boolean | undefined;
  /** Add no hooks and no instructions. */
  serverOnly?: boolean;
  dryRun?: boolean | undefined;
}

export async function connect(
  workspace: Workspace,
  { hosts: names, user, plugin, serverOnly, dryRun = false }: ConnectInput,
): Promise<SetupReport> {
  const hosts = parseHostNames(names);
  const level = user || plugin ? 'user' : 'project';
  const needsProject = level === 'project' && hosts.some(({ project }) => project);
  const repo = needsProject
    ? openRepository(workspace.cwd, workspace.env)
    : openRepositoryOrNull(workspace);
  const site = buildAgentSite(workspace, repo);
  const plan = newPlan(repo);
  const add = serverOnly ? connectServer : connectHost;
  for (const host of hosts) {
    if (plugin) connectPlugin(plan, site, host, readVersion(workspace));
    else add(plan, site, host, host.project ? level : 'user');
  }
  if (repo && needsProject) warnOfIgnored(plan, repo);
  const changes = reportFileChanges(workspace, repo, plan);
  if (dryRun) return { dryRun, changes, next: [] };
  if (changes.length > 0) {
    if (repo && needsProject) prepareForRemoval(plan, repo, site);
    applyPlan(workspace, repo, plan);
  }
  const isFound =
    !plugin || canRun('git-decide', withoutPackageRunnerEnv(workspace.env).PATH, null);
  return {
    dryRun,
    changes,
    next: [...listHostSteps(hosts, level), ...(isFound ? [] : [NOT_ON_PATH])],
  };
}
