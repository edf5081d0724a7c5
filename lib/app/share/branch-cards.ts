// A CI job has no branch name, so a card links each event that was made on a branch to one of that
// branch's commits.
import fs from 'node:fs';
import path from 'node:path';
import type { MadeCard } from '../../domain/cards.js';
import { listBranchPaths } from '../../git/changes/branch.js';
import { listChangedPaths } from '../../git/history.js';
import {
  listDescendants,
  type OwnCommit,
  readCommitSpan,
  wasOnBranch,
} from '../../git/own-commits.js';
import { findRemoteDefaultBranch, type Head, isAncestor, readHead } from '../../git/refs.js';
import { openRepository } from '../../git/repository.js';
import {
  CROSS_BRANCH_WINDOW_MS,
  type MadeEvent,
  readMadeEvents,
  saveMadeEvents,
} from '../../project/made.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { TERMS_REF } from '../../store/cards/refs.js';
import { sha256 } from '../../system/hash.js';
import { createMemoizer } from '../../system/memoize.js';

export function computeCommitMark({ likeness }: OwnCommit): string {
  return sha256(likeness).slice(0, 16);
}

/**
 * Runs after a commit, and records it as the next commit of the events that wait for one. No ref is
 * written, because only a branch that is shared needs cards.
 */
export function noteNextCommit(workspace: Workspace): void {
  const repo = openRepository(workspace.cwd, workspace.env);
  const waiting = readMadeEvents({ workspace, repo }).filter(({ next }) => !next);
  if (waiting.length === 0 || fs.existsSync(path.join(repo.gitDir, 'rebase-merge'))) return;
  const { branch } = readHead(repo);
  const at = workspace.now().getTime();
  const near = waiting.filter(
    (made) => made.branch === branch || made.at > at - CROSS_BRANCH_WINDOW_MS,
  );
  const [commit] = near.length > 0 ? readCommitSpan(repo, ['-1', 'HEAD']).commits : [];
  if (!commit) return;
  const remember = createMemoizer<boolean>(near.length);
  const leadsHere = ({ branch: name, head }: MadeEvent): boolean =>
    (name !== null && name === branch) ||
    remember(head ?? '', (from) => from === '' || isAncestor(repo, from, commit.id));
  const next = { commit: commit.id, mark: computeCommitMark(commit) };
  saveMadeEvents(
    { workspace, repo },
    near.filter(leadsHere).map((made) => ({ ...made, at, branch, next })),
  );
}

/** Writes the cards that the checked-out branch and the `pushed` branches still lack. */
export async function writeBranchCards(project: Project, pushed: Head[] = []): Promise<void> {
  const { repo, log } = project;
  const trunk =
    log.remote && readMadeEvents(project).length > 0 && findRemoteDefaultBranch(repo, log.remote);
  if (!trunk) return;
  const here = readHead(repo);
  const isCovered =
    here.branch === trunk.name || pushed.some((head) => head.commit === here.commit);
  for (const head of selectHeadsWithEvents(
    project,
    isCovered ? pushed : [...pushed, here],
    trunk.tip,
  )) {
    if (head.commit === null) continue;
    const { commits } = readCommitSpan(repo, [head.commit, `^${trunk.tip}`]);
    const due = findEventsMadeOnBranch(project, head.branch, commits, trunk.tip).filter(
      ({ next, carded }) => !carded?.includes(next.mark),
    );
    if (due.length === 0) continue;
    const cards = due.map(
      ({ decision, event, next }): MadeCard => ({ v: 1, type: 'made', decision, event, ...next }),
    );
    const { addCards } = await import('../../store/cards/files.js');
    await addCards(repo, TERMS_REF, cards);
    const at = project.workspace.now().getTime();
    saveMadeEvents(
      project,
      due.map((made) => ({ ...made, at, carded: [...(made.carded ?? []), made.next.mark] })),
    );
  }
}

/** Leaves out the branches for which no event was made, without a run of git for each. */
function selectHeadsWithEvents(project: Project, heads: Head[], base: string): Head[] {
  if (heads.length < 3) return heads;
  const made = readMadeEvents(project);
  const names = new Set(made.flatMap(({ head, next }) => [head, next?.mark]));
  const tips = heads.flatMap(({ commit }) => commit ?? []);
  const holders = new Set(
    readCommitSpan(project.repo, [...tips, `^${base}`])
      .commits.filter((own) => names.has(own.id) || names.has(computeCommitMark(own)))
      .flatMap(({ id }) => listDescendants(project.repo, id, tips)),
  );
  return heads.filter(
    ({ branch, commit }) => holders.has(commit ?? '') || made.some((one) => one.branch === branch),
  );
}

/**
 * Returns the events that this worktree made for the branch that has these commits. Each event
 * comes with the commit that represents it.
 */
export function findEventsMadeOnBranch(
  project: Project,
  branch: string | null,
  commits: OwnCommit[],
  base: string,
): (MadeEvent & Required<Pick<MadeEvent, 'next'>>)[] {
  const { repo, log } = project;
  const [tip] = commits;
  const entries = readMadeEvents(project).filter(({ isFiled }) => !isFiled);
  if (!tip || entries.length === 0) return [];
  const byName = new Map(
    commits.flatMap((own) => [own.id, computeCommitMark(own)].map((key) => [key, own])),
  );
  const remember = createMemoizer<boolean>(entries.length);
  // A commit was reworded or squashed if the branch once had it, and still changes its files.
  const wasRewritten = (commit: string): boolean => {
    if (isAncestor(repo, commit, base) || !wasOnBranch(repo, branch ?? '', commit)) return false;
    const commitPaths = listChangedPaths(repo, commit);
    const branchPaths = listBranchPaths(repo, log.remote, tip.id);
    return commitPaths.length === 0 || commitPaths.some((file) => branchPaths.includes(file));
  };
  return entries.flatMap((made) => {
    const { next, head } = made;
    const isNamed = branch !== null && made.branch === branch;
    const commit =
      byName.get(next?.mark ?? '') ??
      byName.get(head ?? '') ??
      (isNamed && (!next || remember(next.commit, wasRewritten)) ? tip : null);
    return commit ? { ...made, next: { commit: commit.id, mark: computeCommitMark(commit) } } : [];
  });
}
