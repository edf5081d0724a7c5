import type { Waived } from '../../app/record/waive.js';
import { UserError } from '../../domain/errors.js';
import { excerpt } from '../../prose/text.js';
import { formatWaiverEnd, formatWaiverScope } from '../../prose/wording.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatHeadline } from '../decision-text.js';

export const waiveCommand = defineCommand({
  name: 'waive',
  group: 'Rule',
  ruling: 'always',
  summary: "Grant an exception to a decision's rules, or revoke one",
  details:
    'With --change it covers only what this branch and the working tree change now. It survives a rebase, a further edit to those files is judged afresh, and it is spent once the change is merged. With --path it covers every change to those paths, by anyone. The waiver goes in the log with your name.',
  positionals: { id: { required: true, describe: 'An id, an id prefix, or a number' } },
  options: {
    change: { type: 'boolean', describe: 'Cover only the violations of the change at hand' },
    path: { value: 'GLOB', many: true, describe: 'Cover these paths, whoever changes them' },
    reason: { value: 'TEXT', describe: 'Why, for the record' },
    until: { value: 'WHEN', describe: 'Its last day: a date, or a time such as 10d, 2w or 3m' },
    revoke: { value: 'WAIVER', describe: 'End this waiver instead' },
  },
  examples: [
    ['waive 3 --change --reason "Only a comment changed"', 'Let this one change through'],
    [
      'waive 3 --path "src/vendor/**" --reason "Their SDK needs it" --until 2w',
      'Allow it there for two weeks',
    ],
    ['waive 3 --revoke w-5d1c', 'End that waiver now'],
  ],

  async run({ id, change, path, reason, until, revoke: waiver }, { workspace, terminal }) {
    if (waiver !== undefined && (change || path?.length || until !== undefined)) {
      throw new UserError('usage', '--revoke takes no --change, --path or --until.', {
        hint: 'Revoke the waiver whole, then grant a narrower one.',
      });
    }
    if (change && path?.length) {
      throw new UserError('usage', '--change takes no --path.', {
        hint: 'It finds the files by itself. Give one of the two.',
      });
    }
    const record = async (): Promise<Waived> => {
      if (change) {
        const { waiveChange } = await import('../../app/guard/waive-change.js');
        return waiveChange(workspace, { id, reason, until });
      }
      const { revoke, waive } = await import('../../app/record/waive.js');
      if (waiver !== undefined) return revoke(workspace, { id, waiver, reason });
      return waive(workspace, { id, paths: path, reason, until });
    };
    const result = await record();
    return {
      data: { ...result.decision, waiver: result.waiver },
      text: () => waivedText(result, workspace.writtenFiles.length > 0, terminal.style),
    };
  },
});

function waivedText(
  { decision, waiver, changed }: Waived,
  isInFile: boolean,
  style: Style,
): string {
  const headline = formatHeadline(decision, style);
  if (!waiver) return `Recorded a waiver of ${headline}, which does not count yet`;
  const verb = waiver.revoked ? 'Revoked' : 'Granted';
  const done = isInFile && !waiver.revoked ? 'Asked for' : verb;
  const heading = `${changed ? done : `Already ${verb.toLowerCase()}:`} waiver ${waiver.id} of ${headline}`;
  const scope = excerpt(formatWaiverScope(waiver), 400);
  if (waiver.revoked) return `${heading}\n  It covered ${scope}.`;
  const hasEnd = waiver.until !== null || waiver.change;
  const end = hasEnd
    ? `, ${formatWaiverEnd(waiver)}.`
    : ', and has no end date. --until 2w would give it one.';
  return `${heading}\n  It covers ${waiver.change ? '' : "anyone's changes to "}${scope}${end}`;
}
