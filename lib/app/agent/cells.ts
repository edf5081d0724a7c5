// A notebook's code cell is checked twice: under the notebook's path, and as a Python file, so that
// its imports are found.
import type { FileChange } from '../../domain/change.js';
import { isObject, parseJsonObject } from '../../domain/json.js';
import { getBanType, RULE_KINDS } from '../../domain/rule.js';
import type { GuardReport } from '../../enforce/report.js';

const SUFFIX = '.cell.py';

export function toPythonCopy(cell: FileChange): FileChange {
  return { ...cell, path: cell.path + SUFFIX };
}

export function isPythonCopy(path: string): boolean {
  return path.endsWith(`.ipynb${SUFFIX}`);
}

/**
 * Returns `report` with the import violations of the Python copies moved to their notebooks' paths.
 */
export function mergeCellFindings(report: GuardReport, changes: FileChange[]): GuardReport {
  const violations = report.violations.flatMap((violation) => {
    if (!isPythonCopy(violation.path)) return [violation];
    const isImport = RULE_KINDS.some(
      (kind) => getBanType(kind) === 'module' && violation.rule.startsWith(kind),
    );
    return isImport ? [{ ...violation, path: violation.path.slice(0, -SUFFIX.length) }] : [];
  });
  const hasPythonCopy = (notebook: string): boolean =>
    changes.some(({ path }) => path === notebook + SUFFIX);
  const unchecked = report.unchecked.filter(
    ({ path, cause }) => cause !== 'no-parser' || !hasPythonCopy(path),
  );
  return { ...report, violations, unchecked };
}

/** The source of one cell of a Jupyter notebook, or '' if there is no such cell. */
export function readCellSource(notebook: string, id: string | undefined): string {
  const cell = parseCells(notebook).find(
    (candidate, index) =>
      isObject(candidate) && id !== undefined && [candidate.id, `cell-${index}`].includes(id),
  );
  const source = isObject(cell) ? [cell.source].flat() : [];
  return source.filter((line) => typeof line === 'string').join('');
}

function parseCells(notebook: string): unknown[] {
  const cells = parseJsonObject(notebook)?.cells;
  return Array.isArray(cells) ? cells : [];
}
