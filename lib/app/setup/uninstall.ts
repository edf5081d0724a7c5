import { basename, dirname } from 'node:path';
import {
  type AgentSetup,
  disconnectHost,
  readConnection,
} from '../../agents/connect/connection.js';
import { HOSTS, parseHostNames } from '../../agents/hosts.js';
import { openRepository, pathInRepository, type Repository } from '../../git/repository.js';
import { gitOrNull } from '../../git/run.js';
import { isInside } from '../../install/disk.js';
import { removeCloneHooks, removeGitHooks } from '../../install/git-hooks/install.js';
import { restoreOriginals } from '../../install/originals.js';
import type { Plan } from '../../install/plan.js';
import { openRepositoryOrNull } from '../../project/repository-if-any.js';
import { tryOrWarn, type Workspace } from '../../project/workspace.js';
import { applyRefspecs, planRefspecRemoval } from '../../store/refspecs.js';
import { openProject } from '../open/project.js';
import { keepTerms } from '../share/terms.js';
import { forgetTracker } from '../tracker/forget.js';
import {
  applyConfig,
  applyPlan,
  listConfigChanges,
  listTeamFiles,
  type NextStep,
  reportFileChanges,
  type SetupReport,
} from './changes.js';
import { planHookConfig } from './hook-config.js';
import {
  originalsFile,
  planOffSwitch,
  removeCiJobs,
  removeFromAgents,
  runOrWarn,
} from './removal.js';
import { buildAgentSite, buildHookSite, newPlan } from './sites.js';

export interface UninstallInput {
  /** Disconnect these hosts, and leave the rest. */
  hosts?: string[] | undefined;
  /** Edit the user's own agent settings, and leave the repository. */
  user?: boolean | undefined;
  /** Remove only what belongs to this clone, and leave the team's files. */
  clone?: boolean | undefined;
  dryRun?: boolean | undefined;
}

const DATA_KEPT: NextStep = {
  text: 'The decisions and .decide.yml are kept. To use them again:',
  command: 'git decide init',
};
const SWITCHED_OFF: NextStep = {
  text: "The team's files are as they were, and their hooks do nothing in this clone. To rejoin:",
  command: 'git decide init',
};

export async function uninstall(
  workspace: Workspace,
  input: UninstallInput = {},
): Promise<SetupReport> {
  if (input.hosts || input.user) return disconnect(workspace, input);
  const dryRun = input.dryRun ?? false;
  const repo = openRepository(workspace.cwd, workspace.env);
  const site = buildAgentSite(workspace, repo);
  const plan = newPlan(repo);
  const hooks = buildHookSite(workspace, repo);
  if (input.clone) {
    removeCloneHooks(plan, hooks);
    keepTrackedFiles(plan, repo);
    planOffSwitch(plan, repo, true);
  } else {
    removeGitHooks(plan, hooks);
    removeFromAgents(plan, site);
    removeCiJobs(plan, site);
  }
  removeUserLevelServers(plan, site);
  const config = planHookConfig(repo, null, null, { switchOff: input.clone });
  const refspecs = planRefspecRemoval({ repo });
  const copy = await forgetTracker(workspace, { dryRun });
  if (!dryRun) {
    await keepFetched(workspace);
    // The config changes first, so that core.hooksPath never names a folder that is gone.
    applyConfig(repo, config);
    applyRefspecs({ repo }, refspecs);
  }
  const changes = [
    ...finishRemoval(workspace, repo, plan, dryRun),
    ...listConfigChanges(config, refspecs),
  ];
  if (copy) {
    const target = pathInRepository(repo, repo.cwd, copy) ?? copy;
    changes.push({ action: 'delete', target, detail: 'the copy of the tracker' });
  }
  const next = changes.length > 0 && !dryRun ? [input.clone ? SWITCHED_OFF : DATA_KEPT] : [];
  return { dryRun, changes, next };
}

/** Lists the files of the team that a plain `uninstall` would change or delete. */
export async function listTeamFilesToUninstall(workspace: Workspace): Promise<string[]> {
  const { changes } = await uninstall({ ...workspace, notices: [] }, { dryRun: true });
  return listTeamFiles(openRepository(workspace.cwd, workspace.env), changes);
}

/** Drops the edit of a file that is meant to be personal, but that the team has committed. */
function keepTrackedFiles(plan: Plan, { commonDir, env }: Repository): void {
  for (const { path, before, purpose } of plan.edits) {
    if (isInside(commonDir, path)) continue;
    if (gitOrNull({ cwd: dirname(path), env }, ['ls-files', '--', basename(path)]))
      plan.put(path, before, purpose);
  }
}

function disconnect(
  workspace: Workspace,
  { hosts, user, dryRun = false }: UninstallInput,
): SetupReport {
  const repo = user
    ? openRepositoryOrNull(workspace)
    : openRepository(workspace.cwd, workspace.env);
  const site = buildAgentSite(workspace, repo);
  const plan = newPlan(repo);
  for (const host of hosts ? parseHostNames(hosts) : HOSTS) {
    runOrWarn(plan, () =>
      disconnectHost(plan, site, host, user || !host.project ? 'user' : 'project'),
    );
  }
  return { dryRun, changes: finishRemoval(workspace, repo, plan, dryRun), next: [] };
}

function finishRemoval(
  workspace: Workspace,
  repo: Repository | null,
  plan: Plan,
  dryRun: boolean,
): SetupReport['changes'] {
  if (repo) restoreOriginals(plan, originalsFile(repo));
  if (!dryRun) applyPlan(workspace, repo, plan);
  return reportFileChanges(workspace, repo, plan);
}

/** For a host with no project settings, the user's own settings may point at this repository. */
function removeUserLevelServers(plan: Plan, site: AgentSetup): void {
  for (const host of HOSTS.filter(({ project }) => !project)) {
    runOrWarn(plan, () => {
      const { launch } = readConnection(plan, site, host, 'user');
      if (site.root && launch?.includes(site.root)) disconnectHost(plan, site, host, 'user');
    });
  }
}

/** Merges what was fetched into the clone's own refs, so that pruning cannot delete it. */
async function keepFetched(workspace: Workspace): Promise<void> {
  await tryOrWarn(workspace, async () => {
    const project = await openProject(workspace);
    await project.read(() => null, { terms: false });
    await keepTerms(project);
  });
}
