import path from 'node:path';
import { canRun } from '../../agents/connect/executable.js';
import type { Host } from '../../agents/host.js';
import { withoutIgnored } from '../../git/ignored.js';
import type { Project } from '../../project/project.js';
import { pluralise } from '../../prose/text.js';
import { quoteForShell } from '../../system/shell.js';
import { openCopy } from '../../tracker/copy.js';
import { openProject } from '../open/project.js';
import type { NextStep, SetupChange } from './changes.js';

// This rule suits any repository, and blocks nothing that anyone meant to commit.
const FIRST_RULE =
  'git decide propose --accept --title "Keep secrets out of git" --chosen "Read them from the environment" --rule "FORBID_PATH: **/.env"';

interface Outcome {
  changes: SetupChange[];
  /** The hosts that this run connected. */
  hosts: Host[];
  /** The hosts that were detected but are not connected. */
  others: Host[];
}

export async function listNextSteps(
  project: Project,
  { changes, hosts, others }: Outcome,
): Promise<NextStep[]> {
  const { workspace, repo } = project;
  if (repo.root === null) return [];
  const command = `git decide connect ${others.map(({ name }) => name).join(' ')}`;
  return [
    ...(await listDecisionSteps(await openProject(workspace))),
    ...(openCopy(repo.stateDir) ? [] : [FETCH_TRACKER]),
    ...listCommitSteps(project, changes),
    ...(project.configured ? [] : [BY_PULL_REQUEST]),
    ...(changes.length > 0 ? listHostSteps(hosts, 'project') : []),
    ...(canRun('git-decide', workspace.env.PATH, repo.root) ? [] : [NOT_ON_PATH]),
    ...(others.length > 0 ? [{ text: 'Brief the other agents that you use:', command }] : []),
  ];
}

export const FETCH_TRACKER: NextStep = {
  text: 'Let agents see what was turned down in issues and pull requests. This goes online:',
  command: 'git decide tracker fetch',
};

const BY_PULL_REQUEST: NextStep = {
  text: 'To have rulings reviewed in pull requests (`rulings: merge`), run `git decide publish`.',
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
      decisions > 0,
      `Read what is recorded (${pluralise(decisions, 'decision')}), or test an idea with \`git decide check\`:`,
      'git decide list',
    ],
    [waiting > 0, `Rule on ${pluralise(waiting, 'proposal')}:`, 'git decide review'],
    [
      rules === 0 && waiting === 0,
      'Record a decision with a rule. This one stops any commit of a .env file:',
      FIRST_RULE,
    ],
    [
      true,
      'To find the decisions that are written in prose, ask your agent to run:',
      'git decide study',
    ],
  ];
  return steps.flatMap(([applies, text, command]) => (applies ? [{ text, command }] : []));
}

function listCommitSteps({ workspace, repo }: Project, changes: SetupChange[]): NextStep[] {
  const files = changes
    .filter(({ action }) => action === 'create' || action === 'update')
    .map(({ target }) => target);
  const shared = withoutIgnored(
    repo,
    files.filter((file) => !path.isAbsolute(file) && !file.startsWith('.git/')),
  );
  if (shared.length === 0) return [];
  const words = shared.map((file) =>
    quoteForShell(path.relative(workspace.cwd, path.join(repo.cwd, file))),
  );
  const text =
    'Commit the set-up. A plain `git push` then shares decisions, and each clone runs `git decide init` once:';
  return [{ text, command: `git add ${words.join(' ')}` }];
}
