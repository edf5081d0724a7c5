// `init` reads history for a few seconds only. If that is not enough, the next `review` goes on.
import fs from 'node:fs';
import type { Repository } from '../../git/repository.js';
import { tryOpenRepository } from '../../project/repository-if-any.js';
import type { Workspace } from '../../project/workspace.js';
import { writeAtomically } from '../../system/files.js';
import { statePath } from '../../system/state-files.js';

export const UNFINISHED =
  'The search stopped early: there was no time to read all of the history. `git decide review` goes on from there.';

export function hasStoppedEarly({ unseen }: { unseen: string[] }): boolean {
  return unseen.includes(UNFINISHED);
}

export function markDiscoveryDue(repo: Repository, isDue: boolean): void {
  const file = statePath(repo, 'discovery-due');
  if (isDue) writeAtomically(file, '');
  else fs.rmSync(file, { force: true });
}

export function isDiscoveryDue(workspace: Workspace): boolean {
  const repo = tryOpenRepository(workspace);
  return Boolean(repo?.root && fs.existsSync(statePath(repo, 'discovery-due')));
}
