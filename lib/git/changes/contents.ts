import type { FileChange } from '../../domain/change.js';
import { UserError } from '../../domain/errors.js';
import { LIMITS } from '../../domain/limits.js';
import { batchBySize, describeObjects, readObjects, readObjectsWithin } from '../objects.js';
import type { Repository } from '../repository.js';
import { type Contents, decodeContents, readFromDisk } from './disk.js';
import { type Edit, type EditSide, ON_DISK } from './edits.js';

const MAX_BLOBS_IN_ONE_READ = 200;
const MAX_BYTES_IN_ONE_READ = 2 * 1024 * 1024;
const BATCH_BYTES = 8 * 1024 * 1024;

/** Reads the text on each side of `edits`. */
export function readChanges(repo: Repository, edits: Edit[]): FileChange[] {
  return toFileChanges(repo, edits, readEditedObjects(repo, edits, []));
}

/** The contents of objects by name, with null for a missing object. */
export type ObjectContents = Map<string, Contents | null>;

/** Reads the blobs of `edits`, and also the objects in `likely` if that needs no extra run of git. */
export function readEditedObjects(
  repo: Repository,
  edits: Edit[],
  likely: string[],
): ObjectContents {
  return readBlobs(repo, [...new Set(edits.flatMap(listBlobIds))], likely);
}

/** Groups the items, in order, so that one run of git can usually read a group's blobs. */
export function groupByRead<T extends { edits: Edit[] }>(items: T[]): T[][] {
  const groups: T[][] = [];
  let oids = new Set<string>();
  for (const item of items) {
    const own = item.edits.flatMap(listBlobIds);
    for (const oid of own) oids.add(oid);
    if (oids.size <= MAX_BLOBS_IN_ONE_READ && groups.at(-1)?.push(item)) continue;
    groups.push([item]);
    oids = new Set(own);
  }
  return groups;
}

function listBlobIds({ before, after, merged = [] }: Edit): string[] {
  return [before, after, ...merged].filter(isBlob).map(({ oid }) => oid);
}

export function toFileChanges(
  repo: Repository,
  edits: Edit[],
  blobs: ObjectContents,
): FileChange[] {
  return edits.flatMap(({ path, from, before, after, merged }) => {
    const read = (entry: EditSide | null): Contents | null => {
      if (entry === null) return null;
      if (!entry.mode.startsWith('100')) return { text: '', opaque: 'link' };
      return isBlob(entry) ? requireContents(blobs.get(entry.oid), path) : readFromDisk(repo, path);
    };
    const old = read(before);
    const now = read(after);
    if (old === null && now === null) return [];
    const parents = before ? [before, ...(merged ?? [])] : [];
    return {
      path,
      from,
      before: old?.text ?? null,
      after: now?.text ?? null,
      opaque: now?.opaque,
      ...(now?.opaque && after && /[^0]/.test(after.oid) && { blob: after.oid }),
      encoding: now?.encoding,
      rewritten: after !== null && now !== null && isRewritten(after, now, parents, read),
      merged: merged?.map((side) => read(side)?.text ?? ''),
    };
  });
}

/**
 * Returns true if a file has a mode that no parent had, or the parents' text in other bytes. Git
 * lists a file on disk only if it differs after the checkout's own conversions.
 */
function isRewritten(
  after: EditSide,
  { text, bytes }: Contents,
  parents: EditSide[],
  read: (side: EditSide) => Contents | null,
): boolean {
  if (after === ON_DISK || parents.length === 0) return false;
  if (parents.every(({ mode }) => mode !== after.mode)) return true;
  return parents.every((parent) => {
    const old = read(parent);
    // Git also lists an untouched file that was committed with CRLF and later marked as `text`.
    const isSame = parent.oid === after.oid || (bytes && old?.bytes?.equals(bytes));
    return old?.text === text && !isSame;
  });
}

/** Tries one run of git first, which is enough for most changes. */
function readBlobs(repo: Repository, oids: string[], likely: string[]): ObjectContents {
  const blobs: ObjectContents = new Map();
  const keep = (batch: string[], objects: (Buffer | null)[]): void => {
    for (const [index, bytes] of objects.entries())
      blobs.set(batch[index] as string, bytes && decodeContents(bytes));
  };
  if (oids.length === 0) return blobs;
  const names = [...oids, ...likely];
  const allAtOnce =
    oids.length <= MAX_BLOBS_IN_ONE_READ && readObjectsWithin(repo, names, MAX_BYTES_IN_ONE_READ);
  if (allAtOnce) {
    keep(names, allAtOnce);
    return blobs;
  }
  // Sizes are read first, so that a huge blob is never loaded. Binary contents are dropped after
  // each batch.
  const sizes = describeObjects(repo, oids).map((object) => object?.size ?? 0);
  const small = oids.flatMap((oid, index) => {
    const size = sizes[index] ?? 0;
    if (size <= LIMITS.sourceBytes) return { oid, size };
    blobs.set(oid, { text: '', opaque: 'too-large' });
    return [];
  });
  for (const batch of batchBySize(small, BATCH_BYTES)) keep(batch, readObjects(repo, batch));
  return blobs;
}

function requireContents(contents: Contents | null | undefined, path: string): Contents {
  if (contents) return contents;
  throw new UserError('git', `Could not read ${path}, so the change was not checked.`, {
    hint: 'Run `git fsck`.',
  });
}

function isBlob(entry: EditSide | null): entry is EditSide {
  return entry?.mode.startsWith('100') === true && /[^0]/.test(entry.oid);
}
