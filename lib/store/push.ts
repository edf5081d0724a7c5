import { isUserError, UserError } from '../domain/errors.js';
import { writeCommit } from '../git/commit.js';
import { describeObjects, isCommit, listFiles, parseParents, readObjects } from '../git/objects.js';
import { isAncestor, readRef } from '../git/refs.js';
import { hasBranches, type Push, pushRef } from '../git/remotes.js';
import { gitOrNull } from '../git/run.js';
import { LOST_RACE, moveRefs } from '../git/update-refs.js';
import type { CacheManifest } from './cache/format.js';
import { remoteTermsRef, termsTrackingRef } from './cards/refs.js';
import { listGainedEventIds } from './event-files.js';
import { LOG_REF, type Log, NOTES_REF, notesTrackingRef, trackingRef } from './log.js';
import { remoteLogRef } from './refspecs.js';

export interface PushedLog {
  events: number;
  notes: boolean;
  /**
   * Why the remote refused the notes. Nothing is lost, since the log has everything that the notes
   * hold.
   */
  notesRefusal: string | null;
}

// A ref that cannot be created, because another ref's name is in the way, is no race.
const RACE =
  /^(?!.*exists; cannot create).*(?:fetch first|non-fast-forward|stale info|cannot lock ref|failed to update ref|incorrect old value|reference already exists)/;

// These refusals mean that the remote rejects the history behind our tip, though it might accept
// the tip's files.
const BAD_HISTORY = /shallow update not allowed|unpacker error|fsck/;

/**
 * Sends the log and the notes to a remote whose tip `theirs` was just fetched and merged. The push
 * is forced only to replace history from before a purge, or a tip that is not a commit. Even then
 * it uses a lease, and keeps all of the remote's other events.
 */
export async function pushLog(
  log: Log,
  remote: string,
  theirs: string | null,
  { purged, purges }: Pick<CacheManifest, 'purged' | 'purges'>,
): Promise<PushedLog | typeof LOST_RACE> {
  const { repo } = log;
  const ours = readRef(repo, LOG_REF);
  if (readRef(repo, trackingRef(remote)) !== theirs) return LOST_RACE;
  const gone = new Set(purged);
  const unsent = listGainedEventIds(log, theirs, ours);
  const isMerged = listGainedEventIds(log, ours, theirs).every((id) => gone.has(id));
  if (!isMerged || unsent.some((id) => gone.has(id))) return LOST_RACE;
  const mayReplace = purges.length > 0;
  const logPush = planPush(log, remoteLogRef(log), ours, theirs, mayReplace);
  const notesFetched = readRef(repo, notesTrackingRef(remote));
  const notesPush = log.branch
    ? null
    : planPush(log, NOTES_REF, readRef(repo, NOTES_REF), notesFetched, mayReplace);
  if (logPush) {
    if (log.branch && theirs === null) await requireCodeFirst(log, remote);
    if (hasStrayFiles(log, logPush.commit, theirs)) return restartHistory(log, logPush, theirs);
    const refusal = await pushOrThrow(log, remote, logPush);
    if (refusal) return handleRefusal(log, remote, refusal, logPush, theirs);
    updateTrackingRef(log, trackingRef(remote), logPush.commit);
  }
  // The notes are pushed separately, since a host that refuses one ref may refuse the whole push.
  // They are pushed last, since a successful push of the log shows that we knew of every purge.
  const notesRefusal =
    notesPush && (await pushOrThrow(log, remote, notesPush).catch(getUserErrorMessage));
  if (notesRefusal && RACE.test(notesRefusal) && !logPush) return LOST_RACE;
  if (notesPush && !notesRefusal)
    updateTrackingRef(log, notesTrackingRef(remote), notesPush.commit);
  return {
    events: unsent.length,
    notes: notesPush !== null && notesRefusal === null,
    // A lost race is not reported. The winner rebuilds the notes from the log, as the next push
    // from here will.
    notesRefusal: notesRefusal && RACE.test(notesRefusal) ? null : notesRefusal,
  };
}

/**
 * Sends the cards, after the remote's tip `theirs` has been merged. Returns whether any were sent,
 * or the reason why the remote did not take them. The remote's tip is replaced only if it has
 * purged cards, and then under a lease.
 */
