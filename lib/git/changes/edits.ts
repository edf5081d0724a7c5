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

const ON_DISK: EditSide = { mode: '100644', oid: '0' };
// Every flag is explicit, so that none of the user's settings changes what is listed.
export const RAW = ['--raw', '-z', '-M', '--no-abbrev', '--no-relative', '--no-color'];

/**
 * Lists the edits that `git commit` would record. Git itself honours GIT_INDEX_FILE, which `commit
 * -a` sets.
 */
export function stagedEdits(repo: Repository): Edit[] {
  const parents = [[], ...mergeHeads(repo).map((head) => [head])];
  return againstAll(parents.map((parent) => diff(repo, ['--cached', ...parent])));
}

/**
 * Compares the files on disk, including untracked files, with a commit. A null `head` means that
 * there is no commit yet.
 */
export function workingEdits(repo: Repository, head = resolveCommit(repo, 'HEAD')): Edit[] {
  if (head === null) return filesOnDisk(repo);
  const tracked = againstAll([head, ...mergeHeads(repo)].map((parent) => diff(repo, [parent])));
  const untracked = new Set(listedFiles(repo, ['--others', '--exclude-standard']));
  // After `git rm --cached`, git lists one file as both deleted and untracked.
  const kept = tracked.map((edit) =>
    untracked.delete(edit.path) ? { ...edit, after: ON_DISK } : edit,
  );
  return [...kept, ...[...untracked].map(addedOnDisk)];
}

/** Lists every file on disk that git does not ignore, as if it were new. */
export function filesOnDisk(repo: Repository): Edit[] {
  return listedFiles(repo, ['--cached', '--others', '--exclude-standard']).map(addedOnDisk);
}

/** Lists the edits by which `tip` differs from every one of `bases`. */
export function editsBetween(repo: Repository, bases: string[], tip: string): Edit[] {
  return againstAll(bases.map((base) => diff(repo, [base, tip])));
}

export function listedFiles(repo: Repository, flags: string[]): string[] {
  const paths = gitFields(repo, ['ls-files', '-z', ...flags]);
  return [...new Set(paths.filter(Boolean))];
}

/** Parses the edit that starts at `fields[index]`, and returns the index of the next edit too. */
export function rawEdit(fields: string[], index: number): { edit: Edit; next: number } {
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

function diff(repo: Repository, revisions: string[]): Edit[] {
  const flags = [...RAW, '--ignore-submodules=dirty'];
  const fields = gitFields(repo, ['--no-optional-locks', 'diff', ...flags, ...revisions, '--']);
  const edits: Edit[] = [];
  for (let index = 0; index + 1 < fields.length; ) {
    const { edit, next } = rawEdit(fields, index);
    edits.push(edit);
    index = next;
  }
  return edits;
}

/**
 * Takes one diff for each parent. A merge is responsible only for the files in which it differs
 * from every parent.
 */
function againstAll([first = [], ...others]: Edit[][]): Edit[] {
  if (others.length === 0) return first;
  const byPath = others.map((edits) => new Map(edits.map((edit) => [edit.path, edit])));
  return first.flatMap((edit) => {
    const theirs = byPath.map((edits) => edits.get(edit.path));
    if (theirs.includes(undefined)) return [];
    return [{ ...edit, merged: theirs.flatMap((theirEdit) => theirEdit?.before ?? []) }];
  });
}

function mergeHeads({ gitDir }: Repository): string[] {
  return (
    readOrNull(path.join(gitDir, 'MERGE_HEAD'))
      ?.toString()
      .match(/^[0-9a-f]+$/gm) ?? []
  );
}

function addedOnDisk(file: string): Edit {
  return { path: file.replace(/\/$/, ''), before: null, after: ON_DISK };
}
