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

/** Pure. An `effect` lasts for the one state that asks for it. */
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

/** Where no field is open, text does nothing: a stray paste must not rule on anything. */
function withField(state: State, change: (field: TextField) => TextField): State {
  const { mode } = state;
  if (mode.name === 'filter') return { ...state, scroll: 0, filter: change(state.filter) };
  return 'field' in mode ? { ...state, mode: { ...mode, field: change(mode.field) } } : state;
}

/** Takes in what others wrote, and keeps the cursor on the same item or in the same place. */
function refresh(before: State, board: Board): State {
  const { rows, at } = currentList(before);
  const loaded = { ...before, board, byId: decisionsById(board), inspections: {} };
  const kept = currentList(loaded).rows.findIndex(({ key }) => key === rows[at]?.key);
  const state = { ...moveTo(loaded, kept < 0 ? at : kept), scroll: kept < 0 ? 0 : before.scroll };
  const shown = [rows[at] ?? [], markedRows(before)].flat().map(({ decision }) => decision);
  const changed = [selectedRow(state) ?? [], markedRows(state)]
    .flat()
    .map(({ decision }) => decision)
    .filter((now) => !shown.some((old) => old.id === now.id && stampOf(old) === stampOf(now)))
    .map(({ id }) => id);
  const unread = rows.length > 0 ? [...state.unread, ...changed] : state.unread;
  const news = newsOf(before, state, kept < 0 ? undefined : changed[0]);
  return news ? say({ ...state, unread }, news) : { ...state, unread };
}

function newsOf(before: State, state: State, changed: string | undefined): string | false {
  const standing = new Set(standingAnswers(state));
  const lapsed = standingAnswers(before).find((answer) => !standing.has(answer));
  if (lapsed)
    return `${decisionName(state, lapsed.id)} has changed, so your answer no longer stands.`;
  if (changed) return `${decisionName(state, changed)} has just changed.`;
  const known = new Set(tabRows(before.board).Queue.map(({ key }) => key));
  const arrived = tabRows(state.board).Queue.filter(({ key }) => !known.has(key)).length;
  return arrived > 0 && `${plural(arrived, 'new item')} in the queue.`;
}
