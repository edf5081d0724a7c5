// The commits of a branch, in a form that finds them again after a rebase.

import { logFormat } from './log-format.js';
import type { Repository } from './repository.js';
import { gitOrNull } from './run.js';

export interface OwnCommit {
  id: string;
  /** The author's address, the author's time and the subject, a line each. A rebase keeps them. */
  likeness: string;
}

export interface Stretch {
  /** Newest first. */
  commits: OwnCommit[];
  /** In seconds: the first of them, or the oldest commit that they stand on. Null with neither. */
  began: number | null;
  /** The commits outside it that they stand on. */
  boundary: string[];
}

/** The commits that `git log` gives for `revisions`. */
export function stretchOf(repo: Repository, revisions: string[]): Stretch {
  const format = logFormat('side', 'id', 'committedSeconds', 'email', 'authoredSeconds', 'subject');
  const flags = ['--no-color', '--no-notes', '--no-show-signature', '--encoding=UTF-8', '-s'];
  const output = gitOrNull(repo, ['log', ...flags, '--boundary', format.flag, ...revisions, '--']);
  const stretch: Stretch = { commits: [], began: null, boundary: [] };
  for (const commit of format.parse(output ?? '')) {
    const { side, id, committedSeconds, email, authoredSeconds, subject } = commit;
    if (side === '-') stretch.boundary.push(id);
    else
      stretch.commits.push({ id, likeness: [email, authoredSeconds, subject.trim()].join('\n') });
    const time = Number(side === '-' ? committedSeconds : authoredSeconds);
    stretch.began = Math.min(stretch.began ?? time, time);
  }
  return stretch;
}

/** `commit`, and those of its descendants that lead to one of `tips`. */
export function descendantsOf(repo: Repository, commit: string, tips: string[]): string[] {
  const listed = gitOrNull(repo, ['rev-list', '--ancestry-path', `^${commit}`, ...tips, '--']);
  return [commit, ...(listed ? listed.split('\n') : [])];
}

/** Whether the branch has pointed at `commit` since it was created. */
export function wasOnBranch(repo: Repository, branch: string, commit: string): boolean {
  const listed = gitOrNull(repo, ['rev-list', '--walk-reflogs', `refs/heads/${branch}`, '--']);
  return listed?.includes(commit) ?? false;
}

/** The commit from which a stretch first set out, whatever was merged into it later. */
export function startOf(repo: Repository, { boundary }: Stretch): string | null {
  if (boundary.length < 2) return boundary[0] ?? null;
  return gitOrNull(repo, ['merge-base', '--octopus', ...boundary]);
}
