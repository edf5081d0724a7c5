import path from 'node:path';
import { type AgentSetup, detectHosts, isConnected } from '../../agents/connect/connection.js';
import { canRun } from '../../agents/connect/executable.js';
import type { Host } from '../../agents/host.js';
import { HOSTS } from '../../agents/hosts.js';
import type { Plan } from '../../install/plan.js';
import type { Project } from '../../project/project.js';
import { pluralise } from '../../prose/text.js';
import { groupBy } from '../../system/lists.js';
import { quoteForShell } from '../../system/shell.js';
import { openCopy } from '../../tracker/copy.js';
import { openProject } from '../open/project.js';
import { listTeamFiles, type NextStep, type SetupChange } from './changes.js';

// This rule suits any repository, and blocks nothing that anyone meant to commit.
const FIRST_RULE =
  'git decide propose --accept --title "Keep secrets out of git" --chosen "Read them from the environment" --rule "FORBID_PATH: **/.env"';

/** Lists what to do after `init`. `hosts` are those that this run connected. */
export async function listNextSteps(
  project: Project,
  changes: SetupChange[],
  hosts: Host[],
): Promise<NextStep[]> {
  const { workspace, repo } = project;
  if (repo.root === null) return [];
  const needsTrust = changes.length > 0 && hosts.some(({ steps }) => steps.project);
  return [
    ...(await listDecisionSteps(await openProject(workspace))),
    ...(openCopy(repo.stateDir) ? [] : [FETCH_TRACKER]),
    ...listCommitSteps(project, changes),
    ...(needsTrust ? [TRUST_FOLDER] : []),
    ...(canRun('git-decide', workspace.env.PATH, repo.root) ? [] : [NOT_ON_PATH]),
  ];
}

/** Names the hosts that are in use but not connected, or says that no host was found. */
export function listConnectSteps(plan: Plan, site: AgentSetup): NextStep[] {
  const { project, user } = detectHosts(site);
  const unconnected = HOSTS.filter((host) => !isConnected(plan, site, host));
  const others = unconnected.filter((host) => project.includes(host) || user.includes(host));
  if (others.length > 0) {
    const command = `git decide connect ${others.map(({ name }) => name).join(' ')}`;
    return [{ text: 'To add hooks for the other agents that were found:', command }];
  }
  return site.root !== null && unconnected.length === HOSTS.length ? [NO_HOST] : [];
}

const TRUST_FOLDER: NextStep = {
  text: 'Restart your agent, and trust this folder when it asks. To check that its hooks run:',
  command: 'git decide doctor',
};

const NO_HOST: NextStep = {
  text: 'No coding agent was found, so none has hooks. To add claude, codex, cursor or another:',
  command: 'git decide connect HOST',
};

export const FETCH_TRACKER: NextStep = {
  text: 'Download the issues and pull requests, to see what was turned down:',
  command: 'git decide tracker fetch',
};

export const NOT_ON_PATH: NextStep = {
  text: 'Put git-decide on your PATH: agents start it by that name.',
};

export function listHostSteps(hosts: Host[], level: keyof Host['steps']): NextStep[] {
  const texts = hosts.map(({ project, steps }) => steps[project ? level : 'user']);
  return texts.flatMap((text) => (text ? [{ text }] : []));
}

async function listDecisionSteps(project: Project): Promise<NextStep[]> {
  const [decisions = 0, rules = 0, waiting = 0] = await project.read(
    (catalog) => ['decisions', 'rules', 'waiting'].map((what) => catalog.count(what)),
    { reportGaps: true },
  );
  const steps: [boolean, string, string][] = [
    [
      decisions > 0 && waiting === 0,
      `Read the ${pluralise(decisions, 'decision')}:`,
      'git decide list',
    ],
    [waiting > 0, `Accept or reject ${pluralise(waiting, 'proposal')}:`, 'git decide review'],
    [
      rules === 0 && waiting === 0,
      'Try a first rule, which blocks any commit of a .env file:',
      FIRST_RULE,
    ],
    [
      true,
      'To find more decisions in your docs and history, ask your agent to run:',
      'git decide study',
    ],
  ];
  return steps.flatMap(([applies, text, command]) => (applies ? [{ text, command }] : []));
}

function listCommitSteps({ workspace, repo }: Project, changes: SetupChange[]): NextStep[] {
  const files = listTeamFiles(
    repo,
    changes.filter(({ action }) => action !== 'delete'),
  );
  if (files.length === 0) return [];
  // A folder with many files of ours, as husky's has, is named in place of them.
  const places = [...groupBy(files, (file) => path.dirname(file))].flatMap(([folder, inside]) =>
    folder !== '.' && inside.length > 3 ? folder : inside,
  );
  const words = places.map((place) =>
    quoteForShell(path.relative(workspace.cwd, path.join(repo.cwd, place)) || '.'),
  );
  const text = 'Commit the new files, and have each teammate run `git decide init`:';
  return [{ text, command: `git add ${words.join(' ')}` }];
}
