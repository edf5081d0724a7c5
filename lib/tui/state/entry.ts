// A decision together with what the reviewer has said about it.
import {
  isVerdict,
  type ReviewAnswer,
  type ReviewEdit,
  settle,
  type Verdict,
} from '../../app/record/review/answers.js';
import { type Content, type Decision, type Edge, isLive, labelOf } from '../../domain/decision.js';
import { excerpt } from '../../prose/text.js';
import { groupBy } from '../../system/lists.js';
import { memo } from '../memo.js';
import type { State } from './state.js';

export interface ReviewItem {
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

const settled = memo((steps: State['steps'], byId: State['byId']) => {
  const { standing, stale } = settle(steps.flat(), (id) => byId.get(id));
  const answersById = groupBy(standing, ({ id }) => id);
  return { standing, answersById, staleIds: new Set(stale.map(({ id }) => id)) };
});

/** Returns the answers that quitting now would save. */
export function standingAnswers({ steps, byId }: State): ReviewAnswer[] {
  return settled(steps, byId).standing;
}

/** True on the Queue tab, unless the list is showing the picker or the graph. */
export function isQueue({ tab, mode }: State): boolean {
  return tab === 'Queue' && !('cursor' in mode);
}

export function entryOf(state: State, decision: Decision): ReviewItem {
  const amendment = isQueue(state) ? decision.amendment : null;
  const { answersById, staleIds } = settled(state.steps, state.byId);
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
export function hidesAmendment({ decision, content }: ReviewItem): boolean {
  return decision.amendment !== null && content === decision;
}

export function retiresOnAcceptance({ byId }: State, { type, to }: Edge): boolean {
  const target = byId.get(to);
  return type === 'supersedes' && target !== undefined && isLive(target);
}

/**
 * Names a decision in a message. A proposal goes by its title alone, since its id means nothing to
 * the reader.
 */
export function decisionName(state: State, id: string): string {
  const decision = state.byId.get(id);
  if (!decision) return id;
  const title = `“${excerpt(entryOf(state, decision).content.title, 40)}”`;
  return decision.number === null ? title : `${labelOf(decision)} ${title}`;
}
