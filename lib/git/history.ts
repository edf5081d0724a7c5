import { createLogFormat } from './log-format.js';
import { describeObjects, readObjects } from './objects.js';
import type { Repository } from './repository.js';
import { git, gitFields, gitOrNull } from './run.js';

export interface Commit {
  id: string;
  message: string;
}

// A user's own config must not change what is parsed.
const LOG = [
  '-c',
  'log.showSignature=false',
  '--literal-pathspecs',
  'log',
  '--no-color',
  '--no-notes',
];
const MAX_COMMITS = 1000;
const MIN_HUNK_CHARACTERS = 40;

/** Returns the commits that `git log` lists for `args`, newest first. */
export function readCommits(repo: Repository, args: string[]): Commit[] {
  const { flag, parse } = createLogFormat('id', 'message');
  return parse(gitOrNull(repo, [...LOG, `-n${MAX_COMMITS}`, '-s', flag, ...args]) ?? '');
}

export interface CommitSummary {
  subject: string;
  author: string;
  /** The author date, in ISO form. */
  at: string;
}

/** Summarises the commits by id, leaving out any that this clone lacks. */
export function summariseCommits(repo: Repository, ids: string[]): Map<string, CommitSummary> {
  const wanted = [...new Set(ids)].filter((id) => /^[0-9a-f]+$/.test(id));
  const headers = describeObjects(repo, wanted);
  const present = wanted.filter((_, index) => headers[index]?.type === 'commit');
  if (present.length === 0) return new Map();
  const { flag, parse } = createLogFormat('id', 'author', 'authoredIso', 'subject');
  const args = [...LOG, '--no-walk', '--stdin', '--encoding=UTF-8', flag];
  const commits = parse(git(repo, args, { input: `${present.join('\n')}\n` }));
  return new Map(
    commits.map(({ id, subject, author, authoredIso }) => [
      id,
      { subject, author, at: authoredIso },
    ]),
  );
}

export function readFileHistory(repo: Repository, path: string): Commit[] {
  return readCommits(repo, ['--follow', 'HEAD', '--', path || '.']);
}

/** Returns a file's contents at each commit that changed it, from `commit` backwards. */
export function readEarlierVersions(
  repo: Repository,
  commit: string,
  path: string,
  maxCount = 50,
): Buffer[] {
  const commits = readCommits(repo, [`-n${maxCount}`, commit, '--', path]);
  return readObjects(
    repo,
    commits.map(({ id }) => `${id}:${path}`),
  ).filter((text) => text !== null);
}

/** Whether two commits differ under any of `places`. Also true if one of the commits is missing. */
export function hasChangesUnder(
  repo: Repository,
  from: string,
  to: string,
  places: string[],
): boolean {
  const args = ['--literal-pathspecs', 'diff-tree', '--quiet', '-r', from, to, '--', ...places];
  return from !== to && gitOrNull(repo, args) === null;
}

/** Lists every name that the file has had, including its current name. */
export function listFormerNames(repo: Repository, path: string): string[] {
  const args = [
    `-n${MAX_COMMITS}`,
    '--follow',
    '--name-only',
    '-z',
    '--format=',
    'HEAD',
    '--',
    path || '.',
  ];
  return [...new Set([path, ...(gitOrNull(repo, [...LOG, ...args]) ?? '').split('\0')])].filter(
    Boolean,
  );
}

/**
 * Returns the commits that changed a line of a work tree file, following the line through moves and
 * changes of spacing.
 */
export function readLineHistory(repo: Repository, path: string, line: number): Commit[] {
  const blame = ['-c', 'core.quotePath=false', 'blame', '--porcelain', '-w', '-M', '-C'];
  // A global blame.ignoreRevsFile makes blame fail in every repository that lacks the file.
  const range = ['--no-ignore-revs-file', `-L${line},${line}`];
  const output = gitOrNull(repo, [...blame, ...range, '--', path]) ?? '';
  const [commit = '', origin] = output.split(' ', 2);
  if (!/[1-9a-f]/.test(commit)) return [];
  const name = unquotePath(/^filename (.+)$/m.exec(output)?.[1] ?? path);
  return readCommits(repo, [`-L${origin},${origin}:${name}`, commit]);
}

