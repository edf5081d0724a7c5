import fs from 'node:fs';
import path from 'node:path';
import { createLogFormat } from '../log-format.js';
import { resolveCommit } from '../refs.js';
import type { Repository } from '../repository.js';
import { git, gitFields, gitOrNull } from '../run.js';
import { type Edit, parseRawEdit, RAW_DIFF_FLAGS } from './edits.js';

const OWN_COMMIT = /^commit(?: \((?:amend|initial)\))?:/;

export interface ChangedCommit {
  commit: string;
  subject: string;
  edits: Edit[];
}

/** Returns the newest commits of HEAD that are not merges, each with its edits. */
export function readRecentCommits(repo: Repository, count: number): ChangedCommit[] {
  return resolveCommit(repo, 'HEAD') ? readChangedCommits(repo, [`-${count}`, 'HEAD']) : [];
}

/** Returns the commits that `git log` lists for `revisions`, less the merges, each with its edits. */
export function readChangedCommits(repo: Repository, revisions: string[]): ChangedCommit[] {
  // The oldest commit of a shallow clone seems to add every file.
  const roots = fs.existsSync(path.join(repo.commonDir, 'shallow')) ? '--min-parents=1' : '--root';
  const flags = ['--no-merges', roots, '--no-show-signature', '--format=%H %s'];
  const fields = gitFields(repo, ['log', ...flags, ...RAW_DIFF_FLAGS, ...revisions, '--']);
  const commits: ChangedCommit[] = [];
  for (let index = 0; index + 1 < fields.length; ) {
    const [, commit, subject = ''] = /^([0-9a-f]{40,}) (.*)/s.exec(fields[index] ?? '') ?? [];
    const { edit, next } = commit ? { edit: null, next: index + 1 } : parseRawEdit(fields, index);
    if (commit) commits.push({ commit, subject, edits: [] });
    if (edit) commits.at(-1)?.edits.push(edit);
    index = next;
  }
  return commits;
}

/**
 * Returns the newest ancestors of `tip` that some remote is known to have. That is `tip` itself if
 * it adds nothing, and no commit if no remote has any of this history. Every remote is considered,
 * so that a push to a fork is not held responsible for commits that were pulled from upstream.
 */
export function findPushedBases(repo: Repository, tip: string, old: string): string[] {
  const known = ['--remotes', ...(/[^0]/.test(old) ? [old] : [])];
  const args = ['rev-list', '--ignore-missing', '--boundary', tip, '--not', ...known, '--'];
  const listed = git(repo, args);
  if (listed === '') return [tip];
  const edges = listed.match(/(?<=^-)\w+/gm) ?? [];
  return edges.length < 2
    ? edges
    : git(repo, ['merge-base', '--independent', ...edges]).split('\n');
}

/** Returns the newest commit on the first-parent line of `tip` that `filter` selects. */
export function findNewestCommit(repo: Repository, tip: string, filter: string[]): string | null {
  const flags = ['-1', '--first-parent', '--no-show-signature', '--no-patch', '--format=%H'];
  return gitOrNull(repo, ['--literal-pathspecs', 'log', ...flags, tip, ...filter]) || null;
}

/** Returns the newest commits of `range` that change one of `paths`, merges included. */
export function listLatestChangesTo(
  repo: Repository,
  range: string,
  paths: string[],
  count: number,
): string[] {
  const input = `${[range, '--', ...paths.filter((file) => !file.includes('\n'))].join('\n')}\n`;
  const args = ['--literal-pathspecs', 'rev-list', `-${count}`, '--stdin'];
  return git(repo, args, { input }).match(/\w+/g) ?? [];
}

/**
 * Returns the commit that HEAD was at before the commits made here since it was at `start`. A pull,
 * a merge or a checkout brings in other people's work, so the search ends there. Null stands for
 * the time before the first commit.
 */
export function findHeadBeforeOwnCommits(repo: Repository, start: string | null): string | null {
  const head = resolveCommit(repo, 'HEAD');
  if (head === start) return head;
  const { flag, parse } = createLogFormat('id', 'reflogSubject');
  const log = gitOrNull(repo, ['log', '-g', '-n500', '--no-show-signature', flag, 'HEAD', '--']);
  if (!log) return head;
  const move = parse(log).find(
    ({ id, reflogSubject }) => id === start || !OWN_COMMIT.test(reflogSubject),
  );
  return move?.id ?? start;
}
