import fs from 'node:fs';
import { openRepository } from '../../git/repository.js';
import type { Workspace } from '../../project/workspace.js';
import { copyFolder } from '../../tracker/copy.js';
import { deleteCopy } from '../../tracker/copy-writer.js';

/** Deletes this clone's copy of the tracker. Returns its folder, or null if there was none. */
export async function forgetTracker(
  workspace: Workspace,
  { dryRun = false } = {},
): Promise<string | null> {
  const { stateDir } = openRepository(workspace.cwd, workspace.env);
  const folder = copyFolder(stateDir);
  if (!fs.existsSync(folder)) return null;
  if (dryRun) return folder;
  const { withCopyLock } = await import('../../tracker/copy-lock.js');
  await withCopyLock(stateDir, () => deleteCopy(folder));
  return folder;
}
