import { type Decision, needsReview } from '../../../domain/decision.js';
import { byNumber, compareText } from '../../../domain/order.js';
import { Draft } from '../../../project/draft.js';
import { today, type Workspace } from '../../../project/workspace.js';
import { openProject } from '../../open/project.js';
import { type Caveats, readCaveats } from './caveats.js';
import { getQueueGroup, getWaitingRevision, isDoubtful, queueGroupRank } from './groups.js';

/** All that the review screen lists. */
export interface Board {
  /** Changes whenever a log moves. */
  version: string;
  /**
   * Sorted by number, with followed decisions last. Only a decision with an amendment has its
   * `body`.
   */
  decisions: Decision[];
  caveats: Caveats;
  today: string;
  /** False where reviewers are listed and the user is not one. */
  canRule: boolean;
}

export async function readReviewBoard(workspace: Workspace): Promise<Board> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => ({
      version: catalog.version(),
      decisions: catalog
        .all({ followed: true })
        .map((decision) => (decision.amendment && catalog.get(decision.id)) || decision)
        .sort(byNumber),
      caveats: readCaveats(project.repo),
      today: today(workspace),
      canRule: new Draft(project, catalog).canRule,
    }),
    { reportGaps: true },
  );
}

/** Returns null if the board is still at `version`. Finding that out does not run git. */
export async function readNewerBoard(workspace: Workspace, version: string): Promise<Board | null> {
  const project = await openProject(workspace);
  const current = await project.read((catalog) => catalog.version());
  return current === version ? null : readReviewBoard(workspace);
}

/** Lists the decisions that wait for a ruling in this clone. */
export async function readReviewQueue(
  workspace: Workspace,
): Promise<{ queue: Decision[]; caveats: Caveats }> {
  const project = await openProject(workspace);
  const queue = buildReviewQueue(
    await project.read((catalog) => catalog.where('flag', 'waiting'), { reportGaps: true }),
  );
  return { queue, caveats: readCaveats(project.repo) };
}

/**
 * Decisions whose rulings raced come first, since chance decided which ruling is in force. The rest
 * are grouped by source, with the oldest first and the doubtful last in each group.
 */
export function buildReviewQueue(decisions: Decision[]): Decision[] {
  const since = (decision: Decision): string =>
    getWaitingRevision(decision).at ?? decision.date ?? '';
  const line = (decision: Decision): number => getWaitingRevision(decision).evidence[0]?.line ?? 0;
  const bySource = (a: string, b: string): number =>
    queueGroupRank(a) - queueGroupRank(b) || compareText(a, b);
  return decisions
    .filter(needsReview)
    .sort(
      (a, b) =>
        Math.sign(b.raced.length) - Math.sign(a.raced.length) ||
        bySource(getQueueGroup(a), getQueueGroup(b)) ||
        Number(isDoubtful(a)) - Number(isDoubtful(b)) ||
        compareText(since(a), since(b)) ||
        line(a) - line(b) ||
        byNumber(a, b),
    );
}