function unquotePath(name: string): string {
  const escapes: Record<string, string> = { t: '\t', n: '\n', r: '\r' };
  const quoted = /^"(.*)"$/.exec(name)?.[1];
  return quoted?.replace(/\\(.)/g, (_, letter: string) => escapes[letter] ?? letter) ?? name;
}

/**
 * Lists the merges into this branch that changed one of `paths`. A file's own history leaves them
 * out.
 */
export function listMergesChanging(repo: Repository, paths: string[]): Commit[] {
  return readCommits(repo, ['--first-parent', '--merges', 'HEAD', '--', ...paths]);
}

/** Lists the commits that a merge brought in. */
export function listMergedCommits(repo: Repository, merge: string): string[] {
  return git(repo, ['rev-list', `${merge}^..${merge}`, '--']).split('\n');
}

export function isShallow(repo: Repository): boolean {
  return git(repo, ['rev-parse', '--is-shallow-repository']) === 'true';
}

export function listChangedPaths(repo: Repository, commit: string): string[] {
  const args = ['diff-tree', '-r', '-z', '--root', '--name-only', '--no-commit-id', commit];
  return gitFields(repo, args).filter(Boolean);
}

/**
 * Lists, for each commit, the files with one of `extensions` that it added and did not merely move.
 */
export function listAddedFiles(
  repo: Repository,
  commits: string[],
  extensions: string[],
): Map<string, string[]> {
  if (commits.length === 0) return new Map();
  const flags = ['--stdin', '--root', '-r', '-z', '-M', '--diff-filter=A', '--name-only'];
  const args = [
    'diff-tree',
    ...flags,
    '--',
    ...extensions.map((extension) => `:(icase)*.${extension}`),
  ];
  return parseFilesByCommit(git(repo, args, { input: `${commits.join('\n')}\n` }));
}

/** Reads the output of `git diff-tree --stdin -z --name-only`. */
export function parseFilesByCommit(output: string): Map<string, string[]> {
  const byCommit = new Map<string, string[]>();
  let files: string[] = [];
  for (const field of output.split('\0')) {
    if (/^[0-9a-f]{40,64}$/.test(field)) {
      files = [];
      byCommit.set(field, files);
    } else if (field !== '') files.push(field);
  }
  return byCommit;
}

/**
 * Returns, for each commit, one text for each file that it changes. The text has the file's header
 * and the added and removed lines, without spacing, line numbers or context, which a rebase can
 * change. A text for each sizeable hunk follows, since a squash keeps a hunk but mixes it with
 * other changes to the same file.
 */
export function readFilePatches(
  repo: Repository,
  commits: string[],
  paths: string[] = [],
): Map<string, string[]> {
  const patches = new Map<string, string[]>();
  if (commits.length === 0) return patches;
  const flags = [
    '--stdin',
    '--root',
    '-r',
    '-p',
    '-U0',
    '--no-renames',
    '--no-prefix',
    '--diff-algorithm=myers',
  ];
  const args = [
    '-c',
    'core.quotePath=false',
    '--literal-pathspecs',
    'diff-tree',
    ...flags,
    '--',
    ...paths,
  ];
  const output = git(repo, args, { input: `${commits.join('\n')}\n` });
  for (const section of output.split(/^(?=[0-9a-f]{40,64}$)/m)) {
    const [head = '', ...files] = section.split(/^diff --git /m);
    const parts = files.map((diff) => diff.split(/^@@.*/m)).filter(({ length }) => length > 1);
    const whole = parts.map(([header = '', ...hunks]) => normalizePatch(header, hunks.join('')));
    const pieces = parts.flatMap(([header = '', ...hunks]) =>
      hunks.filter(isDistinctive).map((hunk) => normalizePatch(header, hunk)),
    );
    patches.set(head.trim(), [...new Set([...whole, ...pieces])]);
  }
  return patches;
}

function normalizePatch(header: string, hunks: string): string {
  const changed = hunks.split('\n').filter((line) => /^[+-]/.test(line));
  return [header.split('\n')[0], ...changed].map((line) => line?.replace(/\s/g, '')).join('\n');
}

/** Unrelated commits make the same short change, such as adding a brace or an import. */
function isDistinctive(hunk: string): boolean {
  return hunk.replace(/\s/g, '').length >= MIN_HUNK_CHARACTERS;
}
