// Reads the history of a few files in pieces. The paths are literal, since a wildcard makes git
// open every tree of every commit.

import { parseFilesByCommit } from '../history.js';
import { createLogFormat } from '../log-format.js';
import type { Repository } from '../repository.js';
import { type GitOutcome, tryGit } from '../run.js';

export interface LineEdit {
  commit: string;
  path: string;
  /** The blob ids before and after. Null where the file did not exist. */
  before: string | null;
  after: string | null;
  removed: string[];
  added: string[];
}

export interface CommitText {
  id: string;
  /** YYYY-MM-DD. */
  date: string;
  message: string;
}

/** `whole` is false where git ran out of time, or met an object that the clone lacks. */
export interface Listing<T> {
  items: T[];
  whole: boolean;
}

// A partial clone would otherwise download every old version that it is asked about.
export const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none', GIT_FLUSH: '1' };

function runWithStdin(
  repo: Repository,
  args: string[],
  lines: string[],
  timeoutMs?: number,
): GitOutcome {
  const settings = ['--literal-pathspecs', '-c', 'core.quotePath=false'];
  const input = `${lines.join('\n')}\n`;
  return tryGit(repo, [...settings, ...args, '--stdin'], { input, env: OFFLINE, timeoutMs });
}

/** Lists the commits of `revisions` that change one of `paths`, newest first, without merges. */
export function listCommitsTouching(
  repo: Repository,
  revisions: string[],
  paths: string[],
  timeoutMs?: number,
): Listing<string> {
  const lines = [...revisions, '--', ...paths];
  const { ok, stdout } = runWithStdin(repo, ['rev-list', '--no-merges'], lines, timeoutMs);
  return { items: stdout.toString().match(/^\w{40,}(?=\n)/gm) ?? [], whole: ok };
}

/**
 * Reads the lines that each of `commits` changed in `paths`. A commit with no parent, as at a
 * shallow clone's edge, yields nothing.
 */
export function readLineEdits(
  repo: Repository,
  commits: string[],
  paths: string[],
): Listing<LineEdit> {
  const flags = ['--stdin', '-r', '-p', '-U0', '--full-index', '--no-renames', '--no-prefix'];
  const args = ['--literal-pathspecs', '-c', 'core.quotePath=false', 'diff-tree', ...flags];
  const input = `${commits.join('\n')}\n`;
  const { ok, stdout } = tryGit(repo, [...args, '--', ...paths], { input, env: OFFLINE });
  const items = stdout
    .toString()
    .split(/^(?=[0-9a-f]{40,64}$)/m)
    .flatMap((section) => {
      const [commit = '', ...files] = section.split(/^diff --git /m);
      return files.flatMap((patch) => parseLineEdit(commit.trim(), patch));
    });
  return { items, whole: ok };
}

function parseLineEdit(commit: string, patch: string): LineEdit[] {
  const start = patch.indexOf('\n@@');
  const header = patch.slice(0, start);
  const [, before = '', after = ''] = /^index (\w+)\.\.(\w+)/m.exec(header) ?? [];
  const path = /^(?:\+\+\+|---) (?!\/dev\/null)(.+?)\t?$/m.exec(header)?.[1];
  if (start < 0 || !path) return [];
  const blob = (oid: string): string | null => (/[^0]/.test(oid) ? oid : null);
  const lines = (sign: RegExp): string[] => patch.slice(start).match(sign) ?? [];
  const removed = lines(/(?<=\n-).*/g);
  const added = lines(/(?<=\n\+).*/g);
  return [{ commit, path, before: blob(before), after: blob(after), removed, added }];
}

/** Lists, for each commit, the files that match the `--diff-filter` value `filter`, such as D. */
export function listFilesByCommit(
  repo: Repository,
  commits: string[],
  filter: string,
): Map<string, string[]> {
  const flags = ['-r', '-z', '--name-only', '--no-renames', `--diff-filter=${filter}`];
  return parseFilesByCommit(runWithStdin(repo, ['diff-tree', ...flags], commits).stdout.toString());
}

export function readCommitTexts(repo: Repository, commits: string[]): Map<string, CommitText> {
  if (commits.length === 0) return new Map();
  const { flag, parse } = createLogFormat('id', 'committedDay', 'message');
  const args = ['rev-list', '--no-walk', '--no-commit-header', '--encoding=UTF-8', flag];
  const texts = parse(runWithStdin(repo, args, commits).stdout.toString());
  return new Map(
    texts.map(({ id, committedDay: date, message }) => [id, { id, date, message: message.trim() }]),
  );
}

/** Maps each commit of `revisions` that came in by a merge to that merge. */
export function mapCommitsToMerges(repo: Repository, revisions: string[]): Map<string, string> {
  const rows = runWithStdin(
    repo,
    ['rev-list', '--parents', '--topo-order'],
    revisions,
  ).stdout.toString();
  const parents = new Map(
    rows.split('\n').map((row) => {
      const [id = '', ...rest] = row.split(' ');
      return [id, rest];
    }),
  );
  const firstParentLine = new Set<string>();
  for (let [id] = parents.keys(); id && parents.has(id); id = parents.get(id)?.[0])
    firstParentLine.add(id);
  const merges = new Map<string, string>();
  for (const merge of [...firstParentLine].reverse()) {
    const waiting = parents.get(merge)?.slice(1) ?? [];
    for (const id of waiting) {
      if (firstParentLine.has(id) || merges.has(id)) continue;
      merges.set(id, merge);
      waiting.push(...(parents.get(id) ?? []));
    }
  }
  return merges;
}
