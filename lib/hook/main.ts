import { isAgentHook } from '../app/agent-hook.js';
import { workspaceOf } from '../app/workspace.js';
import { runAgentHook } from './agent-hooks.js';
import { isGitHook, runGitHook } from './git-hooks.js';
import { writeAll } from './stdio.js';

/** `args` starts with `hook`. */
export async function main([, name = '', ...args]: string[], bin: string): Promise<void> {
  const workspace = workspaceOf('hook', bin);
  if (isAgentHook(name)) await runAgentHook(name, args, workspace);
  else if (isGitHook(name)) process.exitCode = await runGitHook(name, args, workspace);
  // A hook line that a later release installed must not stop anyone's work.
  else writeAll(2, 'git decide: this release has no such hook. See `git decide help hook`.\n');
}
