import path from 'node:path';
import {
  type AgentSetup,
  connectAnyAgent,
  connectHost,
  detectHosts,
  isConnected,
  renewHost,
} from '../../agents/connect/connection.js';
import { hasInstructions } from '../../agents/connect/instructions.js';
import type { Host } from '../../agents/host.js';
import { HOSTS, parseHostNames } from '../../agents/hosts.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import { openRepository } from '../../git/repository.js';
import { installGitHooks } from '../../install/git-hooks/install.js';
import { retireHook } from '../../install/git-hooks/retired.js';
import { restoreOriginals } from '../../install/originals.js';
import type { Plan } from '../../install/plan.js';
import { claimLog, writeSettings } from '../../project/edit-settings.js';
import type { Project } from '../../project/project.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { applyRefspecs, planRefspecs } from '../../store/refspecs.js';
import { writeAtomically } from '../../system/files.js';
import { statePath } from '../../system/state-files.js';
import type { Discovery } from '../discover/discover.js';
import { openProject } from '../open/project.js';
import { setNewsBaseline } from '../share/news.js';
import {
  applyConfig,
  applyPlan,
  listConfigChanges,
  reportFileChanges,
  type SetupChange,
  type SetupReport,
  warnOfIgnored,
} from './changes.js';
import { CI_HOSTS, type CiInput, planCiJob } from './ci-job.js';
import { findLocalBuildFault } from './doctor/ci.js';
import { type Gathered, gatherDecisions, runFirstDiscovery } from './gather.js';
import { planHookConfig } from './hook-config.js';
import { listConnectSteps, listNextSteps } from './next-steps.js';
import { originalsFile, planOffSwitch, prepareForRemoval } from './removal.js';
import { buildAgentSite, buildHookSite, newPlan } from './sites.js';

export interface InitInput {
  /**
   * Host names, each of which may be a comma-separated list. `none` connects no host. By default,
   * the hosts that are detected.
   */
  hosts?: string[] | undefined;
  dryRun?: boolean | undefined;
  /** The settings were copied from another project, and this one is to have a log of its own. */
  startLog?: boolean | undefined;
  ci?: CiInput | undefined;
}

export interface Initialised extends SetupReport, Gathered {
  hosts: string[];
  /** Null if discovery did not run. */
  discovered: Discovery | null;
}

/** Plans every edit before it makes one, so that a file it cannot read leaves nothing half done. */
export async function init(workspace: Workspace, input: InitInput = {}): Promise<Initialised> {
  const dryRun = input.dryRun ?? false;
  const project = await openProject(workspace);
  const { repo, log } = project;
  const site = buildAgentSite(workspace, repo);
  const plan = newPlan(repo);
  const hooks = buildHookSite(workspace, repo);
  retireHook(plan, hooks);
  restoreOriginals(plan, originalsFile(repo));
  const hosts = planAgents(plan, project, site, input.hosts && parseHostNames(input.hosts));
  warnOfIgnored(plan, repo);
  const forwarding = installGitHooks(plan, hooks);
  planOffSwitch(plan, repo, false);
  const ciSteps = input.ci ? planCiJob(plan, project, input.ci) : [];
  const config = planHookConfig(repo, workspace.program, forwarding);
  const refspecs = planRefspecs(log);
  const isNew = !project.configured && repo.root !== null;
  const changes = [
    ...(isNew ? [NEW_SETTINGS] : []),
    ...reportFileChanges(workspace, repo, plan),
    ...listConfigChanges(config, refspecs),
  ];

  const { log: logId } = project.settings;
  if (input.startLog && logId !== null && !dryRun) await claimLog(project, logId);
  const gathered = await gatherDecisions(project, dryRun);
  if (!dryRun) {
    prepareForRemoval(plan, repo, site, hooks);
    applyPlan(workspace, repo, plan);
    if (isNew) await writeSettings(project, { adr: gathered.adr });
    applyConfig(repo, config);
    applyRefspecs(log, refspecs);
    setNewsBaseline(project);
    if (input.ci) warnOfBuildFault(project, plan, input.ci);
  }
  const discovered = await runFirstDiscovery(project, isNew, dryRun);
  const next = dryRun
    ? []
    : [
        ...(await listNextSteps(project, changes, hosts)),
        ...(input.hosts ? [] : listConnectSteps(plan, site)),
        ...ciSteps,
      ];
  return { dryRun, changes, hosts: hosts.map(({ name }) => name), ...gathered, discovered, next };
}

/** Saves the lines in the git directory, and returns the file's path from the current folder. */
export function saveInitReport({ cwd, env }: Workspace, lines: string[]): string {
  const file = statePath(openRepository(cwd, env), 'init.txt');
  writeAtomically(file, `${lines.join('\n')}\n`);
  return path.relative(cwd, file);
}

/** Only once the files are written can git say how it would store the build. */
function warnOfBuildFault({ workspace, repo }: Project, plan: Plan, input: CiInput): void {
  const host = CI_HOSTS[input.host];
  const fault = plan.entry(path.join(repo.cwd, host.packed)) && findLocalBuildFault(repo, host);
  if (fault) notify(workspace, { message: `${fault.message} ${fault.fix}` });
}

const NEW_SETTINGS: SetupChange = {
  action: 'create',
  target: SETTINGS_FILE,
  detail: 'team settings',
};

/**
 * The team's files are written for the hosts that the repository uses. One person's own hosts are
 * taken only where it shows none. Once a team has chosen, no host is added unless it is named.
 */
function planAgents(
  plan: Plan,
  { configured }: Project,
  site: AgentSetup,
  named: Host[] | undefined,
): Host[] {
  const { root } = site;
  const isSetUp =
    root === null ||
    (configured &&
      (hasInstructions(plan, root) || HOSTS.some((host) => isConnected(plan, site, host))));
  const { project, user } = detectHosts(site);
  const detected = project.length > 0 ? project : user;
  const hosts = named ?? (isSetUp ? [] : detected);
  if (!isSetUp && hosts.length === 0) connectAnyAgent(plan, root);
  for (const host of hosts) connectHost(plan, site, host, 'project');
  for (const host of HOSTS) renewHost(plan, site, host);
  return hosts;
}
