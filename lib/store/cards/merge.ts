// Cards merge by union, as events do. A card is removed only when the event that it is attached to
// is purged.
import { LIMITS, overLimitError } from '../../domain/limits.js';
import { writeCommit } from '../../git/commit.js';
import { blobId, parseParents, readObjects } from '../../git/objects.js';
import { readRef } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import { LOST_RACE, moveRefs, retryRaces } from '../../git/update-refs.js';
import { sha256 } from '../../system/hash.js';
import { openMemo } from '../../system/memo.js';
import { eventPath } from '../codec.js';
import {
  type ExamineOptions,
  examineBlobs,
  listGainedEventBlobs,
  PLACEHOLDER_BYTES,
} from '../event-files.js';
import type { Log } from '../log.js';
import {
  computeUnion,
  examineNewOrDisputed,
  holdsAll,
  planTreeEdits,
  readSides,
  requireLogBranch,
} from '../union.js';
import { remoteTermsRef, TERMS_REF, termsBranch } from './refs.js';

/** Rewrites one of our refs, with no history, if it holds a card of one of the `purged` events. */
export async function removePurgedCards(
  repo: Repository,
  name: string,
  purged: string[],
): Promise<void> {
  if (purged.length === 0) return;
  const cleaned = openMemo<true>(repo, 'cache/cards', { variant: name });
  const purgedDigest = sha256(purged.join());
  await advanceRef(repo, name, async (from) => {
    if (cleaned.get(`${purgedDigest} ${from}`)) return from;
    const gone = new Set<string>();
    const oids = listGainedEventBlobs(repo, null, from).flatMap(([, oids]) => oids);
    examineBlobs(repo, oids, createPurgedCardCollector(purged, gone));
    const files = [...gone].map((id) => ({ path: eventPath(id), oid: null }));
    const plan = { base: from, parents: [], files, message: 'Purge cards' };
    const to = gone.size === 0 ? from : await writeCommit(repo, plan);
    cleaned.save(`${purgedDigest} ${to}`, true);
    return to;
  });
}

/**
 * Adds the cards of `theirTip` to our ref, and returns its new tip. Call `removePurgedCards` on our ref
 * first. The new commit's only parent is `theirTip`, so that a push sends no history. The commit
 * has no parent if `theirTip` holds a purged card.
 */
export function mergeCards(
  log: Log,
  theirTip: string | null,
  purged: string[],
): Promise<string | null> {
  const { repo } = log;
  return advanceRef(repo, TERMS_REF, async (from) => {
    if (from === theirTip) return from;
    const [ours, theirs] = readSides(repo, [from, theirTip], true);
    requireLogBranch({ ...log, branch: termsBranch(log) }, ours, theirs);
    if (theirs.names.size > LIMITS.cards) {
      const hint = `Delete it there with \`git push ${log.remote} :${remoteTermsRef(log)}\`. Each clone then sends its own again.`;
      throw overLimitError(
        `${remoteTermsRef(log)} on ${log.remote}`,
        `${LIMITS.cards} cards`,
        hint,
      );
    }
    const gone = new Set<string>();
    const examined = await examineNewOrDisputed(
      log,
      ours,
      theirs,
      createPurgedCardCollector(purged, gone),
    );
    const offered = computeUnion(repo, ours, theirs, examined);
    // No reader needs to know that a card is missing, so a damaged card gets no placeholder.
    const empty = blobId(repo, PLACEHOLDER_BYTES);
    const dropped = [...offered].flatMap(([id, oid]) => (oid === empty || gone.has(id) ? id : []));
    for (const id of dropped) offered.delete(id);
    if (theirs.commit && dropped.length === 0 && holdsAll(theirs, offered)) return theirs.commit;
    if (from === null && offered.size === 0 && gone.size === 0) return null;
    const parents = theirs.commit && gone.size === 0 ? [theirs.commit] : [];
    const edits = planTreeEdits(repo, ours, offered, dropped);
    if (
      edits.base &&
      edits.files.length === 0 &&
      readJoinedParents(repo, edits.base) === parents.join()
    )
      return from;
    return writeCommit(repo, { ...edits, parents, message: 'Merge cards' });
  });
}

/**
 * Returns an examination that adds the ids of purged cards to `found`. It looks only at a card's
 * `event`, so that a card from a later release is purged too.
 */
function createPurgedCardCollector(purged: string[], found: Set<string>): ExamineOptions {
  const events = new Set<unknown>(purged);
  return { limit: LIMITS.cardBytes, visit: (id, { event }) => events.has(event) && found.add(id) };
}

function readJoinedParents(repo: Repository, commit: string): string {
  return parseParents(readObjects(repo, [commit])[0]?.toString() ?? '').join();
}

function advanceRef(
  repo: Repository,
  name: string,
  next: (from: string | null) => Promise<string | null>,
): Promise<string | null> {
  return retryRaces(name, async () => {
    const from = readRef(repo, name);
    const to = await next(from);
    if (to === null || to === from) return to;
    return moveRefs(repo, [{ name, from, to }], 'git decide: terms') ? to : LOST_RACE;
  });
}
