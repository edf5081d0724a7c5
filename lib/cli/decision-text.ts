import { type Decision, formatLabel, type Named } from '../domain/decision.js';
import type { ChangeResult } from '../project/change.js';
import { toOneLine } from '../prose/text.js';
import { STATUS_COLOURS, type Style } from '../system/colour.js';

/** Returns the decision's label, status and title, as the cells of a table row. */
export function decisionCells(decision: Named, style: Style): string[] {
  return [
    style.cyan(formatLabel(decision)),
    statusText(decision, style),
    toOneLine(decision.title),
  ];
}

export function statusText({ status }: Pick<Decision, 'status'>, style: Style): string {
  return style[STATUS_COLOURS[status]](status);
}

export function formatHeadline(decision: Omit<Named, 'status'>, style: Style): string {
  return `${style.cyan(formatLabel(decision))} ${toOneLine(decision.title)}`;
}

/** Returns one line for each decision that a ruling named. */
export function changedText(results: ChangeResult[], verb: string, style: Style): string {
  const line = ({ decision, changed }: ChangeResult): string =>
    `${changed ? verb : `Already ${decision.status}:`} ${formatHeadline(decision, style)}`;
  return results.map(line).join('\n');
}

/** Returns the `--json` output: the record itself if there is exactly one, or else an array. */
export function changedData(results: ChangeResult[]): unknown {
  const decisions = results.map(({ decision }) => decision);
  return decisions.length === 1 ? decisions[0] : decisions;
}
