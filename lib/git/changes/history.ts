import fs from 'node:fs';
import path from 'node:path';
import { logFormat } from '../log-format.js';
import { resolveCommit } from '../refs.js';
import type { Repository } from '../repository.js';
import { git, gitFields, gitOrNull } from '../run.js';
import { type Edit, RAW, rawEdit } from './edits.js';

const OWN_COMMIT = /^commit(?: \((?:amend|initial)\))?:/;

export interface ChangedCommit {
  commit: string;
  subject: string;
  edits: Edit[];
}

/** The newest commits of HEAD that are no merges, each with its edits. */
export function recentCommits(repo: Repository, count: number): ChangedCommit[] {
  if (resolveCommit(repo, 'HEAD') === null) return [];
  // The oldest commit of a shallow clone seems to add every file.
  const roots = fs.existsSync(path.join(repo.commonDir, 'shallow')) ? '--min-parents=1' : '--root';
  const flags = [`-${count}`, '--no-merges', roots, '--no-show-signature', '--format=%H %s'];
  const fields = gitFields(repo, ['log', ...flags, ...RAW, 'HEAD', '--']);
  const commits: ChangedCommit[] = [];
  for (let at = 0; at + 1 < fields.length; ) {
    const [, commit, subject = ''] = /^([0-9a-f]{40,}) (.*)/s.exec(fields[at] ?? '') ?? [];
    const { edit, next } = commit ? { edit: null, next: at + 1 } : rawEdit(fields, at);
    if (commit) commits.push({ commit, subject, edits: [] });
    if (edit) commits.at(-1)?.edits.push(edit);
    at = next;
  }
  return commits;
}

/**
 * The newest commits under `tip` that some remote is known to have: `tip` itself if it adds nothing,
 * and none if no remote has a part of this history. What was pulled from upstream is not the work
 * of a push to a fork.
 */
export function sharedWith(repo: Repository, tip: string, old: string): string[] {
  const known = ['--remotes', ...(/[^0]/.test(old) ? [old] : [])];
  const args = ['rev-list', '--ignore-missing', '--boundary', tip, '--not', ...known, '--'];
  const listed = git(repo, args);
  if (listed === '') return [tip];
  const edges = listed.match(/(?<=^-)\w+/gm) ?? [];
  return edges.length < 2
    ? edges
    : git(repo, ['merge-base', '--independent', ...edges]).split('\n');
}

/** The newest commit on the first-parent line of `tip` that `filter` selects. */
export function newestCommit(repo: Repository, tip: string, filter: string[]): string | null {
  const flags = ['-1', '--first-parent', '--no-show-signature', '--no-patch', '--format=%H'];
  return gitOrNull(repo, ['--literal-pathspecs', 'log', ...flags, tip, ...filter]) || null;
}

/**
 * Where HEAD stood before the commits made here since it was at `start`. A pull, a merge or a
 * checkout brings in other people's work, so the search ends there. Null is before any commit.
 */
export function beforeOwnCommits(repo: Repository, start: string | null): string | null {
  const head = resolveCommit(repo, 'HEAD');
  if (head === start) return head;
  const { flag, parse } = logFormat('id', 'reflogSubject');
  const log = gitOrNull(repo, ['log', '-g', '-n500', '--no-show-signature', flag, 'HEAD', '--']);
  if (!log) return head;
  const move = parse(log).find(
    ({ id, reflogSubject }) => id === start || !OWN_COMMIT.test(reflogSubject),
  );
  return move?.id ?? start;
}
