import { writeCommit } from '../git/commit.js';
import type { TreeEdit } from '../git/commit-plan.js';
import { readRef } from '../git/refs.js';
import type { Repository } from '../git/repository.js';
import { LOST_RACE, moveRefs, type RefMove, retryRaces } from '../git/update-refs.js';
import { pluralise } from '../prose/text.js';
import type { Encoded } from './codec.js';
import { LOCAL_REF, LOG_REF, type Log, readTips, type Tips } from './log.js';

export interface Additions {
  shared: Encoded[];
  /** The events for the ref that is never pushed. */
  local: Encoded[];
}

/**
 * Adds all the events or none, and returns the new tips. Returns null if the log has moved on from
 * `tips`.
 */
export async function appendEvents(
  log: Log,
  tips: Tips,
  additions: Additions,
): Promise<Tips | null> {
  const extend = (name: string, from: string | null, files: Encoded[]): Promise<RefMove | null> =>
    extendRef(log.repo, name, from, files, formatCommitMessage(files));
  const shared = await extend(LOG_REF, tips.log, additions.shared);
  const local = await extend(LOCAL_REF, tips.local, additions.local);
  const moves = [shared, local].filter((move) => move !== null);
  if (moves.length > 0 && !moveRefs(log.repo, moves, 'git decide')) return null;
  return { ...tips, log: shared?.to ?? tips.log, local: local?.to ?? tips.local };
}

/** Starts a log with no events. Returns false if there is a log already. */
export async function startLog(log: Log): Promise<boolean> {
  const tips = readTips(log);
  if (tips.log !== null || tips.tracking !== null) return false;
  const plan = { base: null, parents: [], files: [], message: 'Start the decision log' };
  const to = await writeCommit(log.repo, plan);
  return moveRefs(log.repo, [{ name: LOG_REF, from: null, to }], 'git decide init');
}

/** Points a mirror's log at a new commit of just these events. Never use this on our own log. */
export async function replaceLog({ repo }: Log, files: Encoded[]): Promise<void> {
  const plan = { base: null, parents: [], files, message: 'Mirror the documents' };
  const to = await writeCommit(repo, plan);
  await retryRaces(LOG_REF, () => {
    const move = { name: LOG_REF, from: readRef(repo, LOG_REF), to };
    return moveRefs(repo, [move], 'git decide: mirror') || LOST_RACE;
  });
}

/**
 * Writes the commit, and returns the move that would put it on the ref. Returns null if `files` is
 * empty.
 */
export async function extendRef(
  repo: Repository,
  name: string,
  from: string | null,
  files: TreeEdit[],
  message: string,
): Promise<RefMove | null> {
  if (files.length === 0) return null;
  const parents = from === null ? [] : [from];
  const to = await writeCommit(repo, { base: from, parents, files, message });
  return { name, from, to };
}

// The message has only ids and event types, because it must hold nothing that a purge would have to
// remove.
function formatCommitMessage(events: Encoded[]): string {
  const types = [...new Set(events.map(({ event }) => event.type))].join(', ');
  const decisions = [...new Set(events.map(({ event }) => event.decision))];
  return `${decisions.length === 1 ? decisions[0] : pluralise(decisions.length, 'decision')}: ${types}`;
}
