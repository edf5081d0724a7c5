import path from 'node:path';
import { type AgentHookInput, answerAgentHook, isAgentHook } from '../app/agent/dispatch.js';
import { createWorkspace, type Workspace } from '../project/workspace.js';
import { readStdin, writeAll } from '../system/stdio.js';
import { isGitHook, runGitHook } from './git-hooks.js';

/** `words` are the command line's arguments. Apart from any `-C DIR`, the first is `hook`. */
export async function main(words: string[], bin: string): Promise<void> {
  const folders = words.filter((_, index) => words[index - 1] === '-C');
  const [, name = '', ...args] = words.filter(
    (word, index) => word !== '-C' && words[index - 1] !== '-C',
  );
  const workspace = createWorkspace('hook', bin);
  workspace.cwd = path.resolve(workspace.cwd, ...folders);
  if (isAgentHook(name)) await runAgentHook(name, args, workspace);
  // All output has been written by then, so exit at once. Git need not wait for Node to shut down.
  else if (isGitHook(name)) process.exit(await runGitHook(name, args, workspace));
  // A later release may have installed a hook that this one does not know, which must not block.
  else writeAll(2, 'git decide: this release has no such hook. See `git decide help hook`.\n');
}

/** The exit code is always 0, because some hosts treat any other code as a denial. */
async function runAgentHook(
  step: AgentHookInput['step'],
  args: string[],
  workspace: Workspace,
): Promise<void> {
  const words = args.flatMap((word) => word.split('='));
  const host = words.includes('--host') ? words[words.indexOf('--host') + 1] : undefined;
  const { reply, warning } = await answerAgentHook(workspace, {
    step,
    host,
    payload: readStdin().toString(),
    commands: async () => {
      const { SYNTAX } = await import('../cli/syntax.js');
      return SYNTAX;
    },
  });
  writeAll(1, reply);
  if (warning) writeAll(2, `${warning}\n`);
  // The guard has written all of its output and has no work pending, so skip Node's slow shutdown.
  if (step === 'guard') process.exit(0);
}
