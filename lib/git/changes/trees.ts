import path from 'node:path';
import type { FileChange, Tree } from '../../domain/change.js';
import { readObjects } from '../objects.js';
import { pathInRepository, type Repository, resolveExistingPart } from '../repository.js';
import { gitFields } from '../run.js';
import { type ObjectContents, readEditedObjects, toFileChanges } from './contents.js';
import { decodeContents, readFromDisk, statOrNull } from './disk.js';
import { type Edit, listDiskFilesAsEdits, runLsFiles } from './edits.js';

export function openDiskTree(repo: Repository): Tree {
  const exists = (file: string): boolean => statOrNull(path.join(repo.cwd, file)) !== null;
  return {
    read: async (file) => readFromDisk(repo, file)?.text ?? null,
    paths: cachePaths(() =>
      listDiskFilesAsEdits(repo)
        .map((edit) => edit.path)
        .filter(exists),
    ),
    followLink: (file) =>
      pathInRepository(repo, repo.cwd, resolveExistingPart(path.join(repo.cwd, file))),
  };
}

/** Reads from the disk, and lists only the files that git tracks. */
export function openTrackedTree(repo: Repository): Tree {
  return { ...openDiskTree(repo), paths: cachePaths(() => runLsFiles(repo, ['--cached'])) };
}

export function openCommitTree(repo: Repository, commit: string): Tree {
  return openStoredTree(repo, commit, new Map());
}

/** The edits that lead to a commit, or to git's index if `commit` is null. */
export interface StoredEdits {
  commit: string | null;
  edits: Edit[];
}

/**
 * Reads the blobs of all the `sets` at once, and returns a function that opens one of them. The
 * files that `listLikely` names for an edited path are read too, which saves a run of git when a
 * tree is asked for them.
 */
export function readStoredEdits(
  repo: Repository,
  sets: StoredEdits[],
  listLikely: (path: string) => string[],
): (set: StoredEdits) => { changes: FileChange[]; tree: Tree } {
  const names = sets.flatMap(({ commit, edits }) =>
    [...new Set(edits.flatMap(({ path }) => listLikely(path)))]
      .filter((file) => !/[\r\n]/.test(file))
      .map((file) => objectNamePrefix(commit) + file),
  );
  const read = readEditedObjects(
    repo,
    sets.flatMap(({ edits }) => edits),
    names,
  );
  return ({ commit, edits }) => ({
    changes: toFileChanges(repo, edits, read),
    tree: openStoredTree(repo, commit, read),
  });
}

function openStoredTree(repo: Repository, commit: string | null, known: ObjectContents): Tree {
  const prefix = objectNamePrefix(commit);
  const readLater = createBatchedReader(repo, prefix);
  const list = ['ls-tree', '-r', '-z', '--name-only', '--full-tree'];
  return {
    read: async (file) =>
      known.has(prefix + file) ? (known.get(prefix + file)?.text ?? null) : readLater(file),
    paths: cachePaths(() =>
      commit ? gitFields(repo, [...list, commit]).filter(Boolean) : runLsFiles(repo, ['--cached']),
    ),
  };
}

function objectNamePrefix(commit: string | null): string {
  return `${commit ?? ':0'}:`;
}

/**
 * Returns a reader that reads files which are requested together in one run of git, and reads no
 * file twice.
 */
function createBatchedReader(repo: Repository, prefix: string): Tree['read'] {
  const answers = new Map<string, Promise<string | null>>();
  let batch: { names: string[]; objects: Promise<(Buffer | null)[]> } | undefined;
  const ask = async (file: string): Promise<string | null> => {
    const names = batch?.names ?? [];
    batch ??= {
      names,
      objects: new Promise(setImmediate).then(() => {
        batch = undefined;
        return readObjects(repo, names);
      }),
    };
    const index = names.push(prefix + file) - 1;
    const bytes = (await batch.objects)[index];
    return bytes ? decodeContents(bytes).text : null;
  };
  return async (file) => {
    if (!answers.has(file) && !file.includes('\n')) answers.set(file, ask(file));
    return answers.get(file) ?? null;
  };
}

function cachePaths(list: () => string[]): Tree['paths'] {
  let paths: string[] | undefined;
  return async () => (paths ??= list());
}
