import { UserError } from '../../domain/errors.js';
import { exceedsBytes, LIMITS } from '../../domain/limits.js';
import { requireWorkTree } from '../../git/repository.js';
import { fromRoot } from '../core/given-path.js';
import { openProject } from '../core/project.js';
import type { Workspace } from '../core/workspace.js';
import { changeOnDisk, checkChanges } from './check.js';
import type { GuardReport } from './report.js';

export interface DraftInput {
  /** Absolute, or relative to the workspace's folder. It need not exist. */
  path: string;
  /** The whole file as it would be. */
  content: string;
}

/** What writing a file would break, against the file as it is on disk. Nothing is written. */
export async function checkDraft(workspace: Workspace, input: DraftInput): Promise<GuardReport> {
  const project = await openProject(workspace);
  requireWorkTree(project.repo);
  const path = fromRoot(project, input.path);
  if (path === '')
    throw new UserError('bad-input', 'The path names no file.', {
      hint: 'Give the path of the file that you mean to write.',
    });
  const change = exceedsBytes(input.content, LIMITS.sourceBytes)
    ? { ...changeOnDisk(project, path, ''), opaque: 'too-large' as const }
    : changeOnDisk(project, path, input.content);
  return checkChanges(project, [change]);
}
