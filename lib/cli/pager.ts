import { spawnSync } from 'node:child_process';
import type { Workspace } from '../app/core/workspace.js';

const NOT_FOUND = 127;

/** Shows text that is taller than the terminal in git's pager. False if it did not. */
export function page(text: string, { cwd, env }: Workspace): boolean {
  if (text.split('\n').length < (process.stdout.rows || Number.POSITIVE_INFINITY)) return false;
  const pager = spawnSync('git', ['var', 'GIT_PAGER'], {
    cwd,
    env,
    encoding: 'utf8',
  }).stdout?.trim();
  if (!pager || pager === 'cat') return false;
  const { status } = spawnSync(pager, {
    shell: true,
    cwd,
    env: { LESS: 'FRX', LV: '-c', ...env },
    input: `${text}\n`,
    stdio: ['pipe', 'inherit', 'ignore'],
  });
  return status !== NOT_FOUND;
}
