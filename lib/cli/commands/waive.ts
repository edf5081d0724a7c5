import type { Waived } from '../../app/record/waive.js';
import { UserError } from '../../domain/errors.js';
import { toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatHeadline } from '../decision-text.js';

export const waiveCommand = defineCommand({
  name: 'waive',
  group: 'Rule',
  ruling: 'always',
  summary: "Grant an exception to a decision's rules, or revoke one",
  details: 'The waiver goes in the log with your name. Once it ends, new violations block again.',
  positionals: { id: { required: true, describe: 'An id, an id prefix, or a number' } },
  options: {
    path: { value: 'GLOB', many: true, describe: 'Where it applies, from the repository root' },
    reason: { value: 'TEXT', describe: 'Why, for the record' },
    until: { value: 'DATE', describe: 'Its last day, as YYYY-MM-DD' },
    revoke: { value: 'WAIVER', describe: 'End this waiver instead' },
  },
  examples: [
    [
      'waive 3 --path "src/vendor/**" --reason "Their SDK needs it" --until 2099-06-30',
      'Allow it there for a while',
    ],
    ['waive 3 --revoke w-5d1c', 'End that waiver now'],
  ],

  async run({ id, path, reason, until, revoke: waiver }, { workspace, terminal }) {
    if (waiver !== undefined && (path?.length || until !== undefined)) {
      throw new UserError('usage', '--revoke takes no --path or --until.', {
        hint: 'Revoke the waiver whole, then grant a narrower one.',
      });
    }
    const { revoke, waive } = await import('../../app/record/waive.js');
    const result = await (waiver === undefined
      ? waive(workspace, { id, paths: path, reason, until })
      : revoke(workspace, { id, waiver, reason }));
    return {
      data: { ...result.decision, waiver: result.waiver },
      text: () => waivedText(result, terminal.style),
    };
  },
});

function waivedText({ decision, waiver, changed }: Waived, style: Style): string {
  if (!waiver)
    return `Recorded a waiver of ${formatHeadline(decision, style)}, which does not count yet`;
  const verb = waiver.revoked ? 'Revoked' : 'Granted';
  const terms = `${waiver.paths.join(', ')}${waiver.until ? ` until ${waiver.until}` : ''}`;
  const prefix = changed ? verb : `Already ${verb.toLowerCase()}:`;
  return `${prefix} waiver ${waiver.id} of ${formatHeadline(decision, style)}\n  for ${toOneLine(terms)}`;
}
