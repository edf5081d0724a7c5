// Reads and writes the folder of ruling files, in a commit or on disk.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import { listFiles, lostObjectError, readObjects, type TreeFile } from '../../git/objects.js';
import { resolveCommit } from '../../git/refs.js';
import { type Repository, requireWorkTree, resolveExistingPart } from '../../git/repository.js';
import { git, gitFields } from '../../git/run.js';
import type { DeletedFiles } from '../../project/ruling-store.js';
import { NO_REVIEWERS } from '../../store/log.js';
import { decodeText } from '../../system/encoding.js';
import { readOrNull, writeAtomically } from '../../system/files.js';
import { openMemo } from '../../system/memo.js';
import { createMemoizer } from '../../system/memoize.js';
import type { RulingFileEvents } from './choose-events.js';
import {
  decodeRulingFile,
  encodeRulingFile,
  holdsAnyEvent,
  isRulingPath,
  isSoundFile,
  listValidPurges,
  type RulingFile,
  type UnsoundFile,
} from './file.js';
import { commitSource, type FilesSource, ON_DISK, type RulingPlaces } from './places.js';
import type { HeldEvent } from './shown.js';
import { mayBeSparse } from './stamp.js';

export type FolderFiles = (RulingFile | UnsoundFile)[];

const filesByCommit = createMemoizer<Promise<FolderFiles>>(3);
const decodedFiles = createMemoizer<Promise<RulingFile | UnsoundFile>>(5000);
const treeFingerprints = createMemoizer<string>(20);

export function readRulingFiles(
  repo: Repository,
  source: FilesSource,
  folder: string,
): Promise<FolderFiles> {
  if (source.kind === 'none') return Promise.resolve([]);
  const fromDisk = (file: string): Buffer =>
    readOrNull(path.join(repo.cwd, file)) ?? Buffer.alloc(0);
  if (source.kind === 'disk') {
    return Promise.all([
      ...listPathsOnDisk(repo, folder).map((file) => decodeOnce([file, fromDisk(file)])),
      ...decodeBlobs(repo, listSparseFiles(repo, folder)),
    ]);
  }
  return filesByCommit(`${source.commit} ${folder}`, () => {
    const files = listFiles(repo, source.commit, [folder]).filter((file) =>
      isRulingPath(file.path, folder),
    );
    return Promise.all(decodeBlobs(repo, files));
  });
}

function decodeBlobs(repo: Repository, files: TreeFile[]): Promise<RulingFile | UnsoundFile>[] {
  const blobs = readObjects(
    repo,
    files.map(({ oid }) => oid),
  );
  const lost = files.find((_, index) => !blobs[index]);
  if (lost) throw lostObjectError(lost.oid);
  return files.map((file, index) => decodeOnce([file.path, blobs[index] as Buffer]));
}

/** Lists the ruling files that this branch has, and that a sparse checkout leaves off the disk. */
export function listSparseFiles(repo: Repository, folder: string): TreeFile[] {
  if (!mayBeSparse(repo)) return [];
  const args = ['--literal-pathspecs', 'ls-files', '-z', '-t', '--stage', '--', folder];
  return gitFields(repo, args).flatMap((row) => {
    const [, oid, file] = /^S 100\d+ (\w+) 0\t(.*)$/s.exec(row) ?? [];
    if (!oid || !file || !isRulingPath(file, folder)) return [];
    return fs.existsSync(path.join(repo.cwd, file)) ? [] : { path: file, oid };
  });
}

/** Returns only the ruling files that count. */
export async function readSoundFiles(
  repo: Repository,
  source: FilesSource,
  folder: string,
): Promise<RulingFile[]> {
  return (await readRulingFiles(repo, source, folder)).filter(isSoundFile);
}

/**
 * Remembers each result, because most files are read twice: from the merged commit and from disk.
 */
function decodeOnce([file, bytes]: [string, Buffer]): Promise<RulingFile | UnsoundFile> {
  const text = decodeText(bytes);
  return decodedFiles(`${file}\0${text}`, () => decodeRulingFile(file, text));
}

function listPathsOnDisk(repo: Repository, folder: string): string[] {
  const place = path.join(repo.cwd, folder);
  if (!fs.existsSync(place) || !fs.lstatSync(place).isDirectory()) return [];
  return fs
    .readdirSync(place, { withFileTypes: true })
    .filter((entry) => entry.isFile() && isRulingPath(`${folder}/${entry.name}`, folder))
    .map(({ name }) => `${folder}/${name}`);
}

