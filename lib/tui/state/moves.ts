// Navigation: the cursor, the tabs, the selection, the preview and the graph.
import { computeScreenLayout } from '../layout.js';
import { getPreviewLines } from '../preview/preview.js';
import { EMPTY_FIELD, typedText } from './field.js';
import { getCurrentList, getEdgeRows, getMarkedRows, getSelectedRow, getTabRows } from './rows.js';
import { BROWSE, type State, TABS, type Tab } from './state.js';

export function clamp(value: number, max: number): number {
  return Math.max(0, Math.min(value, max));
}

export function moveTo(state: State, index: number): State {
  const { rows } = getCurrentList(state);
  const cursor = rows[clamp(index, rows.length - 1)]?.key;
  if (cursor === undefined) return state;
  if ('cursor' in state.mode) return { ...state, scroll: 0, mode: { ...state.mode, cursor } };
  return { ...state, scroll: 0, cursors: { ...state.cursors, [state.tab]: cursor } };
}

export function moveBy(state: State, by: number): State {
  return moveTo(state, getCurrentList(state).selectedIndex + by);
}

export function turnPage(state: State, direction: number): State {
  if (state.zoomed) return scrollPreview(state, direction);
  return moveBy(state, direction * computeScreenLayout(state).list.rows);
}

/** Scrolls the preview by half of its height. */
export function scrollPreview(state: State, direction: number): State {
  const { rows } = computeScreenLayout(state).preview;
  const maxScroll = getPreviewLines(state).length - rows;
  return { ...state, scroll: clamp(state.scroll + direction * Math.ceil(rows / 2), maxScroll) };
}

export function openTab(state: State, tab: Tab | undefined): State {
  return tab ? { ...clearMarks(state), tab, filter: EMPTY_FIELD, scroll: 0, mode: BROWSE } : state;
}

export function cycleTab(state: State, by: number): State {
  return openTab(state, TABS.at((TABS.indexOf(state.tab) + by) % TABS.length));
}

/** Opens a tab that lists the decision, preferring the current tab, and selects the decision. */
export function revealDecision(state: State, id: string | undefined): State {
  const shown = getCurrentList({ ...state, mode: BROWSE }).rows;
  const index = shown.findIndex(({ decision }) => decision.id === id);
  if (index >= 0) return moveTo({ ...state, mode: BROWSE }, index);
  const tab = TABS.find((name) => getTabRows(state.board)[name].some(({ key }) => key === id));
  return tab ? { ...openTab(state, tab), cursors: { ...state.cursors, [tab]: id } } : state;
}

export function toggleMark(state: State): State {
  const key = getSelectedRow(state)?.key ?? '';
  const others = state.marked.filter((markedKey) => markedKey !== key);
  return moveBy({ ...state, marked: state.marked.includes(key) ? others : [...others, key] }, 1);
}

export function toggleRange(state: State): State {
  if (state.anchor === null) return { ...state, anchor: getSelectedRow(state)?.key ?? null };
  return { ...state, anchor: null, marked: getMarkedRows(state).map(({ key }) => key) };
}

export function toggleAll(state: State): State {
  const { rows } = getCurrentList(state);
  if (getMarkedRows(state).length === rows.length) return clearMarks(state);
  return { ...state, anchor: null, marked: rows.map(({ key }) => key) };
}

export function clearMarks(state: State): State {
  return { ...state, marked: [], anchor: null };
}

/** Leaves one level at a time: first a mode, then the zoom, then the selection, then the filter. */
export function backOut(state: State): State {
  if (state.mode.name === 'filter') return clearFilter({ ...state, mode: BROWSE });
  if (state.mode.name !== 'browse') return { ...state, mode: BROWSE, scroll: 0 };
  if (state.zoomed) return { ...state, zoomed: false, scroll: 0 };
  return getMarkedRows(state).length > 0 ? clearMarks(state) : clearFilter(state);
}

function clearFilter(state: State): State {
  return typedText(state.filter) ? { ...moveBy(state, 0), filter: EMPTY_FIELD } : state;
}

export function hasEdges(state: State): boolean {
  return getEdgeRows(state.byId, getSelectedRow(state)?.decision.id).length > 1;
}

/** Makes the selected decision the centre of the graph. */
export function centreGraph(state: State): State {
  const id = getSelectedRow(state)?.decision.id ?? '';
  const trail = state.mode.name === 'graph' ? state.mode.trail : [];
  if (trail.at(-1) === id) return state;
  const seen = trail.includes(id) ? trail.slice(0, trail.indexOf(id)) : trail;
  const edges = getEdgeRows(state.byId, id).slice(1);
  const onward = edges.find(({ decision }) => !seen.includes(decision.id));
  const mode = { name: 'graph' as const, trail: [...seen, id], cursor: onward?.key ?? null };
  return { ...state, scroll: 0, zoomed: false, mode };
}

export function stepBackInGraph(state: State): State {
  if (state.mode.name !== 'graph' || state.mode.trail.length === 1) return backOut(state);
  const trail = state.mode.trail.slice(0, -1);
  const leftId = state.mode.trail.at(-1);
  const edge = getEdgeRows(state.byId, trail.at(-1)).find(({ decision }) => decision.id === leftId);
  return { ...state, scroll: 0, mode: { name: 'graph', trail, cursor: edge?.key ?? null } };
}
