// A notebook's code cell is judged twice: under its own path, and as Python for its imports.
import type { FileChange } from '../../domain/change.js';
import { isObject, jsonObjectIn } from '../../domain/json.js';
import { banOf, RULE_KINDS } from '../../domain/rule.js';
import type { GuardReport } from '../../enforce/report.js';

const SUFFIX = '.cell.py';

export function pythonTwinOf(cell: FileChange): FileChange {
  return { ...cell, path: cell.path + SUFFIX };
}

export function isPythonTwin(path: string): boolean {
  return path.endsWith(`.ipynb${SUFFIX}`);
}

/** `report` with what the twins found put under their notebooks' paths. */
export function withCellsJoined(report: GuardReport, changes: FileChange[]): GuardReport {
  const violations = report.violations.flatMap((one) => {
    if (!isPythonTwin(one.path)) return [one];
    const isImport = RULE_KINDS.some(
      (kind) => banOf(kind) === 'module' && one.rule.startsWith(kind),
    );
    return isImport ? [{ ...one, path: one.path.slice(0, -SUFFIX.length) }] : [];
  });
  const hasTwin = (notebook: string): boolean =>
    changes.some(({ path }) => path === notebook + SUFFIX);
  const unchecked = report.unchecked.filter(
    ({ path, cause }) => cause !== 'no-parser' || !hasTwin(path),
  );
  return { ...report, violations, unchecked };
}

/** The source of one cell of a Jupyter notebook, or '' if there is no such cell. */
export function cellSource(notebook: string, id: string | undefined): string {
  const cell = cellsOf(notebook).find(
    (one, index) => isObject(one) && id !== undefined && [one.id, `cell-${index}`].includes(id),
  );
  const source = isObject(cell) ? [cell.source].flat() : [];
  return source.filter((line) => typeof line === 'string').join('');
}

function cellsOf(notebook: string): unknown[] {
  const cells = jsonObjectIn(notebook)?.cells;
  return Array.isArray(cells) ? cells : [];
}
