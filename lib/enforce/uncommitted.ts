import { pathsOfBranch } from '../git/changes/branch.js';
import { readChanges } from '../git/changes/contents.js';
import { stagedEdits, workingEdits } from '../git/changes/edits.js';
import { diskTree } from '../git/changes/trees.js';
import { requireWorkTree } from '../git/repository.js';
import type { Project } from '../project/project.js';
import { storedSubject } from './stored-subject.js';
import type { Subject } from './subject.js';

/** Builds the subject for what `git commit` would record. */
export function stagedSubject(project: Project): Subject {
  const { repo } = project;
  requireWorkTree(repo);
  return { ...storedSubject(repo, stagedEdits(repo), null), ...asCommit(project) };
}

/** Builds the subject for the files on disk compared with HEAD, including untracked files. */
export function workingSubject(project: Project): Subject {
  const { repo } = project;
  requireWorkTree(repo);
  return {
    changes: readChanges(repo, workingEdits(repo)),
    tree: diskTree(repo),
    ...asCommit(project),
  };
}

/** Returns the paths that this branch's commits have changed. */
export function committedOnBranch({ repo, log }: Project): string[] {
  return pathsOfBranch(repo, log.remote, 'HEAD');
}

function asCommit(project: Project): Pick<Subject, 'occasion' | 'alongside'> {
  return { occasion: 'commit', alongside: () => committedOnBranch(project) };
}
