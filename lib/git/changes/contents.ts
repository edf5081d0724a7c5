import type { FileChange } from '../../domain/change.js';
import { UserError } from '../../domain/errors.js';
import { LIMITS } from '../../domain/limits.js';
import { batchesOf, describeObjects, readObjects, readObjectsWithin } from '../objects.js';
import type { Repository } from '../repository.js';
import { type Contents, contentsOf, readFromDisk } from './disk.js';
import type { Edit, EditSide } from './edits.js';

const FEW = 200;
const SMALL_BYTES = 2 * 1024 * 1024;
const BATCH_BYTES = 8 * 1024 * 1024;

/** Reads the text on each side of `edits`. */
export function readChanges(repo: Repository, edits: Edit[]): FileChange[] {
  return readChangesBeside(repo, edits, []).changes;
}

/** The contents of objects by name, with null for a missing object. */
export type ReadObjects = Map<string, Contents | null>;

/**
 * As `readChanges`, but also reads the objects in `likely` into `read`, if that needs no extra run
 * of git.
 */
export function readChangesBeside(
  repo: Repository,
  edits: Edit[],
  likely: string[],
): { changes: FileChange[]; read: ReadObjects } {
  const entries = edits.flatMap(({ before, after, merged = [] }) => [before, after, ...merged]);
  const read = readBlobs(repo, [...new Set(entries.filter(isBlob).map(({ oid }) => oid))], likely);
  return { changes: changesOf(repo, edits, read), read };
}

function changesOf(repo: Repository, edits: Edit[], blobs: ReadObjects): FileChange[] {
  return edits.flatMap(({ path, from, before, after, merged }) => {
    const read = (entry: EditSide | null): Contents | null => {
      if (entry === null) return null;
      if (!entry.mode.startsWith('100')) return { text: '', opaque: 'link' };
      return isBlob(entry) ? required(blobs.get(entry.oid), path) : readFromDisk(repo, path);
    };
    const old = read(before);
    const now = read(after);
    if (old === null && now === null) return [];
    const change: FileChange = { path, from, before: old?.text ?? null, after: now?.text ?? null };
    return [
      { ...change, opaque: now?.opaque, merged: merged?.map((side) => read(side)?.text ?? '') },
    ];
  });
}

/** Tries one run of git first, which is enough for most changes. */
function readBlobs(repo: Repository, oids: string[], likely: string[]): ReadObjects {
  const blobs: ReadObjects = new Map();
  const keep = (batch: string[], objects: (Buffer | null)[]): void => {
    for (const [index, bytes] of objects.entries())
      blobs.set(batch[index] as string, bytes && contentsOf(bytes));
  };
  if (oids.length === 0) return blobs;
  const names = [...oids, ...likely];
  const allAtOnce = oids.length <= FEW && readObjectsWithin(repo, names, SMALL_BYTES);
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
  for (const batch of batchesOf(small, BATCH_BYTES)) keep(batch, readObjects(repo, batch));
  return blobs;
}

function required(contents: Contents | null | undefined, path: string): Contents {
  if (contents) return contents;
  throw new UserError('git', `Could not read ${path}, so the change was not checked.`, {
    hint: 'Run `git fsck`.',
  });
}

function isBlob(entry: EditSide | null): entry is EditSide {
  return entry?.mode.startsWith('100') === true && /[^0]/.test(entry.oid);
}