/** Returns a string that is equal for two commits with the same content under these paths. */
export function fingerprintPaths(repo: Repository, commit: string | null, paths: string[]): string {
  if (commit === null || paths.length === 0) return '';
  const places = paths.map((given) => path.posix.normalize(given).replace(/\/$/, ''));
  const inside = places.filter((place) => !/^(?:\/|\.\.(?:\/|$))/.test(place));
  const args = ['--literal-pathspecs', 'ls-tree', '-z', '--full-tree', commit, '--', ...inside];
  return treeFingerprints(`${commit} ${places}`, () => gitFields(repo, args).join('\n'));
}

/** Returns the ids of the purges that the default branch has files for, signed or not. */
export async function listMergedPurges(
  repo: Repository,
  merged: { commit: string; folder: string },
): Promise<string[]> {
  const memo = openMemo<{ tree: string; ids: string[] }>(repo, 'cache/merged-purges', {
    onlyIfInUse: true,
  });
  const { ids } = await memo.getOrCompute(merged.commit, async (earlier) => {
    const tree = fingerprintPaths(repo, merged.commit, [merged.folder]);
    if (earlier?.value.tree === tree) return earlier.value;
    const files = await readSoundFiles(repo, commitSource(merged.commit), merged.folder);
    return { tree, ids: listValidPurges(files, NO_REVIEWERS).map(({ id }) => id) };
  });
  return ids;
}

/** Returns the ids of the decisions that merged files give a number, in the order of merging. */
export async function readMergeOrder(
  repo: Repository,
  { base, folder }: RulingPlaces,
): Promise<string[]> {
  if (base === null) return [];
  const flags = [
    '--first-parent',
    '-m',
    '--reverse',
    '--no-renames',
    '--diff-filter=A',
    '--name-only',
  ];
  const args = ['--literal-pathspecs', 'log', ...flags, '--no-show-signature', '--format=', '-z'];
  const added = gitFields(repo, [...args, base, '--', folder]);
  return (await readSoundFiles(repo, commitSource(base), folder))
    .filter(({ rulings }) => rulings.some(({ value }) => value.number !== undefined))
    .sort((a, b) => added.indexOf(a.path) - added.indexOf(b.path))
    .map(({ decision }) => decision);
}

/**
 * Encodes the files and checks their folder now. Returns a function that writes the files and
 * returns their paths from the root.
 */
export function prepareRulingFiles(
  repo: Repository,
  folder: string,
  contents: RulingFileEvents<HeldEvent>[],
): () => string[] {
  const place = path.join(requireWorkTree(repo), folder);
  const isFile = fs.existsSync(place) && !fs.statSync(place).isDirectory();
  if (isFile || path.relative(resolveExistingPart(place), place) !== '') {
    const cause = `A ruling cannot be written to ${folder}: it is a file, or lies behind a link.`;
    throw new UserError('storage', cause, {
      hint: 'Set `published` in .decide.yml to an ordinary folder.',
    });
  }
  const files = contents.map(encodeRulingFile);
  for (const { text } of files) requireSize("The ruling's file", text, LIMITS.sourceBytes);
  return () =>
    files.map(({ name, text }) => {
      writeAtomically(path.join(place, name), text, { durable: true });
      return `${folder}/${name}`;
    });
}

/**
 * Deletes the files on disk that hold any of `events`. Merged files that hold them, but that this
 * branch lacks, are returned in `elsewhere`.
 */
export async function deleteFilesHolding(
  repo: Repository,
  { base, folder }: RulingPlaces,
  events: string[],
): Promise<DeletedFiles> {
  const findHolders = async (source: FilesSource): Promise<string[]> =>
    (await readSoundFiles(repo, source, folder))
      .filter((file) => holdsAnyEvent(file, events))
      .map((file) => file.path);
  const deleted = await findHolders(ON_DISK);
  for (const file of deleted) {
    if (fs.existsSync(path.join(repo.cwd, file))) fs.rmSync(path.join(repo.cwd, file));
    // A sparse checkout may have the file only in the index.
    else git(repo, ['update-index', '--force-remove', '--', file]);
  }
  const merged = await findHolders(commitSource(base));
  return { deleted, elsewhere: merged.filter((file) => !deleted.includes(file)) };
}

/** Returns the ruling files on disk that HEAD does not have, including ignored files. */
export function listUncommittedRulingFiles(repo: Repository, folder: string): string[] {
  const head = resolveCommit(repo, 'HEAD');
  const committed = new Set(head ? listFiles(repo, head, [folder]).map((file) => file.path) : []);
  return listPathsOnDisk(repo, folder).filter((file) => !committed.has(file));
}
