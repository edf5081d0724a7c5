// The only use of isomorphic-git: it encodes and writes objects. Its reads, refs, index and
// transport are wrong or unsafe in ordinary repositories; docs/internals/architecture.md says how.
import fs from 'node:fs';
import { type TreeEntry, writeBlob, writeCommit, writeTree } from 'isomorphic-git';
import { writeAtomically } from '../system/files.js';
import type { CommitPlan, NewFile, Signature } from './commit-plan.js';
import { parseTree } from './fanout.js';
import { lostObjectError, readObjects } from './objects.js';
import type { Repository } from './repository.js';

/**
 * Makes isomorphic-git's writes atomic. It would write in place, and git never repairs an object
 * that a crash truncated.
 */
const atomicFs = {
  promises: {
    ...fs.promises,
    stat: async (file: string): Promise<fs.Stats> => fs.statSync(file),
    writeFile: async (file: string, data: Uint8Array): Promise<void> =>
      writeAtomically(file, data, { mode: 0o444, durable: true }),
  },
};

/** Writes a commit that adds files which lie one folder deep, as events do. */
export async function writeLooseCommit(
  repo: Repository,
  { base, parents, files, message }: CommitPlan<NewFile>,
  signature: Signature,
): Promise<string> {
  const store = { fs: atomicFs, gitdir: repo.commonDir };
  const folders = [...new Set(files.map(({ path }) => path.slice(0, 2)))];
  const [root = [], ...subtrees] = base ? readTrees(repo, base, folders) : [];
  for (const [index, folder] of folders.entries()) {
    const entries = subtrees[index] ?? [];
    for (const { path, bytes } of files.filter((file) => file.path.startsWith(folder))) {
      const oid = await writeBlob({ ...store, blob: bytes });
      putEntry(entries, { mode: '100644', type: 'blob', path: path.slice(3), oid });
    }
    const oid = await writeTree({ ...store, tree: entries });
    putEntry(root, { mode: '040000', type: 'tree', path: folder, oid });
  }
  const tree = await writeTree({ ...store, tree: root });
  const author = { ...signature, timezoneOffset: 0 };
  const commit = { tree, parent: parents, author, committer: author, message: `${message}\n` };
  return writeCommit({ ...store, commit });
}

function putEntry(entries: TreeEntry[], entry: TreeEntry): void {
  const index = entries.findIndex(({ path }) => path === entry.path);
  entries[index < 0 ? entries.length : index] = entry;
}

/**
 * Returns the entries of the root tree, and then of each of `folders`. Throws for a tree that
 * exists but cannot be read, so that it is never replaced.
 */
function readTrees(repo: Repository, commit: string, folders: string[]): TreeEntry[][] {
  const names = ['', ...folders];
  const objects = readObjects(
    repo,
    names.map((name) => `${commit}:${name}`),
  );
  const root = objects[0] ? parseTreeEntries(repo, objects[0]) : [];
  return names.map((name, index) => {
    const bytes = objects[index];
    const exists = name === '' || root.some(({ path, type }) => path === name && type === 'tree');
    if (!exists) return [];
    if (!bytes) throw lostObjectError(`${commit}:${name}`);
    return name === '' ? root : parseTreeEntries(repo, bytes);
  });
}

function parseTreeEntries(repo: Repository, tree: Buffer): TreeEntry[] {
  return parseTree(repo, tree).entries.map(({ mode, name, oid }) => ({
    mode: mode.padStart(6, '0'),
    type: Number(mode) === 40000 ? 'tree' : 'blob',
    path: name,
    oid,
  }));
}
