import { computeReviewStamp, type ReviewAnswer } from '../../app/record/review/answers.js';
import type { Board } from '../../app/record/review/board.js';
import type { Inspection, RuleTrial } from '../../app/record/review/inspect.js';
import type { Suggestion } from '../../enforce/suggest-rules.js';
import { pluralise } from '../../prose/text.js';
import { formatDecisionName, listStandingAnswers } from './entry.js';
import { applyKey, insertText, type TextField } from './field.js';
import { BINDINGS } from './keys.js';
import { moveTo } from './moves.js';
import { getCurrentList, getMarkedRows, getSelectedRow, getTabRows } from './rows.js';
import {
  indexDecisionsById,
  type Result,
  type Size,
  type State,
  type StatusMessage,
  showStatus,
} from './state.js';
import { addStep } from './steps.js';

export type Action =
  | { type: 'key'; key: string }
  | { type: 'paste'; text: string }
  | { type: 'resize'; size: Size }
  | { type: 'board'; board: Board }
  | { type: 'answered'; step: ReviewAnswer[] }
  | { type: 'notice'; status: StatusMessage }
  | { type: 'inspected'; key: string; result: Result<Inspection> }
  | { type: 'suggested'; key: string; result: Result<Suggestion[]> }
  | { type: 'tried'; key: string; result: Result<RuleTrial[]> };

/** The reducer is pure. An `effect` is cleared by the next action, so only one state carries it. */
export function reduce(before: State, action: Action): State {
  const state = { ...before, effect: null };
  switch (action.type) {
    case 'key':
      return handleKey({ ...state, status: null }, action.key);
    case 'paste':
      return updateField(state, (field) => insertText(field, action.text));
    case 'resize':
      return { ...state, size: action.size };
    case 'board':
      return refreshBoard(state, action.board);
    case 'answered':
      return addStep(state, action.step);
    case 'notice':
      return { ...state, status: action.status };
    case 'inspected':
      return { ...state, inspections: { ...state.inspections, [action.key]: action.result } };
    case 'suggested':
      return { ...state, suggestions: { ...state.suggestions, [action.key]: action.result } };
    case 'tried':
      return { ...state, trials: { ...state.trials, [action.key]: action.result } };
  }
}

function handleKey(state: State, key: string): State {
  const binding = BINDINGS.find(
    ({ keys, modes }) => keys.includes(key) && modes.includes(state.mode.name),
  );
  if (!binding) return updateField(state, (field) => applyKey(field, key));
  const refusal = binding.refusal?.(state);
  return refusal ? showStatus(state, refusal) : binding.run(state, key);
}

/** If no field is open, text is ignored, because a stray paste must not rule on anything. */
function updateField(state: State, change: (field: TextField) => TextField): State {
  const { mode } = state;
  if (mode.name === 'filter') return { ...state, scroll: 0, filter: change(state.filter) };
  return 'field' in mode ? { ...state, mode: { ...mode, field: change(mode.field) } } : state;
}

/**
 * Loads a board with what others have written. The cursor stays on the same item or, if that item
 * is gone, at the same position.
 */
function refreshBoard(before: State, board: Board): State {
  const { rows, selectedIndex } = getCurrentList(before);
  const loaded = { ...before, board, byId: indexDecisionsById(board), inspections: {} };
  const newIndex = getCurrentList(loaded).rows.findIndex(
    ({ key }) => key === rows[selectedIndex]?.key,
  );
  const state = {
    ...moveTo(loaded, newIndex < 0 ? selectedIndex : newIndex),
    scroll: newIndex < 0 ? 0 : before.scroll,
  };
  const shown = [rows[selectedIndex] ?? [], getMarkedRows(before)]
    .flat()
    .map(({ decision }) => decision);
  const changed = [getSelectedRow(state) ?? [], getMarkedRows(state)]
    .flat()
    .map(({ decision }) => decision)
    .filter(
      (now) =>
        !shown.some(
          (old) => old.id === now.id && computeReviewStamp(old) === computeReviewStamp(now),
        ),
    )
    .map(({ id }) => id);
  const unread = rows.length > 0 ? [...state.unread, ...changed] : state.unread;
  const message = describeRefresh(before, state, newIndex < 0 ? undefined : changed[0]);
  return message ? showStatus({ ...state, unread }, message) : { ...state, unread };
}

function describeRefresh(
  before: State,
  state: State,
  changedId: string | undefined,
): string | false {
  const standing = new Set(listStandingAnswers(state));
  const staleAnswer = listStandingAnswers(before).find((answer) => !standing.has(answer));
  if (staleAnswer)
    return `${formatDecisionName(state, staleAnswer.id)} has changed, so your answer was dropped.`;
  if (changedId) return `${formatDecisionName(state, changedId)} has just changed.`;
  const known = new Set(getTabRows(before.board).Queue.map(({ key }) => key));
  const arrived = getTabRows(state.board).Queue.filter(({ key }) => !known.has(key)).length;
  return arrived > 0 && `${pluralise(arrived, 'new item')} in the queue.`;
}
