import { type Decision, labelOf, type Named } from '../domain/decision.js';
import type { Changed } from '../project/change.js';
import { oneLine } from '../prose/text.js';
import { STATUS_COLOURS, type Style } from '../system/colour.js';

/** Returns the decision's label, status and title, as the cells of a table row. */
export function decisionCells(decision: Named, style: Style): string[] {
  return [style.cyan(labelOf(decision)), statusText(decision, style), oneLine(decision.title)];
}

export function statusText({ status }: Pick<Decision, 'status'>, style: Style): string {
  return style[STATUS_COLOURS[status]](status);
}

export function headline(decision: Omit<Named, 'status'>, style: Style): string {
  return `${style.cyan(labelOf(decision))} ${oneLine(decision.title)}`;
}

/** Returns one line for each decision that a ruling named. */
export function changedText(results: Changed[], verb: string, style: Style): string {
  const line = ({ decision, changed }: Changed): string =>
    `${changed ? verb : `Already ${decision.status}:`} ${headline(decision, style)}`;
  return results.map(line).join('\n');
}

/** Returns the `--json` output: the record itself if there is exactly one, or else an array. */
export function changedData(results: Changed[]): unknown {
  const decisions = results.map(({ decision }) => decision);
  return decisions.length === 1 ? decisions[0] : decisions;
}
