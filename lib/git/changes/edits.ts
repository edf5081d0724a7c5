import path from 'node:path';
import { readOrNull } from '../../system/files.js';
import { resolveCommit } from '../refs.js';
import type { Repository } from '../repository.js';
import { gitFields } from '../run.js';

/** One side of an edit. An id of zeros stands for the file on disk. */
export interface EditSide {
  mode: string;
  oid: string;
}

/** A changed file whose content is not read yet. */
export interface Edit {
  path: string;
  from?: string;
  before: EditSide | null;
  after: EditSide | null;
  /** The file in the other parents of a merge. */
  merged?: EditSide[];
}

/** A file on disk that git has not compared with anything. */
export const ON_DISK: EditSide = { mode: '100644', oid: '0' };
// Every flag is explicit, so that none of the user's settings changes what is listed.
export const RAW_DIFF_FLAGS = ['--raw', '-z', '-M', '--no-abbrev', '--no-relative', '--no-color'];

/**
 * Lists the edits that `git commit` would record. Git itself honours GIT_INDEX_FILE, which `commit
 * -a` sets. With `base`, the index is compared with that commit and not with HEAD.
 */
export function listStagedEdits(repo: Repository, base: string | null = null): Edit[] {
  const parents = [base ? [base] : [], ...readMergeHeads(repo).map((head) => [head])];
  return intersectParentDiffs(parents.map((parent) => runRawDiff(repo, ['--cached', ...parent])));
}

/**
 * Compares the files on disk, including untracked files, with a commit. A null `head` means that
 * there is no commit yet.
 */
export function listWorkingEdits(repo: Repository, head = resolveCommit(repo, 'HEAD')): Edit[] {
  if (head === null) return listDiskFilesAsEdits(repo);
  const tracked = intersectParentDiffs(
    [head, ...readMergeHeads(repo)].map((parent) => runRawDiff(repo, [parent])),
  );
  const untracked = new Set(runLsFiles(repo, ['--others', '--exclude-standard']));
  // After `git rm --cached`, git lists one file as both deleted and untracked.
  const kept = tracked.map((edit) =>
    untracked.delete(edit.path) ? { ...edit, after: ON_DISK } : edit,
  );
  return [...kept, ...[...untracked].map(toAddedEdit)];
}

/** Lists every file on disk that git does not ignore, as if it were new. */
export function listDiskFilesAsEdits(repo: Repository): Edit[] {
  return runLsFiles(repo, ['--cached', '--others', '--exclude-standard']).map(toAddedEdit);
}

/** Lists the edits by which `tip` differs from every one of `bases`. */
export function listEditsBetween(repo: Repository, bases: string[], tip: string): Edit[] {
  return intersectParentDiffs(bases.map((base) => runRawDiff(repo, [base, tip])));
}

/** Lists what each commit of `range` does to one file. */
export function listEditsOfFile(repo: Repository, range: string, file: string): Edit[] {
  const walk = [
    '--full-history',
    '-m',
    '--root',
    '--no-follow',
    '--no-show-signature',
    '--format=',
  ];
  const args = ['--literal-pathspecs', 'log', ...walk, ...RAW_DIFF_FLAGS, range, '--', file];
  return parseRawEdits(gitFields(repo, args).filter(Boolean));
}

export function runLsFiles(repo: Repository, flags: string[]): string[] {
  const paths = gitFields(repo, ['ls-files', '-z', ...flags]);
  return [...new Set(paths.filter(Boolean))];
}

/** Parses the edit that starts at `fields[index]`, and returns the index of the next edit too. */
export function parseRawEdit(fields: string[], index: number): { edit: Edit; next: number } {
  const [oldMode = '', newMode = '', oldOid = '', newOid = '', status = ''] = (fields[index] ?? '')
    .replace(/^\s*:/, '')
    .split(' ');
  const next = index + (status.startsWith('R') ? 3 : 2);
  const edit: Edit = {
    path: fields[next - 1] ?? '',
    before: Number(oldMode) === 0 ? null : { mode: oldMode, oid: oldOid },
    after: Number(newMode) === 0 ? null : { mode: newMode, oid: newOid },
  };
  // An unmerged path has no staged content, but that does not mean that it was deleted.
  if (status === 'U') edit.after = ON_DISK;
  return { edit: status.startsWith('R') ? { ...edit, from: fields[index + 1] } : edit, next };
}

function runRawDiff(repo: Repository, revisions: string[]): Edit[] {
  const flags = [...RAW_DIFF_FLAGS, '--ignore-submodules=dirty'];
  // Without this setting, git lists a file whose timestamp alone has changed.
  const options = ['--no-optional-locks', '-c', 'diff.autoRefreshIndex=true'];
  return parseRawEdits(gitFields(repo, [...options, 'diff', ...flags, ...revisions, '--']));
}

function parseRawEdits(fields: string[]): Edit[] {
  const edits: Edit[] = [];
  for (let index = 0; index + 1 < fields.length; ) {
    const { edit, next } = parseRawEdit(fields, index);
    edits.push(edit);
    index = next;
  }
  return edits;
}

/**
 * Takes one diff for each parent. A merge is responsible only for the files in which it differs
 * from every parent.
 */
function intersectParentDiffs([first = [], ...others]: Edit[][]): Edit[] {
  if (others.length === 0) return first;
  const byPath = others.map((edits) => new Map(edits.map((edit) => [edit.path, edit])));
  return first.flatMap((edit) => {
    const theirs = byPath.map((edits) => edits.get(edit.path));
    if (theirs.includes(undefined)) return [];
    return [{ ...edit, merged: theirs.flatMap((theirEdit) => theirEdit?.before ?? []) }];
  });
}

function readMergeHeads({ gitDir }: Repository): string[] {
  return (
    readOrNull(path.join(gitDir, 'MERGE_HEAD'))
      ?.toString()
      .match(/^[0-9a-f]+$/gm) ?? []
  );
}

function toAddedEdit(file: string): Edit {
  return { path: file.replace(/\/$/, ''), before: null, after: ON_DISK };
}
