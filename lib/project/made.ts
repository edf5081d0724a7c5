// Remembers the events that were made in this worktree, until their branch is known.
import { isRevision, isRuling } from '../domain/event.js';
import { readHead } from '../git/refs.js';
import type { Encoded } from '../store/codec.js';
import { dropIdleMark } from '../store/idle-mark.js';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { worktreeStatePath } from '../system/state-files.js';
import type { Project } from './project.js';

export interface MadeEvent {
  decision: string;
  event: string;
  /** When the event was made, or was last matched with a commit. */
  at: number;
  /** Null where HEAD was detached. */
  branch: string | null;
  /** The commit that was checked out at the time. */
  head: string | null;
  /** The first commit after the event, or the commit that has since replaced it. */
  next?: { commit: string; mark: string };
  /** The commit marks that a card already records for this event. */
  carded?: string[];
  /**
   * True for a ruling that has a ruling file, which shows its branch without a card. The field's
   * name is stored.
   */
  isFiled: boolean;
}

type Worktree = Pick<Project, 'workspace' | 'repo'>;

const EVENT_LIFETIME_MS = 30 * 24 * 3600_000;
const MAX_EVENTS = 500;
/** An event that is made on one branch is often committed on a new branch, but not days later. */
export const CROSS_BRANCH_WINDOW_MS = 24 * 3600_000;

export function readMadeEvents({ workspace, repo }: Worktree): MadeEvent[] {
  const oldest = workspace.now().getTime() - EVENT_LIFETIME_MS;
  const all = readChecked<MadeEvent[]>(worktreeStatePath(repo, 'made')) ?? [];
  return all.filter(({ at, next }) => !next || at > oldest);
}

/**
 * Returns where a new commit would become some event's `next`: on any branch, or only on the listed
 * branch refs.
 */
export function findAwaitedCommits(worktree: Worktree): { anywhere: boolean; branches: string[] } {
  const waiting = readMadeEvents(worktree).filter(({ next }) => !next);
  const since = worktree.workspace.now().getTime() - CROSS_BRANCH_WINDOW_MS;
  return {
    anywhere: waiting.some(({ at, branch }) => at > since || branch === null),
    branches: [...new Set(waiting.flatMap(({ branch }) => (branch ? `refs/heads/${branch}` : [])))],
  };
}

/** Saves these entries. Each replaces any earlier entry for the same event. */
export function saveMadeEvents(worktree: Worktree, entries: MadeEvent[]): void {
  if (entries.length === 0) return;
  const byEvent = new Map(
    [...readMadeEvents(worktree), ...entries].map((entry) => [entry.event, entry]),
  );
  writeChecked(worktreeStatePath(worktree.repo, 'made'), [...byEvent.values()].slice(-MAX_EVENTS));
  dropIdleMark(worktree.repo);
}

/**
 * Remembers the proposals and rulings among `written`. Events imported from a document are skipped,
 * because the document's own file shows their branch.
 */
export function rememberMadeEvents(worktree: Project, written: Encoded[]): void {
  const own = written.filter(({ event }) => event.by && (isRevision(event) || isRuling(event)));
  if (own.length === 0) return;
  const { branch, commit: head } = readHead(worktree.repo);
  const at = worktree.workspace.now().getTime();
  saveMadeEvents(
    worktree,
    own.map(({ id, event }) => ({
      decision: event.decision,
      event: id,
      at,
      branch,
      head,
      isFiled: worktree.rulings.usesFiles && isRuling(event),
    })),
  );
}