export async function pushCards(
  log: Log,
  remote: string,
  ours: string | null,
  theirs: string | null,
): Promise<boolean | string | typeof LOST_RACE> {
  const push = planPush(log, remoteTermsRef(log), ours, theirs, true);
  if (!push) return false;
  const { refusal, failure } = await pushRef(log.repo, remote, push);
  if (refusal && RACE.test(refusal)) return LOST_RACE;
  if (refusal === null && failure === null)
    updateTrackingRef(log, termsTrackingRef(log, remote), push.commit);
  return refusal ?? failure ?? true;
}

function planPush(
  { repo }: Log,
  ref: string,
  ours: string | null,
  theirs: string | null,
  mayReplace: boolean,
): Push | null {
  if (ours === null || ours === theirs) return null;
  const replaces =
    theirs !== null && (mayReplace ? !isAncestor(repo, theirs, ours) : !isCommit(repo, theirs));
  return { commit: ours, ref, ...(replaces ? { lease: theirs } : {}) };
}

/**
 * Throws if the remote has no branch yet, because hosts make the first branch that they receive the
 * default.
 */
async function requireCodeFirst({ repo, branch }: Log, remote: string): Promise<void> {
  if (await hasBranches(repo, remote)) return;
  const cause = `The decisions were not sent: ${remote} has no branch yet, and would make ${branch} its default.`;
  throw new UserError('remote', cause, {
    hint: 'Once your code is there, run `git decide sync`, or push again.',
  });
}

function getUserErrorMessage(error: unknown): string {
  if (isUserError(error)) return error.message;
  throw error;
}

/**
 * Returns why the remote refused the push, or null if it succeeded. Throws if the remote cannot be
 * reached.
 */
async function pushOrThrow({ repo }: Log, remote: string, push: Push): Promise<string | null> {
  const { refusal, failure } = await pushRef(repo, remote, push);
  if (failure === null) return refusal;
  throw new UserError(
    'remote',
    `Could not push the ${push.ref === NOTES_REF ? 'notes' : 'decisions'} to ${remote}: ${failure}`,
    {
      hint: 'They are safe in this clone. Check the connection and your access, then run `git decide sync`.',
    },
  );
}

/**
 * Whether the history to be sent has files that our tip lacks. That happens where the remote has
 * dropped a commit that was merged here, and that commit's files must not be sent back.
 */
function hasStrayFiles({ repo }: Log, ours: string, theirs: string | null): boolean {
  const known = theirs === null ? [] : [`^${theirs}`];
  const walk = ['rev-list', '--objects', '--missing=allow-promisor', ours, ...known];
  const listed = gitOrNull(repo, walk);
  if (listed === null) return true;
  const held = new Set(listFiles(repo, ours).map(({ oid }) => oid));
  const others = (listed.match(/^\w+(?= .)/gm) ?? []).filter((oid) => !held.has(oid));
  return describeObjects(repo, others).some((object) => object?.type !== 'tree');
}

/**
 * Replaces the unsent history with one commit of the same tree. The tree has every event, so the
 * commits that the remote lacks are not needed.
 */
async function restartHistory(
  { repo }: Log,
  { commit, lease }: Push,
  theirs: string | null,
): Promise<typeof LOST_RACE> {
  const parents = theirs === null || lease ? [] : [theirs];
  const plan = { base: commit, parents, files: [], message: 'Restore the decision log' };
  const to = await writeCommit(repo, plan);
  moveRefs(repo, [{ name: LOG_REF, from: commit, to }], 'git decide: restore');
  return LOST_RACE;
}

function isHistoryRestarted({ repo }: Log, { commit }: Push, theirs: string | null): boolean {
  const text = readObjects(repo, [commit])[0]?.toString() ?? '';
  return parseParents(text).every((parent) => parent === theirs);
}

async function handleRefusal(
  log: Log,
  remote: string,
  refusal: string,
  push: Push,
  theirs: string | null,
): Promise<typeof LOST_RACE> {
  if (BAD_HISTORY.test(refusal) && !isHistoryRestarted(log, push, theirs))
    return restartHistory(log, push, theirs);
  if (RACE.test(refusal)) return LOST_RACE;
  throw new UserError('remote', `${remote} refused the decisions: ${refusal}`, {
    hint: 'They are safe in this clone. If the host takes only branches, put `branch: decisions` in .decide.yml.',
  });
}

/** Git updates a tracking ref after a push only where the refspec is configured. */
function updateTrackingRef({ repo }: Log, name: string, to: string): void {
  const from = readRef(repo, name);
  if (from !== to) moveRefs(repo, [{ name, from, to }], 'git decide: push');
}
