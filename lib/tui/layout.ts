import { groupsOf, isGrouped, tabRows } from './state/rows.js';
import type { Size, State } from './state/state.js';

export interface ScreenLayout {
  kind: 'beside' | 'stacked' | 'zoomed';
  list: Size;
  /** The space for the preview's text, inside a margin of one cell on each side. */
  preview: Size;
}

export const SMALLEST: Size = { columns: 30, rows: 9 };
const BESIDE_FROM = 100;
/** The rows outside the panes: the tabs, two dividers, the status line and the footer. */
const CHROME_ROWS = 5;

export function bodyRows({ size }: State): number {
  return Math.max(SMALLEST.rows, size.rows) - CHROME_ROWS;
}

export function screenLayoutOf(state: State): ScreenLayout {
  const columns = Math.max(SMALLEST.columns, state.size.columns);
  const rows = bodyRows(state);
  const whole = { columns: columns - 2, rows };
  if (state.zoomed) return { kind: 'zoomed', list: { columns, rows: 0 }, preview: whole };
  if (columns >= BESIDE_FROM) {
    const list = { columns: Math.min(60, Math.round(columns * 0.38)), rows };
    return { kind: 'beside', list, preview: { columns: whole.columns - list.columns - 1, rows } };
  }
  // Rows are counted before filtering, so that the panes keep their size while a filter is typed.
  const unfiltered = tabRows(state.board)[state.tab];
  const count =
    'cursor' in state.mode
      ? rows
      : unfiltered.length + (isGrouped(state) ? groupsOf(unfiltered).length : 0);
  const list = { columns, rows: Math.max(1, Math.min(count, Math.round(rows / 4))) };
  return { kind: 'stacked', list, preview: { ...whole, rows: rows - list.rows - 1 } };
}
