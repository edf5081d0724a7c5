// Reads the commits of a branch, in a form that identifies them again after a rebase.

import { createLogFormat } from './log-format.js';
import type { Repository } from './repository.js';
import { gitOrNull } from './run.js';

export interface OwnCommit {
  id: string;
  /**
   * The author's email, the author date and the subject, one to a line. A rebase keeps all three.
   */
  likeness: string;
}

export interface CommitSpan {
  /** Newest first. */
  commits: OwnCommit[];
  /** The earliest time among `commits` and `boundary`, in seconds. Null if both are empty. */
  began: number | null;
  /** The parents of `commits` that are outside the span. */
  boundary: string[];
}

const MAX_REVISION_ARGUMENTS = 20;

/** Reads the commits that `git log` lists for `revisions`. */
export function readCommitSpan(repo: Repository, revisions: string[]): CommitSpan {
  const format = createLogFormat(
    'side',
    'id',
    'committedSeconds',
    'email',
    'authoredSeconds',
    'subject',
  );
  const flags = ['--no-color', '--no-notes', '--no-show-signature', '--encoding=UTF-8', '-s'];
  const output = walkCommits(repo, ['log', ...flags, '--boundary', format.flag], revisions);
  const span: CommitSpan = { commits: [], began: null, boundary: [] };
  for (const commit of format.parse(output ?? '')) {
    const { side, id, committedSeconds, email, authoredSeconds, subject } = commit;
    if (side === '-') span.boundary.push(id);
    else span.commits.push({ id, likeness: [email, authoredSeconds, subject.trim()].join('\n') });
    const time = Number(side === '-' ? committedSeconds : authoredSeconds);
    span.began = Math.min(span.began ?? time, time);
  }
  return span;
}

/** Lists `commit`, and its descendants that lead to one of `tips`. */
export function listDescendants(repo: Repository, commit: string, tips: string[]): string[] {
  const listed = walkCommits(repo, ['rev-list', '--ancestry-path'], [`^${commit}`, ...tips]);
  return [commit, ...(listed ? listed.split('\n') : [])];
}

/** Many revisions go to git's input, since they may not fit on a command line. */
function walkCommits(repo: Repository, args: string[], revisions: string[]): string | null {
  if (revisions.length < MAX_REVISION_ARGUMENTS)
    return gitOrNull(repo, [...args, ...revisions, '--']);
  return gitOrNull(repo, [...args, '--stdin', '--'], { input: `${revisions.join('\n')}\n` });
}

/** Whether the branch has pointed at `commit` since it was created. */
export function wasOnBranch(repo: Repository, branch: string, commit: string): boolean {
  const listed = gitOrNull(repo, ['rev-list', '--walk-reflogs', `refs/heads/${branch}`, '--']);
  return listed?.includes(commit) ?? false;
}

/**
 * Returns the commit from which a span first branched off, whatever was merged into the span later.
 */
export function findSpanStart(repo: Repository, { boundary }: CommitSpan): string | null {
  if (boundary.length < 2) return boundary[0] ?? null;
  return gitOrNull(repo, ['merge-base', '--octopus', ...boundary]);
}
