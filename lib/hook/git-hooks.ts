import { toFailure } from '../domain/errors.js';
import { notify, type Workspace } from '../project/workspace.js';
import { toPrintable } from '../prose/text.js';
import { createStyle } from '../system/colour.js';
import { isTerminal, readStdin, writeAll } from '../system/stdio.js';
import type { GitHookStep } from './git-steps.js';
import {
  guardCommit,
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
  'pre-push': [
    importFetchedDocuments,
    guardPush,
    mentionUncommittedRulings,
    mentionWaiting,
    shareDecisions,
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
  const style = createStyle(isTerminal(2), workspace.env);
  const say = (text: string): void => writeAll(2, `${text}\n`);
  // Git is held up for as long as the hook runs, so all of its steps share one time limit.
  workspace.waiting = { say: (text) => say(`git decide: ${toPrintable(text)}`), spent: { ms: 0 } };
  const stdin = HOOKS_WITH_INPUT.includes(name) ? readStdin().toString() : '';
  let blocked = false;
  const isRehearsal = name === 'pre-commit' && workspace.env.GIT_DECIDE_PROBE === 'commit';
  const steps = isRehearsal ? [rehearseCommit] : [...(HOOKS[name] ?? []), markIdle];
  for (const step of steps) {
    if (blocked && step !== markIdle) continue;
    try {
      if ((await step({ workspace, args, stdin, style, say })) === 'block') blocked = true;
    } catch (error) {
      const { message, hint } = toFailure(error);
      notify(workspace, {
        message: `${name} could not finish, and stopped nothing. ${message}`,
        hint,
      });
    }
  }
  for (const { message, hint } of workspace.notices) {
    say(
      `${style.yellow('git decide:')} ${toPrintable(message)}${hint ? ` ${style.dim(toPrintable(hint))}` : ''}`,
    );
  }
  return blocked ? 1 : 0;
}
