import { isQuietPush, selectPushNotices } from '../app/share/told.js';
import { toFailure } from '../domain/errors.js';
import { isSwitchedOff } from '../project/project.js';
import { tryOpenRepository } from '../project/repository-if-any.js';
import { notify, type Workspace } from '../project/workspace.js';
import { toPrintable } from '../prose/text.js';
import { createStyle } from '../system/colour.js';
import { isTerminal, readStdin, writeAll } from '../system/stdio.js';
import type { GitHookStep } from './git-steps.js';
import {
  guardCommit,
  guardMessage,
  guardPush,
  guardRulingFiles,
  importFetchedDocuments,
  importMergedDocuments,
  keepFetchedDecisions,
  linkCommit,
  linkMergedCommits,
  linkRewrittenCommits,
  markIdle,
  mentionLapses,
  mentionUncommittedRulings,
  mentionWaiting,
  noteCommit,
  nudgeCommit,
  printNews,
  recordMergedRulings,
  rehearseCommit,
  setUpNewWorktree,
  shareDecisions,
} from './git-steps.js';

const HOOKS: Record<string, GitHookStep[]> = {
  'pre-commit': [guardRulingFiles, guardCommit, nudgeCommit, mentionLapses],
  // The shell shim starts this hook only where a message rule is in force.
  'commit-msg': [guardMessage],
  'pre-push': [
    importFetchedDocuments,
    guardPush,
    mentionUncommittedRulings,
    shareDecisions,
    mentionWaiting,
    mentionLapses,
  ],
  // The shell shim skips this hook if `markIdle` found no work for it. So `markIdle` must check for
  // the work of every step that is listed here.
  'post-commit': [linkCommit, noteCommit],
  'post-checkout': [setUpNewWorktree],
  'post-merge': [
    keepFetchedDecisions,
    recordMergedRulings,
    importMergedDocuments,
    linkMergedCommits,
    printNews,
    mentionLapses,
  ],
  'post-rewrite': [
    keepFetchedDecisions,
    recordMergedRulings,
    importMergedDocuments,
    linkRewrittenCommits,
    printNews,
    mentionLapses,
  ],
  // Only a clone in which `init` has not run since the first release still has this hook.
  'reference-transaction': [keepFetchedDecisions, printNews],
};
const HOOKS_WITH_INPUT = ['pre-push', 'post-rewrite'];

export function isGitHook(name: string): boolean {
  return Object.hasOwn(HOOKS, name);
}

/**
 * Runs the hook's steps and returns the exit code, which is 1 only if a step blocked. A step that
 * throws causes a warning, and blocks nothing.
 */
export async function runGitHook(
  name: string,
  args: string[],
  workspace: Workspace,
): Promise<0 | 1> {
  const repo = tryOpenRepository(workspace);
  // The shim that a team has committed may be too old to know of `uninstall --clone`.
  if (repo && isSwitchedOff(repo)) return 0;
  const style = createStyle(isTerminal(2), workspace.env);
  const isQuiet = name === 'pre-push' && (await isQuietPush(workspace));
  const say = (text: string): void => writeAll(2, `${text}\n`);
  const inform = (text: string): void => {
    if (!isQuiet) say(`git decide: ${text}`);
  };
  // Git is held up for as long as the hook runs, so all of its steps share one time limit.
  workspace.waiting = { say: (text) => inform(toPrintable(text)), spent: { ms: 0 } };
  const stdin = HOOKS_WITH_INPUT.includes(name) ? readStdin().toString() : '';
  let blocked = false;
  const isRehearsal = name === 'pre-commit' && workspace.env.GIT_DECIDE_PROBE === 'commit';
  const steps = isRehearsal ? [rehearseCommit] : [...(HOOKS[name] ?? []), markIdle];
  for (const step of steps) {
    if (blocked && step !== markIdle) continue;
    try {
      if ((await step({ workspace, args, stdin, style, isQuiet, say, inform })) === 'block')
        blocked = true;
    } catch (error) {
      const { message, hint } = toFailure(error);
      notify(workspace, {
        message: `The ${name} hook could not finish, so git carried on without it. ${message}`,
        hint,
        isUrgent: true,
      });
    }
  }
  let { notices } = workspace;
  if (repo && name === 'pre-push' && !blocked) notices = selectPushNotices(repo, notices, isQuiet);
  for (const { message, hint } of notices) {
    say(
      `${style.yellow('git decide:')} ${toPrintable(message)}${hint ? ` ${style.dim(toPrintable(hint))}` : ''}`,
    );
  }
  return blocked ? 1 : 0;
}
