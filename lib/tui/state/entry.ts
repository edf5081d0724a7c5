// A decision together with what the reviewer has said about it.
import {
  isVerdict,
  type ReviewAnswer,
  type ReviewEdit,
  settleAnswers,
  type Verdict,
} from '../../app/record/review/answers.js';
import {
  type Content,
  type Decision,
  type Edge,
  formatLabel,
  isLive,
} from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { groupBy } from '../../system/lists.js';
import { memoizeLast } from '../memo.js';
import type { State } from './state.js';

export interface ReviewEntry {
  decision: Decision;
  /**
   * The content to show: the reviewer's edit if there is one, else the amendment if the queue is
   * shown, else the record.
   */
  content: Content;
  edit: ReviewEdit | undefined;
  verdict: Verdict | undefined;
  answers: ReviewAnswer[];
  /** True if the decision has changed since the reviewer answered. */
  stale: boolean;
}

const indexAnswers = memoizeLast((steps: State['steps'], byId: State['byId']) => {
  const { standing, stale } = settleAnswers(steps.flat(), (id) => byId.get(id));
  const answersById = groupBy(standing, ({ id }) => id);
  return { standing, answersById, staleIds: new Set(stale.map(({ id }) => id)) };
});

/** Returns the answers that quitting now would save. */
export function listStandingAnswers({ steps, byId }: State): ReviewAnswer[] {
  return indexAnswers(steps, byId).standing;
}

/** True on the Queue tab, unless the list is showing the picker or the graph. */
export function isQueueShown({ tab, mode }: State): boolean {
  return tab === 'Queue' && !('cursor' in mode);
}

export function getReviewEntry(state: State, decision: Decision): ReviewEntry {
  const amendment = isQueueShown(state) ? decision.amendment : null;
  const { answersById, staleIds } = indexAnswers(state.steps, state.byId);
  const answers: ReviewAnswer[] = answersById.get(decision.id) ?? [];
  const edit = answers.find((answer) => answer.type === 'edit');
  return {
    decision,
    content: edit?.content ?? amendment?.content ?? decision,
    edit,
    verdict: answers.find(isVerdict),
    answers,
    stale: staleIds.has(decision.id),
  };
}

/** True if the record is shown as it stands, while it has a waiting amendment that is not shown. */
export function hasHiddenAmendment({ decision, content }: ReviewEntry): boolean {
  return decision.amendment !== null && content === decision;
}

export function isRetiredOnAcceptance({ byId }: State, { type, to }: Edge): boolean {
  const target = byId.get(to);
  return type === 'supersedes' && target !== undefined && isLive(target);
}

/**
 * Names a decision in a message. A proposal goes by its title alone, since its id means nothing to
 * the reader.
 */
export function formatDecisionName(state: State, id: string): string {
  const decision = state.byId.get(id);
  if (!decision) return id;
  const title = `“${excerpt(getReviewEntry(state, decision).content.title, 40)}”`;
  return decision.number === null ? title : `${formatLabel(decision)} ${title}`;
}
