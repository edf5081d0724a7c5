import { findHooksFolder } from '../../../git/config.js';
import type { Repository } from '../../../git/repository.js';
import { runWithin } from '../../../git/run-within.js';
import { findProbeTarget } from '../../../install/git-hooks/install.js';
import { detectHooksLayout, type HookSetup } from '../../../install/git-hooks/layout.js';
import { retireHook } from '../../../install/git-hooks/retired.js';
import { GIT_HOOKS, MESSAGE_HOOK, RETIRED_HOOK } from '../../../install/git-hooks/script.js';
import { Plan } from '../../../install/plan.js';
import { isSwitchedOff } from '../../../project/project.js';
import type { Workspace } from '../../../project/workspace.js';
import { excerpt, formatNameList } from '../../../prose/text.js';
import { runOrWarn } from '../removal.js';
import { buildHookSite } from '../sites.js';
import { type CheckResult, fail, ok, RUN_INIT, warn } from './finding.js';
import { withoutPackageRunnerEnv } from './shell-env.js';

const PROBE_MS = 20_000;

/** Runs each hook as git would. The shim answers, and exits before the user's own commands. */
export async function checkHooks(workspace: Workspace, repo: Repository): Promise<CheckResult[]> {
  const site = buildHookSite(workspace, repo);
  if (detectHooksLayout(new Plan(), site).kind === 'off') {
    return [fail('core.hooksPath turns git hooks off.', 'Unset it, then run `git decide init`.')];
  }
  if (isSwitchedOff(repo))
    return [fail('`git decide uninstall --clone` switched the hooks off in this clone.', RUN_INIT)];
  const folder = findHooksFolder(repo);
  const answers = new Map<string, ProbeAnswer>();
  for (const hook of GIT_HOOKS) answers.set(hook, await probe(repo, folder, hook));
  const listHooks = (wanted: ProbeAnswer): string =>
    formatNameList(
      GIT_HOOKS.filter((hook) => hook !== MESSAGE_HOOK && answers.get(hook) === wanted),
    );
  const problems = [
    listHooks('unwired') && fail(`Not installed in ${folder}: ${listHooks('unwired')}.`, RUN_INIT),
    listHooks('silent') &&
      fail(
        `These stop before they reach git-decide: ${listHooks('silent')}.`,
        `${RUN_INIT} If that changes nothing, look for an earlier \`exit\` in them, or a switch such as HUSKY=0.`,
      ),
    listHooks('missing') &&
      fail(`These cannot start git-decide: ${listHooks('missing')}.`, `Reinstall it. ${RUN_INIT}`),
    answers.get('pre-commit') === 'reached' &&
      repo.root !== null &&
      (await testPreCommit(repo, folder)),
    answers.get('pre-commit') === 'reached' &&
      answers.get(MESSAGE_HOOK) !== 'reached' &&
      warn(
        `The ${MESSAGE_HOOK} hook does not reach git-decide, so a message is checked only at the push.`,
        RUN_INIT,
      ),
    hasRetiredHook(site) &&
      warn(
        `The ${RETIRED_HOOK} hook of an earlier release slows every fetch and rebase.`,
        RUN_INIT,
      ),
  ].filter((problem): problem is CheckResult => Boolean(problem));
  return problems.length > 0
    ? problems
    : [ok(`All ${GIT_HOOKS.length} hooks run, from ${folder}.`)];
}

/** Looks only at the files of the hooks that block, and runs none of them. */
export function checkHooksInstalled(repo: Repository): CheckResult[] {
  const folder = findHooksFolder(repo);
  const isMissing = (hook: string): boolean =>
    isSwitchedOff(repo) || findProbeTarget(new Plan(), folder, hook) === null;
  const missing = repo.root === null ? [] : ['pre-commit', 'pre-push'].filter(isMissing);
  if (missing.length === 0) return [];
  return [
    fail(`Git does not run the guard in this clone at ${formatNameList(missing)}.`, RUN_INIT),
  ];
}

function hasRetiredHook(site: HookSetup): boolean {
  const plan = new Plan();
  runOrWarn(plan, () => retireHook(plan, site));
  return plan.edits.length > 0;
}

type ProbeAnswer = 'reached' | 'missing' | 'silent' | 'unwired';

async function probe(repo: Repository, folder: string, hook: string): Promise<ProbeAnswer> {
  const answer = await runHookProbe(repo, folder, hook, '1');
  if (answer === null) return 'unwired';
  return (
    (['reached', 'missing'] as const).find((word) => answer.text.includes(`git-decide: ${word}`)) ??
    'silent'
  );
}

/**
 * Runs pre-commit in a mode where it checks what is staged, and then blocks as if it had found a
 * violation. Returns null if that works.
 */
async function testPreCommit(repo: Repository, folder: string): Promise<CheckResult | null> {
  const { text = '', passed } = (await runHookProbe(repo, folder, 'pre-commit', 'commit')) ?? {};
  if (text.includes('git-decide: checked')) {
    if (!passed) return null;
    return fail(
      'pre-commit runs the check, and would let a commit that fails it through.',
      'Make the hook exit with the status of the line that sources git-decide.sh.',
    );
  }
  const trouble =
    /^(?:warning: git-decide|git decide: (?:The )?pre-commit.* could not finish).*/m.exec(text);
  if (trouble || text === '') {
    const cause = trouble ? excerpt(trouble[0], 300) : 'pre-commit did not finish.';
    return fail(
      `A commit would not be checked. ${cause}`,
      `Fix that, or reinstall it. ${RUN_INIT}`,
    );
  }
  return warn(
    'The hooks start git-decide, but it or git-decide.sh is too old to show that a commit would be checked.',
    `Upgrade the git-decide on your PATH. ${RUN_INIT}`,
  );
}

/** Returns null for a hook that plainly does not reach the shim. */
async function runHookProbe(
  repo: Repository,
  folder: string,
  hook: string,
  mode: '1' | 'commit',
): Promise<{ text: string; passed: boolean } | null> {
  const target = findProbeTarget(new Plan(), folder, hook);
  if (target === null) return null;
  const env = { ...withoutPackageRunnerEnv(repo.env), GIT_DECIDE_PROBE: mode, NO_COLOR: '1' };
  // Running the hook as a git alias uses git's own shell, which on Windows is not on the PATH.
  const args = ['-c', 'alias.decide-probe=!exec "$1" #', 'decide-probe', target];
  const outcome = await runWithin(PROBE_MS, { cwd: repo.cwd, env }, 'git', args);
  return {
    text: outcome ? `${outcome.stdout}\n${outcome.stderr}` : '',
    passed: outcome?.ok ?? false,
  };
}
