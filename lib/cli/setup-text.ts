import type { NextStep, SetupChange, SetupReport } from '../app/setup/changes.js';
import { toOneLine } from '../prose/text.js';
import type { Style } from '../system/colour.js';
import { formatTable } from './layout.js';

const PAST_TENSE = {
  create: 'created',
  update: 'updated',
  delete: 'deleted',
  set: 'set',
  unset: 'unset',
};

/**
 * `facts` are sentences about anything else that the command did, printed after the changes. A
 * `summary` is printed in place of the table of changes.
 */
export function setupText(
  { dryRun, changes, next }: SetupReport,
  style: Style,
  { facts = [], summary }: { facts?: string[]; summary?: string | undefined } = {},
): string {
  const table = formatTable(changes.map((change) => toRow(change, dryRun, style)));
  const sections = [
    [changes.length > 0 ? (summary ?? table) : 'Nothing to change.', ...facts].join('\n'),
    dryRun ? 'This was a dry run: nothing was written.' : '',
    next.map((step) => stepText(step, style)).join('\n'),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function toRow({ action, target, detail }: SetupChange, dryRun: boolean, style: Style): string[] {
  const verb = dryRun ? `would ${action}` : PAST_TENSE[action];
  return [style.green(verb), toOneLine(target), style.dim(toOneLine(detail))];
}

function stepText({ text, command }: NextStep, style: Style): string {
  return command ? `- ${text}  ${style.cyan(toOneLine(command))}` : `- ${text}`;
}
