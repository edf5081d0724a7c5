import { UserError } from '../domain/errors.js';
import { encodeNames } from '../system/file-names.js';
import type { Repository } from './repository.js';
import { git, gitBytes, gitFields, tryGit } from './run.js';

const BATCH = ['cat-file', '--batch', '--buffer'];

/** Returns the bytes of each named object (an id, or `REV:path`), or null for a missing object. */
export function readObjects(repo: Repository, names: readonly string[]): (Buffer | null)[] {
  if (names.length === 0) return [];
  return parseBatchOutput(gitBytes(repo, BATCH, { input: toBatchInput(names) }), names);
}

/** As `readObjects`, but returns null if the output is over `limitBytes`, or git fails. */
export function readObjectsWithin(
  repo: Repository,
  names: readonly string[],
  limitBytes: number,
): (Buffer | null)[] | null {
  const { ok, stdout } = tryGit(repo, BATCH, { input: toBatchInput(names), maxBytes: limitBytes });
  return ok ? parseBatchOutput(stdout, names) : null;
}

function toBatchInput(names: readonly string[]): ReturnType<typeof encodeNames> {
  return encodeNames(`${names.join('\n')}\n`);
}

function parseBatchOutput(output: Buffer, names: readonly string[]): (Buffer | null)[] {
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf(10, offset) + 1;
    const size = /^[0-9a-f]+ \w+ (\d+)\n$/.exec(output.toString('latin1', offset, start))?.[1];
    offset = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? null : output.subarray(start, offset - 1);
  });
}

export interface ObjectHeader {
  type: string;
  size: number;
}

/** As `readObjects`, but returns only each object's type and size. */
export function describeObjects(
  repo: Repository,
  names: readonly string[],
): (ObjectHeader | null)[] {
  if (names.length === 0) return [];
  const input = `${names.join('\n')}\n`;
  const rows = git(repo, ['cat-file', '--batch-check', '--buffer'], { input }).split('\n');
  return rows.map((row) => {
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(row) ?? [];
    return type ? { type, size: Number(size) } : null;
  });
}

/**
 * Splits the ids, in order, into batches of at most `maxBytes`. A larger object gets a batch of its
 * own.
 */
export function batchBySize(
  objects: { oid: string; size: number }[],
  maxBytes: number,
): string[][] {
  const batches: string[][] = [];
  let room = -1;
  for (const { oid, size } of objects) {
    if (size > room) {
      batches.push([]);
      room = maxBytes;
    }
    room -= size;
    batches.at(-1)?.push(oid);
  }
  return batches;
}

/** Maps each object id to its commit, through any tags. An id that leads to no commit is left out. */
export function peelToCommits(repo: Repository, oids: string[]): Map<string, string> {
  const input = oids.map((oid) => `${oid}^{commit} ${oid}\n`).join('');
  const rows = input && git(repo, ['cat-file', '--batch-check=%(rest) %(objectname)'], { input });
  return new Map(
    Array.from(rows.matchAll(/^(\w+) (\w+)$/gm), ([, oid = '', commit = '']) => [oid, commit]),
  );
}

export function isCommit(repo: Repository, oid: string): boolean {
  return describeObjects(repo, [oid])[0]?.type === 'commit';
}

/**
 * Returns the parents that a commit object's text names, whether or not a shallow clone has them.
 */
export function parseParents(commit: string): string[] {
  return commit.split('\n\n', 1)[0]?.match(/(?<=^parent )\w+$/gm) ?? [];
}

export function lostObjectError(name: string): UserError {
  return new UserError('storage', `The object ${name} is missing from the repository.`, {
    hint: 'Run `git decide doctor`, which says how to repair the log.',
  });
}

export interface TreeFile {
  path: string;
  oid: string;
}

/** Lists every regular file of a commit, or only the files under `folders`. */
export function listFiles(repo: Repository, commit: string, folders: string[] = []): TreeFile[] {
  const args = ['ls-tree', '-r', '-z', '--full-tree', commit, '--', ...folders];
  return gitFields(repo, ['--literal-pathspecs', ...args])
    .filter((row) => row.startsWith('100'))
    .map((row) => {
      const tab = row.indexOf('\t');
      return { path: row.slice(tab + 1), oid: row.slice(12, tab) };
    });
}

export interface TreeChange {
  path: string;
  /** Blob ids; null where that side has no regular file. */
  before: string | null;
  after: string | null;
}

/** Lists the files that differ between two commits. Null stands for a commit with no files. */
export function diffFiles(repo: Repository, from: string | null, to: string | null): TreeChange[] {
  if (from === to) return [];
  if (from === null || to === null) {
    return listFiles(repo, from ?? to ?? '').map(({ path, oid }) => ({
      path,
      before: from && oid,
      after: to && oid,
    }));
  }
  const fields = gitFields(repo, ['diff-tree', '-r', '-z', '--no-renames', from, to]);
  const changes: TreeChange[] = [];
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [oldMode, newMode, oldOid = '', newOid = ''] = (fields[index] ?? '').split(' ');
    const before = oldMode?.startsWith(':100') ? oldOid : null;
    const after = newMode?.startsWith('100') ? newOid : null;
    if (before !== after) changes.push({ path: fields[index + 1] ?? '', before, after });
  }
  return changes;
}

/** Returns the id that git would give a blob with these bytes. */
export function blobId({ sha256 }: Repository, bytes: Uint8Array): string {
  const hash = process.getBuiltinModule('node:crypto').createHash(sha256 ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
