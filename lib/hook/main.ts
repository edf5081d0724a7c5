import { workspaceOf } from '../app/workspace.js';
import { isGitHook, runGitHook } from './git-hooks.js';
import { writeAll } from './stdio.js';

/** `args` starts with `hook`. */
export async function main([, name = '', ...args]: string[], bin: string): Promise<void> {
  const workspace = workspaceOf('hook', bin);
  if (isGitHook(name)) process.exitCode = await runGitHook(name, args, workspace);
  // A hook line that a later release installed must not stop anyone's work.
  else writeAll(2, 'git decide: this release has no such hook. See `git decide help hook`.\n');
}
