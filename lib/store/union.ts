// Merges our tree of files, each named by its hash, with a remote's tree, which is untrusted.
import { UserError } from '../domain/errors.js';
import type { CommitPlan } from '../git/commit-plan.js';
import { blobId, describeObjects, lostObjectError } from '../git/objects.js';
import { fetchMissingBlobs } from '../git/partial-clone.js';
import { findRemoteDefaultBranch } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { gitOrNull } from '../git/run.js';
import { eventPath } from './codec.js';
import {
  type ExaminedBlobs,
  type ExamineOptions,
  examineBlobs,
  type LogTree,
  PLACEHOLDER_BYTES,
  placeholderFile,
  readLogTrees,
} from './event-files.js';
import type { Log } from './log.js';

export interface Side extends LogTree {
  /** Null where the side has no commit that could be a parent. */
  commit: string | null;
}

export function readSides(
  repo: Repository,
  tips: [string | null, string | null],
  whole: boolean,
): [Side, Side] {
  const named = tips.filter((tip) => tip !== null);
  const objects = describeObjects(repo, named);
  const lost = named.find((_, index) => objects[index] === null);
  if (lost) throw lostObjectError(lost);
  const commits = named.filter((_, index) => objects[index]?.type === 'commit');
  return readLogTrees(repo, tips, whole).map((tree, index) => ({
    ...tree,
    commit: commits.find((commit) => commit === tips[index]) ?? null,
  })) as [Side, Side];
}

/**
 * Throws if the `branch` setting names a branch that is not a log. With `branch: main`, the code
 * would otherwise be treated as junk and replaced by the log.
 */
export function requireLogBranch({ repo, remote, branch }: Log, ours: Side, theirs: Side): void {
  if (branch === null || theirs.tidy || theirs.commit === null) return;
  const isDefault = remote !== null && findRemoteDefaultBranch(repo, remote)?.name === branch;
  const looksLikeLog =
    theirs.names.size > 0 ||
    (ours.commit !== null && gitOrNull(repo, ['merge-base', ours.commit, theirs.commit]) !== null);
  if (looksLikeLog && !isDefault) return;
  const cause = `The branch ${branch} is not a decision log: it holds other files than events.`;
  throw new UserError('bad-input', cause, {
    hint: 'Set `branch` in .decide.yml to a name that is used for nothing else.',
  });
}

/**
 * Reads every blob, except those that our side holds and for which their side has no different
 * blob.
 */
export async function examineNewOrDisputed(
  { repo, remote }: Log,
  ours: Side,
  theirs: Side,
  examination?: ExamineOptions,
): Promise<ExaminedBlobs> {
  const oids = [...listAllIds(ours, theirs)].flatMap((id) =>
    findUndisputedBlob(id, ours, theirs) ? [] : listBlobs(id, ours, theirs),
  );
  await fetchMissingBlobs(repo, remote, oids);
  const examined = examineBlobs(repo, oids, examination);
  // A blob that has merely not been downloaded must not be treated as damaged.
  for (const oid of examined.missing) throw lostObjectError(oid);
  return examined;
}

/**
 * Returns the blob of every event on either side, by event id. This is a union even where git would
 * fast-forward, so a commit that deletes an event has no effect.
 */
export function computeUnion(
  repo: Repository,
  ours: Side,
  theirs: Side,
  { sound }: ExaminedBlobs,
): Map<string, string> {
  const empty = blobId(repo, PLACEHOLDER_BYTES);
  return new Map(
    [...listAllIds(ours, theirs)].map((id) => [
      id,
      findUndisputedBlob(id, ours, theirs) ?? sound.get(id) ?? empty,
    ]),
  );
}

export function holdsAll(side: Side, files: Map<string, string>): boolean {
  return side.tidy && listMissingFiles(side, files).length === 0;
}

/** Plans the edits that make our side hold `files`, and none of `dropped`. */
export function planTreeEdits(
  repo: Repository,
  ours: Side,
  files: Map<string, string>,
  dropped: Iterable<string>,
): Pick<CommitPlan, 'base' | 'files'> {
  const base = ours.tidy ? ours.commit : null;
  const empty = blobId(repo, PLACEHOLDER_BYTES);
  const added = (base ? listMissingFiles(ours, files) : [...files]).map(([id, oid]) =>
    oid === empty ? placeholderFile(id) : { path: eventPath(id), oid },
  );
  const removed = [...dropped].filter((id) => ours.names.has(id));
  return { base, files: [...added, ...removed.map((id) => ({ path: eventPath(id), oid: null }))] };
}

function listMissingFiles({ names }: Side, files: Map<string, string>): [string, string][] {
  return [...files].filter(([id, oid]) => names.get(id)?.[0] !== oid);
}

function listAllIds(ours: Side, theirs: Side): Set<string> {
  return new Set([...ours.names.keys(), ...theirs.names.keys()]);
}

function listBlobs(id: string, ours: Side, theirs: Side): string[] {
  return [...(ours.names.get(id) ?? []), ...(theirs.names.get(id) ?? [])];
}

/** Returns our blob for an event id, unless either side has a different blob under that name. */
function findUndisputedBlob(id: string, ours: Side, theirs: Side): string | null {
  const oid = ours.names.get(id)?.[0];
  return oid && listBlobs(id, ours, theirs).every((other) => other === oid) ? oid : null;
}
