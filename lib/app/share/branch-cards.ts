// A CI job has no branch name, so a card links each event that was made on a branch to one of that
// branch's commits.
import fs from 'node:fs';
import path from 'node:path';
import type { MadeCard } from '../../domain/cards.js';
import { pathsOfBranch } from '../../git/changes/branch.js';
import { changedPaths } from '../../git/history.js';
import { type OwnCommit, stretchOf, wasOnBranch } from '../../git/own-commits.js';
import { checkedOut, type Head, isAncestor, remoteDefaultBranch } from '../../git/refs.js';
import { openRepository } from '../../git/repository.js';
import { FOLLOWS_FOR_MS, type Made, madeHere, saveMade } from '../../project/made.js';
import type { Project } from '../../project/project.js';
import type { Workspace } from '../../project/workspace.js';
import { TERMS_REF } from '../../store/cards/refs.js';
import { sha256 } from '../../system/hash.js';
import { memoizer } from '../../system/memoize.js';

export function markOf({ likeness }: OwnCommit): string {
  return sha256(likeness).slice(0, 16);
}

/**
 * Runs after a commit, and records it as the next commit of the events that wait for one. No ref is
 * written, because only a branch that is shared needs cards.
 */
export function noteNextCommit(workspace: Workspace): void {
  const repo = openRepository(workspace.cwd, workspace.env);
  const waiting = madeHere({ workspace, repo }).filter(({ next }) => !next);
  if (waiting.length === 0 || fs.existsSync(path.join(repo.gitDir, 'rebase-merge'))) return;
  const { branch } = checkedOut(repo);
  const at = workspace.now().getTime();
  const near = waiting.filter((made) => made.branch === branch || made.at > at - FOLLOWS_FOR_MS);
  const [commit] = near.length > 0 ? stretchOf(repo, ['-1', 'HEAD']).commits : [];
  if (!commit) return;
  const remember = memoizer<boolean>(near.length);
  const leadsHere = ({ branch: name, head }: Made): boolean =>
    (name !== null && name === branch) ||
    remember(head ?? '', (from) => from === '' || isAncestor(repo, from, commit.id));
  const next = { commit: commit.id, mark: markOf(commit) };
  saveMade(
    { workspace, repo },
    near.filter(leadsHere).map((made) => ({ ...made, at, branch, next })),
  );
}

/** Writes the cards that the checked-out branch and the `pushed` branches still lack. */
export async function cardBranches(project: Project, pushed: Head[] = []): Promise<void> {
  const { repo, log } = project;
  const trunk = log.remote && madeHere(project).length > 0 && remoteDefaultBranch(repo, log.remote);
  if (!trunk) return;
  const here = checkedOut(repo);
  const isCovered =
    here.branch === trunk.name || pushed.some((head) => head.commit === here.commit);
  for (const head of isCovered ? pushed : [...pushed, here]) {
    if (head.commit === null) continue;
    const { commits } = stretchOf(repo, [head.commit, `^${trunk.tip}`]);
    const due = madeOnBranch(project, head.branch, commits, trunk.tip).filter(
      ({ next, carded }) => !carded?.includes(next.mark),
    );
    if (due.length === 0) continue;
    const cards = due.map(
      ({ decision, event, next }): MadeCard => ({ v: 1, type: 'made', decision, event, ...next }),
    );
    const { addCards } = await import('../../store/cards/files.js');
    await addCards(repo, TERMS_REF, cards);
    const at = project.workspace.now().getTime();
    saveMade(
      project,
      due.map((made) => ({ ...made, at, carded: [...(made.carded ?? []), made.next.mark] })),
    );
  }
}

/**
 * Returns the events that this worktree made for the branch that has these commits. Each event
 * comes with the commit that represents it.
 */
export function madeOnBranch(
  project: Project,
  branch: string | null,
  commits: OwnCommit[],
  base: string,
): (Made & Required<Pick<Made, 'next'>>)[] {
  const { repo, log } = project;
  const [tip] = commits;
  const entries = madeHere(project).filter(({ isFiled }) => !isFiled);
  if (!tip || entries.length === 0) return [];
  const byName = new Map(commits.flatMap((own) => [own.id, markOf(own)].map((key) => [key, own])));
  const remember = memoizer<boolean>(entries.length);
  // A commit was reworded or squashed if the branch once had it, and still changes its files.
  const wasRewritten = (commit: string): boolean => {
    if (isAncestor(repo, commit, base) || !wasOnBranch(repo, branch ?? '', commit)) return false;
    const commitPaths = changedPaths(repo, commit);
    const branchPaths = pathsOfBranch(repo, log.remote, tip.id);
    return commitPaths.length === 0 || commitPaths.some((file) => branchPaths.includes(file));
  };
  return entries.flatMap((made) => {
    const { next, head } = made;
    const isNamed = branch !== null && made.branch === branch;
    const commit =
      byName.get(next?.mark ?? '') ??
      byName.get(head ?? '') ??
      (isNamed && (!next || remember(next.commit, wasRewritten)) ? tip : null);
    return commit ? { ...made, next: { commit: commit.id, mark: markOf(commit) } } : [];
  });
}
