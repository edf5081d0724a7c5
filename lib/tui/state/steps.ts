// Adds steps of answers to the draft, and undoes them.
import { isFresh, isVerdict, type ReviewAnswer } from '../../app/record/review/answers.js';
import { plural } from '../../prose/text.js';
import { decisionName, entryOf } from './entry.js';
import { moveTo, reveal, unmark } from './moves.js';
import { currentList } from './rows.js';
import { BROWSE, type State, say } from './state.js';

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
  const added = { ...unmark(state), mode: BROWSE, steps: [...state.steps, step] };
  if (step.some((answer) => !isFresh(answer, (id) => state.byId.get(id)))) {
    return say(added, 'It changed while you were answering, so that answer will not be saved.');
  }
  const announced = say(
    added,
    `Will ${describe(added, step)}.${untilAccepted(added, step)}`,
    'green',
  );
  return state.tab === 'Queue' && step.some(isVerdict) ? advance(announced) : announced;
}

/** Returns a note for the status line if `step` has an edit that is not accepted yet, or ''. */
export function untilAccepted(state: State, step: ReviewAnswer[]): string {
  const isWaiting = ({ id, type }: ReviewAnswer): boolean => {
    const decision = state.byId.get(id);
    return type === 'edit' && !!decision && !entryOf(state, decision).verdict;
  };
  return step.some(isWaiting) ? ' Not in force until you accept: y.' : '';
}

export function undo(state: State): State {
  const step = state.steps.at(-1) ?? [];
  const undone = reveal({ ...state, steps: state.steps.slice(0, -1) }, step[0]?.id);
  return say(undone, `Undone: ${describe(undone, step)}.`, 'dim');
}

function advance(state: State): State {
  const { rows, selectedIndex } = currentList(state);
  const isOpen = rows.map(({ decision }) => !entryOf(state, decision).verdict);
  const next = isOpen.includes(true, selectedIndex)
    ? isOpen.indexOf(true, selectedIndex)
    : isOpen.indexOf(true);
  if (next >= 0) return moveTo(state, next);
  return say(state, `${state.status?.text} That was the last: q saves.`, 'green');
}

function describe(state: State, step: ReviewAnswer[]): string {
  const last = step.at(-1);
  if (!last) return 'nothing';
  const name = decisionName(state, last.id);
  if (last.type === 'supersede') return `supersede ${name} with ${decisionName(state, last.by)}`;
  return `${VERBS[last.type]} ${step.length === 1 ? name : plural(step.length, 'decision')}`;
}
