import type { FileChange } from '../../../domain/change.js';
import { readChanges } from '../../../git/changes/contents.js';
import { listStagedEdits, listWorkingEdits } from '../../../git/changes/edits.js';
import { requireWorkTree } from '../../../git/repository.js';
import type { Project } from '../../../project/project.js';
import type { Workspace } from '../../../project/workspace.js';
import { openProject } from '../../open/project.js';
import { findStackChoices } from './choices.js';
import { mayHoldChoices } from './watched.js';
import { buildNudges, type Nudge, nudgeLines } from './wording.js';

export interface NudgeInput {
  /** Look at what `git commit` would record, and not at the working tree. */
  staged?: boolean | undefined;
}

/** The uncommitted choices of packages and infrastructure that no decision covers. */
export async function findUncommittedNudges(
  workspace: Workspace,
  input: NudgeInput = {},
): Promise<Nudge[]> {
  const project = await openProject(workspace);
  const { repo } = project;
  requireWorkTree(repo);
  const edits = input.staged ? listStagedEdits(repo) : listWorkingEdits(repo);
  return findNudges(
    project,
    readChanges(
      repo,
      edits.filter(({ path }) => mayHoldChoices(path)),
    ),
  );
}

export async function findNudges(project: Project, changes: FileChange[]): Promise<Nudge[]> {
  const choices = await findStackChoices(changes);
  if (choices.length === 0) return [];
  const { keepUncovered } = await import('./uncovered.js');
  return buildNudges(project.repo, await keepUncovered(project, choices));
}

export function nudgeText(nudges: Nudge[]): string {
  return [
    ...nudgeLines(nudges),
    'No decision covers this. If it was a choice between options, record it:',
    '  git decide propose --title "..." --chosen "..." --reject "OPTION: WHY"',
  ].join('\n');
}
