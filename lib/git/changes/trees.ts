import path from 'node:path';
import type { FileChange, Tree } from '../../domain/change.js';
import { readObjects } from '../objects.js';
import type { Repository } from '../repository.js';
import { gitFields } from '../run.js';
import { type ReadObjects, readChangesBeside } from './contents.js';
import { contentsOf, readFromDisk, statOrNull } from './disk.js';
import { type Edit, filesOnDisk, listedFiles } from './edits.js';

export function diskTree(repo: Repository): Tree {
  const exists = (file: string): boolean => statOrNull(path.join(repo.cwd, file)) !== null;
  return {
    read: async (file) => readFromDisk(repo, file)?.text ?? null,
    paths: once(() =>
      filesOnDisk(repo)
        .map((edit) => edit.path)
        .filter(exists),
    ),
  };
}

export function commitTree(repo: Repository, commit: string): Tree {
  return storedTree(repo, commit, new Map());
}

/**
 * Reads the changes that lead to `commit`, and opens its tree. A null `commit` means the index. The
 * files in `likely` are read along with the changes, which saves a run of git when the tree is
 * asked for them.
 */
export function changesAndTree(
  repo: Repository,
  edits: Edit[],
  commit: string | null,
  likely: string[],
): { changes: FileChange[]; tree: Tree } {
  const files = [...new Set(likely)].filter((file) => !/[\r\n]/.test(file));
  const names = files.map((file) => prefixOf(commit) + file);
  const { changes, read } = readChangesBeside(repo, edits, names);
  return { changes, tree: storedTree(repo, commit, read) };
}

function storedTree(repo: Repository, commit: string | null, known: ReadObjects): Tree {
  const prefix = prefixOf(commit);
  const readLater = batchedReader(repo, prefix);
  const list = ['ls-tree', '-r', '-z', '--name-only', '--full-tree'];
  return {
    read: async (file) =>
      known.has(prefix + file) ? (known.get(prefix + file)?.text ?? null) : readLater(file),
    paths: once(() =>
      commit ? gitFields(repo, [...list, commit]).filter(Boolean) : listedFiles(repo, ['--cached']),
    ),
  };
}

function prefixOf(commit: string | null): string {
  return `${commit ?? ':0'}:`;
}

/**
 * Returns a reader that reads files which are requested together in one run of git, and reads no
 * file twice.
 */
function batchedReader(repo: Repository, prefix: string): Tree['read'] {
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
    return bytes ? contentsOf(bytes).text : null;
  };
  return async (file) => {
    if (!answers.has(file) && !file.includes('\n')) answers.set(file, ask(file));
    return answers.get(file) ?? null;
  };
}

function once(list: () => string[]): Tree['paths'] {
  let paths: string[] | undefined;
  return async () => (paths ??= list());
}
