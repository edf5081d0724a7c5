import { getTabRows, isGrouped, listGroups } from './state/rows.js';
import type { Size, State } from './state/state.js';

export interface ScreenLayout {
  kind: 'beside' | 'stacked' | 'zoomed';
  list: Size;
  /** The space for the preview's text, inside a margin of one cell on each side. */
  preview: Size;
}

export const MIN_SIZE: Size = { columns: 30, rows: 9 };
const MIN_COLUMNS_SIDE_BY_SIDE = 100;
/** The rows outside the panes: the tabs, two dividers, the status line and the footer. */
const CHROME_ROWS = 5;

export function countBodyRows({ size }: State): number {
  return Math.max(MIN_SIZE.rows, size.rows) - CHROME_ROWS;
}

export function computeScreenLayout(state: State): ScreenLayout {
  const columns = Math.max(MIN_SIZE.columns, state.size.columns);
  const rows = countBodyRows(state);
  const whole = { columns: columns - 2, rows };
  if (state.zoomed) return { kind: 'zoomed', list: { columns, rows: 0 }, preview: whole };
  if (columns >= MIN_COLUMNS_SIDE_BY_SIDE) {
    const list = { columns: Math.min(60, Math.round(columns * 0.38)), rows };
    return { kind: 'beside', list, preview: { columns: whole.columns - list.columns - 1, rows } };
  }
  // Rows are counted before filtering, so that the panes keep their size while a filter is typed.
  const unfiltered = getTabRows(state.board)[state.tab];
  const count =
    'cursor' in state.mode
      ? rows
      : unfiltered.length + (isGrouped(state) ? listGroups(unfiltered).length : 0);
  const list = { columns, rows: Math.max(1, Math.min(count, Math.round(rows / 4))) };
  return { kind: 'stacked', list, preview: { ...whole, rows: rows - list.rows - 1 } };
}
