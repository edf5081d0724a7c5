import type { GuardReport } from '../app/guard/report.js';
import type { GitHookCall, Step } from './step.js';

export const guardCommit: Step = async (call) => {
  const { openProject } = await import('../app/project.js');
  const { checkStaged } = await import('../app/guard/uncommitted.js');
  return answer(call, await checkStaged(await openProject(call.workspace)));
};

export const guardPush: Step = async (call) => {
  const { openProject } = await import('../app/project.js');
  const { checkPush } = await import('../app/guard/push.js');
  const [remote = 'origin'] = call.args;
  return answer(call, await checkPush(await openProject(call.workspace), remote, call.stdin));
};

/** A clean change passes in silence. */
async function answer({ say, style }: GitHookCall, report: GuardReport): ReturnType<Step> {
  const { violations, unchecked, incomplete } = report;
  if (violations.length + unchecked.length + incomplete.length === 0) return undefined;
  const { explain, exitOf } = await import('../app/guard/explain.js');
  say(`git decide: ${explain(report, style)}`);
  return exitOf(report) === 1 ? 'block' : undefined;
}
