import { stripVTControlCharacters } from 'node:util';

type Measure = (text: string) => number;

let measureWide: Measure = (text) => text.length;

/**
 * Loads the width tables for wide characters, which are slow to set up, only if `text` needs them.
 * Returns true if it does, and the caller should then lay the text out again.
 */
export async function prepareWidths(text: string): Promise<boolean> {
  if (!/[\u0300-\u036f\u1100-\u1fff\u200b-\u200f\u231a-\u23ff\u2600-\uffff]/.test(text))
    return false;
  const { default: stringWidth } = await import('string-width');
  measureWide = stringWidth;
  return true;
}

/** Returns the number of terminal cells that `text` takes, not counting colour codes. */
function measureWidth(text: string): number {
  const plain = text.includes('\u001b') ? stripVTControlCharacters(text) : text;
  return /^[ -~]*$/.test(plain) ? plain.length : measureWide(plain);
}

export interface TableOptions {
  indent?: number;
  /** Wrap the last column to fit this width. */
  columns?: number;
}

/**
 * Returns the rows with their columns aligned. The last column is not padded, and may hold several
 * lines.
 */
export function formatTable(rows: string[][], { indent = 0, columns }: TableOptions = {}): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries())
      widths[column] = Math.max(widths[column] ?? 0, measureWidth(cell));
  }
  const line = (row: string[]): string => {
    const padded = row
      .slice(0, -1)
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - measureWidth(cell) + 2));
    const head = ' '.repeat(indent) + padded.join('');
    const last = columns
      ? wrap(row.at(-1) ?? '', Math.max(30, columns - measureWidth(head)))
      : (row.at(-1) ?? '');
    return (head + last.replaceAll('\n', `\n${' '.repeat(measureWidth(head))}`)).trimEnd();
  };
  return rows.map(line).join('\n');
}

/** Breaks each line at spaces. A word that is too long stays whole. */
export function wrap(text: string, columns: number): string {
  const wrapLine = (line: string): string => {
    const lines: string[][] = [[]];
    let used = 0;
    for (const word of line.split(' ')) {
      if (used > 0 && used + measureWidth(word) > columns) {
        lines.push([]);
        used = 0;
      }
      lines.at(-1)?.push(word);
      used += measureWidth(word) + 1;
    }
    return lines.map((words) => words.join(' ')).join('\n');
  };
  return Number.isFinite(columns) ? text.split('\n').map(wrapLine).join('\n') : text;
}
