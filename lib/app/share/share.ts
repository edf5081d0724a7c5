import { UserError } from '../../domain/errors.js';
import { type Head, readRef, readRefs } from '../../git/refs.js';
import { LOST_RACE, retryRaces } from '../../git/update-refs.js';
import type { Project } from '../../project/project.js';
import { tryOrWarn } from '../../project/workspace.js';
import { LOCAL_TERMS_REF, TERMS_REF } from '../../store/cards/refs.js';
import { fetchLog, findRefInTheWay } from '../../store/fetch.js';
import { listFetchedRefs } from '../../store/kept.js';
import { LOCAL_REF, LOG_REF, NOTES_REF, notesTrackingRef } from '../../store/log.js';
import { openMemo } from '../../system/memo.js';
import { writeBranchCards } from './branch-cards.js';
import type { Renumbered } from './renumber.js';

export interface Shared {
  remote: string;
  /** `received` and `sent` count events. */
  received: number;
  sent: number;
  notes_sent: boolean;
  /** True if search terms or finished tasks were sent. */
  terms_sent: boolean;
  renumbered: Renumbered[];
}

const MAX_ROUNDS = 30;
// Losing a race means that the remote's log moved. If it has not moved, more tries will not help.
const MAX_IDLE_ROUNDS = 5;

/**
 * Fetches the remote's log, merges it and pushes, and repeats if someone else pushed in between. In
 * a hook, it stops after the fetch if the state is the same as in an earlier round that changed
 * nothing and gave no notice.
 */
export async function share(opened: Project, remote: string, pushed: Head[] = []): Promise<Shared> {
  const project = opened.asMerged();
  const { workspace, log } = project;
  const shared: Shared = {
    remote,
    received: 0,
    sent: 0,
    notes_sent: false,
    terms_sent: false,
    renumbered: [],
  };
  const settled = openMemo<true>(log.repo, 'cache/settled');
  const seen: (string | null)[] = [];
  return retryRaces(`the log on ${remote}`, async () => {
    workspace.progress(`Fetching decisions from ${remote}`);
    const before = readRef(log.repo, LOG_REF);
    const tip = await fetchLog(log, remote);
    const obstacle = tip === null && findRefInTheWay(log, remote);
    if (obstacle) throw obstacle;
    if (seen.filter((seenTip) => seenTip === tip).length >= MAX_IDLE_ROUNDS)
      throw stuckRemoteError(remote);
    seen.push(tip);
    if (seen.length > MAX_ROUNDS) throw tooManyRoundsError(remote);
    const state = fingerprintRound(project, remote);
    const noticeCount = workspace.notices.length;
    const isUnchanged = (): boolean =>
      workspace.notices.length === noticeCount && fingerprintRound(project, remote) === state;
    const isHook = workspace.via === 'hook';
    if (isHook && settled.get(state)) {
      await tryOrWarn(workspace, () => writeBranchCards(project, pushed));
      if (isUnchanged()) return shared;
    }
    const { exchange } = await import('./exchange.js');
    const outcome = await exchange(project, { remote, pushed, tip, before }, shared);
    if (isHook && outcome !== LOST_RACE && isUnchanged()) settled.save(state, true);
    return outcome;
  });
}

/**
 * Returns a fingerprint of all that a round depends on, except the cards that a branch still needs.
 */
function fingerprintRound({ log, settings, configured }: Project, remote: string): string {
  const { repo, branch, trust, rulings } = log;
  const own = [LOG_REF, LOCAL_REF, NOTES_REF, TERMS_REF, LOCAL_TERMS_REF];
  const tips = readRefs(repo, [...own, ...listFetchedRefs(repo), notesTrackingRef(remote)]);
  return JSON.stringify([remote, tips, branch, trust, rulings.key, configured, settings.log]);
}

function tooManyRoundsError(remote: string): UserError {
  return new UserError(
    'remote',
    `Could not push the decisions to ${remote} in ${MAX_ROUNDS} tries.`,
    {
      hint: 'They are safe in this clone. Run `git decide sync` again; `git decide doctor` checks the log.',
    },
  );
}

function stuckRemoteError(remote: string): UserError {
  return new UserError(
    'remote',
    `${remote} keeps refusing the decisions, though nobody else is pushing.`,
    {
      hint: 'They are safe in this clone. Check that it fetches from and pushes to one repository (`git remote -v`), and that the ref is not locked there.',
    },
  );
}
