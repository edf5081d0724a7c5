import type { NextStep, SetupChange, SetupReport } from '../app/setup/changes.js';
import { oneLine } from '../prose/text.js';
import type { Style } from '../system/colour.js';
import { table } from './layout.js';

const PAST = {
  create: 'created',
  update: 'updated',
  delete: 'deleted',
  set: 'set',
  unset: 'unset',
};

/** `facts` are sentences about anything else that the command did, printed after the changes. */
export function setupText(
  { dryRun, changes, next }: SetupReport,
  style: Style,
  facts: string[] = [],
): string {
  const rows = changes.map((change) => rowOf(change, dryRun, style));
  const sections = [
    rows.length > 0 ? table(rows) : 'Nothing to change.',
    facts.join('\n'),
    dryRun ? 'This was a dry run: nothing was written.' : '',
    next.length > 0
      ? [style.bold('Next'), ...next.map((step) => stepText(step, style))].join('\n')
      : '',
  ];
  return sections.filter(Boolean).join('\n\n');
}

function rowOf({ action, target, detail }: SetupChange, dryRun: boolean, style: Style): string[] {
  const verb = dryRun ? `would ${action}` : PAST[action];
  return [style.green(verb), oneLine(target), style.dim(oneLine(detail))];
}

function stepText({ text, command }: NextStep, style: Style): string {
  return command ? `  ${text}\n    ${style.cyan(oneLine(command))}` : `  ${text}`;
}
