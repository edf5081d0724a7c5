import { type Decision, needsReview } from '../../../domain/decision.js';
import { byNumber, compareText } from '../../../domain/order.js';
import { Draft } from '../../../project/draft.js';
import { today, type Workspace } from '../../../project/workspace.js';
import { openProject } from '../../open/project.js';
import { isDoubtful, queueGroupOf, queueGroupRank, waitingRevision } from './groups.js';

/** All that the review screen lists. */
export interface Board {
  /** Differs once a log has moved. */
  version: string;
  /** By number, followed ones last. Only those with an amendment have their `body`. */
  decisions: Decision[];
  today: string;
  /** False where reviewers are listed and the user is not one. */
  canRule: boolean;
}

export async function reviewBoard(workspace: Workspace): Promise<Board> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => ({
      version: catalog.version(),
      decisions: catalog
        .all({ followed: true })
        .map((decision) => (decision.amendment && catalog.get(decision.id)) || decision)
        .sort(byNumber),
      today: today(workspace),
      canRule: new Draft(project, catalog).canRule,
    }),
    { reportGaps: true },
  );
}

/** Null while the board is still at `version`, which is found without running git. */
export async function newerBoard(workspace: Workspace, version: string): Promise<Board | null> {
  const project = await openProject(workspace);
  const current = await project.read((catalog) => catalog.version());
  return current === version ? null : reviewBoard(workspace);
}

/** What waits for a ruling here. */
export async function reviewQueue(workspace: Workspace): Promise<Decision[]> {
  const project = await openProject(workspace);
  return queueOf(
    await project.read((catalog) => catalog.where('flag', 'waiting'), { reportGaps: true }),
  );
}

/**
 * Rulings that raced come first, since one of them is in force by chance. Then each source in turn,
 * with its oldest first and its doubtful ones last.
 */
export function queueOf(decisions: Decision[]): Decision[] {
  const since = (one: Decision): string => waitingRevision(one).at ?? one.date ?? '';
  const line = (one: Decision): number => waitingRevision(one).evidence[0]?.line ?? 0;
  const bySource = (a: string, b: string): number =>
    queueGroupRank(a) - queueGroupRank(b) || compareText(a, b);
  return decisions
    .filter(needsReview)
    .sort(
      (a, b) =>
        Math.sign(b.raced.length) - Math.sign(a.raced.length) ||
        bySource(queueGroupOf(a), queueGroupOf(b)) ||
        Number(isDoubtful(a)) - Number(isDoubtful(b)) ||
        compareText(since(a), since(b)) ||
        line(a) - line(b) ||
        byNumber(a, b),
    );
}
