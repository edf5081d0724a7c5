import path from 'node:path';
import { type AgentHookInput, agentHook, isAgentHook } from '../app/agent/dispatch.js';
import { type Workspace, workspaceOf } from '../project/workspace.js';
import { readStdin, writeAll } from '../system/stdio.js';
import { isGitHook, runGitHook } from './git-hooks.js';

/** Apart from any `-C DIR`, `words` starts with `hook`. */
export async function main(words: string[], bin: string): Promise<void> {
  const folders = words.filter((_, at) => words[at - 1] === '-C');
  const [, name = '', ...args] = words.filter(
    (word, at) => word !== '-C' && words[at - 1] !== '-C',
  );
  const workspace = workspaceOf('hook', bin);
  workspace.cwd = path.resolve(workspace.cwd, ...folders);
  if (isAgentHook(name)) await runAgentHook(name, args, workspace);
  // All is written by now, and git need not wait while Node takes itself apart.
  else if (isGitHook(name)) process.exit(await runGitHook(name, args, workspace));
  // A hook line that a later release installed must not stop anyone's work.
  else writeAll(2, 'git decide: this release has no such hook. See `git decide help hook`.\n');
}

/** The exit code is always 0, since some hosts take any other for a denial. */
async function runAgentHook(
  step: AgentHookInput['step'],
  args: string[],
  workspace: Workspace,
): Promise<void> {
  const words = args.flatMap((word) => word.split('='));
  const host = words.includes('--host') ? words[words.indexOf('--host') + 1] : undefined;
  const { reply, warning } = await agentHook(workspace, {
    step,
    host,
    payload: readStdin().toString(),
    commands: async () => (await import('../cli/syntax.js')).SYNTAX,
  });
  writeAll(1, reply);
  if (warning) writeAll(2, `${warning}\n`);
  // The guard has written all and waits for nothing, and Node's own winding down is slow.
  if (step === 'guard') process.exit(0);
}
