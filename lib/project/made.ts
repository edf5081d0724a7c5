// What was just made in this worktree. `made` lists the events, until it is known which branch they
// belong to. `recent` lists the decisions, so that the next commit to touch one's paths is linked to it.
// They are two files because earlier releases read and write both.

import { isFromLeads } from '../discover/lead.js';
import { type Decision, isLive } from '../domain/decision.js';
import { isRevision, isRuling } from '../domain/event.js';
import { checkedOut } from '../git/refs.js';
import type { Encoded } from '../store/codec.js';
import { dropIdleMark } from '../store/idle-mark.js';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { worktreeStatePath } from '../system/state-files.js';
import type { Project } from './project.js';

export interface Made {
  decision: string;
  event: string;
  /** When it was made, or last given a commit. */
  at: number;
  /** Null where HEAD was detached. */
  branch: string | null;
  /** What was checked out at the time. */
  head: string | null;
  /** The next commit, or the one that has taken its place. */
  next?: { commit: string; mark: string };
  /** The marks that a card already gives it. */
  carded?: string[];
  /** True for a ruling in a tracked file, which shows its branch without a card. */
  isFiled: boolean;
}

type Recent = [id: string, at: number];

type Place = Pick<Project, 'workspace' | 'repo'>;

const EVENT_LIFETIME_MS = 30 * 24 * 3600_000;
const MOST_EVENTS = 500;
const RECENT_LIFETIME_MS = 24 * 3600_000;
const MOST_RECENT = 50;
/** What is made on one branch is often committed on a new one, but not days later. */
export const FOLLOWS_FOR_MS = 24 * 3600_000;

export function madeHere({ workspace, repo }: Place): Made[] {
  const oldest = workspace.now().getTime() - EVENT_LIFETIME_MS;
  const all = readChecked<Made[]>(worktreeStatePath(repo, 'made')) ?? [];
  return all.filter(({ at, next }) => !next || at > oldest);
}

/** Where a commit would be the next one for some event: anywhere, or on one of these branches' refs. */
export function awaitingCommit(place: Place): { anywhere: boolean; branches: string[] } {
  const waiting = madeHere(place).filter(({ next }) => !next);
  const since = place.workspace.now().getTime() - FOLLOWS_FOR_MS;
  return {
    anywhere: waiting.some(({ at, branch }) => at > since || branch === null),
    branches: [...new Set(waiting.flatMap(({ branch }) => (branch ? `refs/heads/${branch}` : [])))],
  };
}

/** Adds these, each in the place of what was known of its event. */
export function saveMade(place: Place, entries: Made[]): void {
  if (entries.length === 0) return;
  const byEvent = new Map([...madeHere(place), ...entries].map((one) => [one.event, one]));
  writeChecked(worktreeStatePath(place.repo, 'made'), [...byEvent.values()].slice(-MOST_EVENTS));
  dropIdleMark(place.repo);
}

/** Notes the proposals and rulings among `written`. What a document said is left to its file. */
export function rememberMade(place: Project, written: Encoded[]): void {
  const own = written.filter(({ event }) => event.by && (isRevision(event) || isRuling(event)));
  if (own.length === 0) return;
  const { branch, commit: head } = checkedOut(place.repo);
  const at = place.workspace.now().getTime();
  saveMade(
    place,
    own.map(({ id, event }) => ({
      decision: event.decision,
      event: id,
      at,
      branch,
      head,
      isFiled: place.rulings.usesFiles && isRuling(event),
    })),
  );
}

export function recentIds(place: Place): string[] {
  return readRecent(place).map(([id]) => id);
}

export function rememberRecent(place: Place, decisions: Decision[]): void {
  const live = decisions.filter((one) => isLive(one) && !wasFound(one));
  if (live.length === 0) return;
  const now = place.workspace.now().getTime();
  const entries = new Map([...readRecent(place), ...live.map(({ id }): Recent => [id, now])]);
  writeChecked(worktreeStatePath(place.repo, 'recent'), [...entries].slice(-MOST_RECENT));
  dropIdleMark(place.repo);
}

export function forgetRecent(place: Place, ids: string[]): void {
  const left = readRecent(place).filter(([id]) => !ids.includes(id));
  writeChecked(worktreeStatePath(place.repo, 'recent'), left);
}

/** A decision that was found in the repository was made long ago, so the next commit does not carry it out. */
function wasFound({ proposal }: Decision): boolean {
  return isFromLeads(proposal) || proposal.origin.source === 'study';
}

function readRecent({ workspace, repo }: Place): Recent[] {
  const oldest = workspace.now().getTime() - RECENT_LIFETIME_MS;
  const all = readChecked<Recent[]>(worktreeStatePath(repo, 'recent')) ?? [];
  return all.filter(([, at]) => at > oldest);
}
