import fs from 'node:fs';
import type { Folder } from './sandbox.js';

/** Runs a command, and lists the git commands that ran during it, at any depth. */
export function traceGitRuns(repo: Folder, command: string, ...args: string[]) {
  const file = `${repo.box.root}/git-trace`;
  fs.writeFileSync(file, '');
  const result = repo.run(command, args, { env: { GIT_TRACE: file } });
  return { ...result, runs: fs.readFileSync(file, 'utf8').match(/(?<=built-in: git ).*/g) ?? [] };
}
