import { UserError } from '../../domain/errors.js';
import { exceedsBytes, LIMITS, requireSize } from '../../domain/limits.js';
import { excerpt } from '../../domain/text.js';
import { pathInRepository, requireWorkTree } from '../../git/repository.js';
import { openProject } from '../project.js';
import type { Workspace } from '../workspace.js';
import { changeOnDisk, checkChanges } from './check.js';
import type { GuardReport } from './report.js';

export interface DraftInput {
  /** Absolute, or relative to the workspace's folder. It need not exist. */
  path: string;
  /** The whole file as it would be. */
  content: string;
}

const PATH_BYTES = 4096;

/** What writing a file would break, against the file as it is on disk. Nothing is written. */
export async function checkDraft(workspace: Workspace, input: DraftInput): Promise<GuardReport> {
  requireSize('The path', input.path, PATH_BYTES);
  const project = await openProject(workspace);
  const root = requireWorkTree(project.repo);
  const path = pathInRepository(project.repo, workspace.cwd, input.path.replaceAll('\\', '/'));
  if (!path || path.includes('\0')) {
    throw new UserError(
      'bad-input',
      `"${excerpt(input.path, 200)}" is not a file of the repository.`,
      {
        hint: `Give a path under ${root}.`,
      },
    );
  }
  const change = exceedsBytes(input.content, LIMITS.sourceBytes)
    ? { ...changeOnDisk(project, path, ''), opaque: 'too-large' as const }
    : changeOnDisk(project, path, input.content);
  return checkChanges(project, [change]);
}
