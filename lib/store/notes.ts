import { writeCommit } from '../git/commit.js';
import type { TreeEdit } from '../git/commit-plan.js';
import { type Fanout, readFanouts } from '../git/fanout.js';
import { blobId, isCommit, parseParents, readObjects } from '../git/objects.js';
import { fetchMissingBlobs } from '../git/partial-clone.js';
import { readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { LOST_RACE, moveRefs, retryRaces } from '../git/update-refs.js';
import { sha256 } from '../system/hash.js';
import { type Log, NOTES_REF, notesTrackingRef } from './log.js';

/**
 * Makes the notes ref hold exactly `notes`, which are keyed by commit. The new commit's only parent
 * is the remote's notes, so that a push needs no force and sends no history. The commit has no
 * parent if the remote's notes are from before one of `purges`, since they may hold purged text.
 */
export function rebuildNotes(
  log: Log,
  notes: Map<string, string>,
  purges: string[],
): Promise<void> {
  const { repo, remote } = log;
  const purgeTrailer = purges.length === 0 ? '' : `\n\nPurges: ${sha256(purges.join())}`;
  return retryRaces(NOTES_REF, async () => {
    const from = readRef(repo, NOTES_REF);
    const fetched = remote === null ? null : readRef(repo, notesTrackingRef(remote));
    if (from === null && fetched === null && notes.size === 0) return;
    const ours = readNotesCommit(repo, from, notes);
    const theirs = fetched === from ? ours : readNotesCommit(repo, fetched, notes);
    const to = await findOrWriteNotesCommit(
      log,
      notes,
      ours?.purgeTrailer === purgeTrailer ? ours : null,
      // With no purges, the remote's notes can always be the parent, whatever their commit message
      // says.
      theirs && (theirs.purgeTrailer === purgeTrailer || purgeTrailer === '') ? theirs : null,
      purgeTrailer,
    );
    const moved =
      to === from || moveRefs(repo, [{ name: NOTES_REF, from, to }], 'git decide: notes');
    return moved ? undefined : LOST_RACE;
  });
}

interface NotesCommit {
  commit: string;
  parents: string[];
  purgeTrailer: string;
  blobs: string[];
  /**
   * The edits that would make this commit hold the wanted notes. Null where its tree is too untidy
   * to build on.
   */
  changes: TreeEdit[] | null;
}

async function findOrWriteNotesCommit(
  { repo, remote }: Log,
  notes: Map<string, string>,
  ours: NotesCommit | null,
  theirs: NotesCommit | null,
  purgeTrailer: string,
): Promise<string> {
  if (theirs?.purgeTrailer === purgeTrailer && theirs.changes?.length === 0) {
    if (theirs.commit !== ours?.commit) await fetchMissingBlobs(repo, remote, theirs.blobs);
    return theirs.commit;
  }
  const parents = theirs ? [theirs.commit] : [];
  if (ours?.changes?.length === 0 && ours.parents.join() === parents.join()) return ours.commit;
  return writeCommit(repo, {
    base: ours?.changes ? ours.commit : null,
    parents,
    files: ours?.changes ?? diffNotes(repo, [], notes),
    message: `Rebuild the notes on decisions${purgeTrailer}`,
  });
}

/**
 * Returns null for a tip that is not a commit. Our notes always have one level of fan-out, which
 * git reads at any size.
 */
function readNotesCommit(
  repo: Repository,
  tip: string | null,
  notes: Map<string, string>,
): NotesCommit | null {
  if (tip === null || !isCommit(repo, tip)) return null;
  const text = readObjects(repo, [tip])[0]?.toString('latin1') ?? '';
  const expects = (path: string): boolean => /^\w\w\/[0-9a-f]+$/.test(path);
  const [{ files, tidy }] = readFanouts(repo, [tip], { expects }) as [Fanout];
  return {
    commit: tip,
    parents: parseParents(text),
    purgeTrailer: /\n\nPurges: \w+/.exec(text)?.[0] ?? '',
    blobs: files.flatMap(({ oid }) => oid ?? []),
    changes: tidy ? diffNotes(repo, files, notes) : null,
  };
}

function diffNotes(
  repo: Repository,
  files: Fanout['files'],
  notes: Map<string, string>,
): TreeEdit[] {
  const present = new Map(files.map(({ path, oid }) => [path, oid]));
  const changes: TreeEdit[] = [];
  for (const [commit, text] of notes) {
    const path = `${commit.slice(0, 2)}/${commit.slice(2)}`;
    const bytes = Buffer.from(text);
    if (present.get(path) !== blobId(repo, bytes)) changes.push({ path, bytes });
    present.delete(path);
  }
  return [...changes, ...[...present.keys()].map((path) => ({ path, oid: null }))];
}
