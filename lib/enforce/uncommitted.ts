import { listBranchPaths } from '../git/changes/branch.js';
import { readChanges } from '../git/changes/contents.js';
import { listStagedEdits, listWorkingEdits } from '../git/changes/edits.js';
import { openDiskTree } from '../git/changes/trees.js';
import { requireWorkTree } from '../git/repository.js';
import type { Project } from '../project/project.js';
import { buildStoredSubject } from './stored-subject.js';
import type { Subject } from './subject.js';

/** Builds the subject for what `git commit` would record. */
export function buildStagedSubject(project: Project): Subject {
  const { repo } = project;
  requireWorkTree(repo);
  return {
    ...buildStoredSubject(repo, listStagedEdits(repo), null),
    ...buildCommitOccasion(project),
  };
}

/** Builds the subject for the files on disk compared with HEAD, including untracked files. */
export function buildWorkingSubject(project: Project): Subject {
  const { repo } = project;
  requireWorkTree(repo);
  return {
    changes: readChanges(repo, listWorkingEdits(repo)),
    tree: openDiskTree(repo),
    ...buildCommitOccasion(project),
  };
}

/** Returns the paths that this branch's commits have changed. */
export function listPathsCommittedOnBranch({ repo, log }: Project): string[] {
  return listBranchPaths(repo, log.remote, 'HEAD');
}

function buildCommitOccasion(project: Project): Pick<Subject, 'occasion' | 'alongside'> {
  return { occasion: 'commit', alongside: () => listPathsCommittedOnBranch(project) };
}
