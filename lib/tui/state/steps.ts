// Adds steps of answers to the draft, and undoes them.
import { isFresh, isVerdict, type ReviewAnswer } from '../../app/record/review/answers.js';
import { pluralise } from '../../prose/text.js';
import { formatDecisionName, getReviewEntry } from './entry.js';
import { clearMarks, moveTo, revealDecision } from './moves.js';
import { getCurrentList } from './rows.js';
import { BROWSE, type State, showStatus } from './state.js';

const VERBS: Record<ReviewAnswer['type'], string> = {
  accept: 'accept',
  reject: 'reject',
  decline: 'decline the amendment to',
  deprecate: 'deprecate',
  supersede: 'supersede',
  edit: 'amend',
  waive: 'add a waiver to',
  revoke: 'revoke a waiver of',
};

/** After a verdict in the queue, the cursor moves to the next item that has no verdict. */
export function addStep(state: State, step: ReviewAnswer[]): State {
  const added = { ...clearMarks(state), mode: BROWSE, steps: [...state.steps, step] };
  if (step.some((answer) => !isFresh(answer, (id) => state.byId.get(id)))) {
    return showStatus(
      added,
      'It changed while you were answering, so that answer will not be saved.',
    );
  }
  const announced = showStatus(
    added,
    `Will ${describeStep(added, step)}.${formatUnacceptedNote(added, step)}`,
    'green',
  );
  return state.tab === 'Queue' && step.some(isVerdict)
    ? moveToNextUnanswered(announced)
    : announced;
}

/** Returns a note for the status line if `step` has an edit that is not accepted yet, or ''. */
export function formatUnacceptedNote(state: State, step: ReviewAnswer[]): string {
  const isWaiting = ({ id, type }: ReviewAnswer): boolean => {
    const decision = state.byId.get(id);
    return type === 'edit' && !!decision && !getReviewEntry(state, decision).verdict;
  };
  return step.some(isWaiting) ? ' Not in force until you accept: y.' : '';
}

export function undoStep(state: State): State {
  const step = state.steps.at(-1) ?? [];
  const undone = revealDecision({ ...state, steps: state.steps.slice(0, -1) }, step[0]?.id);
  return showStatus(undone, `Undone: ${describeStep(undone, step)}.`, 'dim');
}

function moveToNextUnanswered(state: State): State {
  const { rows, selectedIndex } = getCurrentList(state);
  const isOpen = rows.map(({ decision }) => !getReviewEntry(state, decision).verdict);
  const next = isOpen.includes(true, selectedIndex)
    ? isOpen.indexOf(true, selectedIndex)
    : isOpen.indexOf(true);
  if (next >= 0) return moveTo(state, next);
  return showStatus(
    state,
    `${state.status?.text} That was the last one. Press q to save.`,
    'green',
  );
}

function describeStep(state: State, step: ReviewAnswer[]): string {
  const last = step.at(-1);
  if (!last) return 'nothing';
  const name = formatDecisionName(state, last.id);
  if (last.type === 'supersede')
    return `supersede ${name} with ${formatDecisionName(state, last.by)}`;
  return `${VERBS[last.type]} ${step.length === 1 ? name : pluralise(step.length, 'decision')}`;
}
