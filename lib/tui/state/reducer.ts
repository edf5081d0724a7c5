import { type ReviewAnswer, stampOf } from '../../app/record/review/answers.js';
import type { Board } from '../../app/record/review/board.js';
import type { Inspection, RuleTrial } from '../../app/record/review/inspect.js';
import type { Suggestion } from '../../enforce/suggest-rules.js';
import { plural } from '../../prose/text.js';
import { decisionName, standingAnswers } from './entry.js';
import { insert, type TextField, typeKey } from './field.js';
import { BINDINGS } from './keys.js';
import { moveTo } from './moves.js';
import { currentList, markedRows, selectedRow, tabRows } from './rows.js';
import {
  decisionsById,
  type Result,
  type Size,
  type State,
  type StatusMessage,
  say,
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
      return press({ ...state, status: null }, action.key);
    case 'paste':
      return withField(state, (field) => insert(field, action.text));
    case 'resize':
      return { ...state, size: action.size };
    case 'board':
      return refresh(state, action.board);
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

function press(state: State, key: string): State {
  const binding = BINDINGS.find(
    ({ keys, modes }) => keys.includes(key) && modes.includes(state.mode.name),
  );
  if (!binding) return withField(state, (field) => typeKey(field, key));
  const refusal = binding.refusal?.(state);
  return refusal ? say(state, refusal) : binding.run(state, key);
}

/** If no field is open, text is ignored, because a stray paste must not rule on anything. */
function withField(state: State, change: (field: TextField) => TextField): State {
  const { mode } = state;
  if (mode.name === 'filter') return { ...state, scroll: 0, filter: change(state.filter) };
  return 'field' in mode ? { ...state, mode: { ...mode, field: change(mode.field) } } : state;
}

/**
 * Loads a board with what others have written. The cursor stays on the same item or, if that item
 * is gone, at the same position.
 */
function refresh(before: State, board: Board): State {
  const { rows, selectedIndex } = currentList(before);
  const loaded = { ...before, board, byId: decisionsById(board), inspections: {} };
  const newIndex = currentList(loaded).rows.findIndex(
    ({ key }) => key === rows[selectedIndex]?.key,
  );
  const state = {
    ...moveTo(loaded, newIndex < 0 ? selectedIndex : newIndex),
    scroll: newIndex < 0 ? 0 : before.scroll,
  };
  const shown = [rows[selectedIndex] ?? [], markedRows(before)]
    .flat()
    .map(({ decision }) => decision);
  const changed = [selectedRow(state) ?? [], markedRows(state)]
    .flat()
    .map(({ decision }) => decision)
    .filter((now) => !shown.some((old) => old.id === now.id && stampOf(old) === stampOf(now)))
    .map(({ id }) => id);
  const unread = rows.length > 0 ? [...state.unread, ...changed] : state.unread;
  const message = newsOf(before, state, newIndex < 0 ? undefined : changed[0]);
  return message ? say({ ...state, unread }, message) : { ...state, unread };
}

function newsOf(before: State, state: State, changedId: string | undefined): string | false {
  const standing = new Set(standingAnswers(state));
  const staleAnswer = standingAnswers(before).find((answer) => !standing.has(answer));
  if (staleAnswer)
    return `${decisionName(state, staleAnswer.id)} has changed, so your answer no longer stands.`;
  if (changedId) return `${decisionName(state, changedId)} has just changed.`;
  const known = new Set(tabRows(before.board).Queue.map(({ key }) => key));
  const arrived = tabRows(state.board).Queue.filter(({ key }) => !known.has(key)).length;
  return arrived > 0 && `${plural(arrived, 'new item')} in the queue.`;
}
