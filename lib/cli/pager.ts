import type { Workspace } from '../project/workspace.js';
import { runChild } from '../system/child.js';
import { buildShellCall } from '../system/shell.js';

const EXIT_COMMAND_NOT_FOUND = 127;

/**
 * Shows `text` in git's pager if it is taller than the terminal. Returns false if the text was not
 * shown.
 */
export function showInPager(text: string, { cwd, env }: Workspace): boolean {
  if (text.split('\n').length < (process.stdout.rows || Number.POSITIVE_INFINITY)) return false;
  const pager = runChild('git', ['var', 'GIT_PAGER'], { cwd, env }).stdout.toString().trim();
  if (!pager || pager === 'cat') return false;
  const { code, error } = runChild(...buildShellCall(env, pager), {
    cwd,
    env: { LESS: 'FRX', LV: '-c', ...env },
    input: `${text}\n`,
    interactive: true,
  });
  return code !== EXIT_COMMAND_NOT_FOUND && error?.code !== 'ENOENT';
}
