import type { Diagnosis } from '../../app/setup/doctor/doctor.js';
import { toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatTable } from '../layout.js';

const COLOURS = { ok: 'green', warn: 'yellow', fail: 'red' } as const;

export const doctorCommand = defineCommand({
  name: 'doctor',
  group: 'Set up',
  ruling: 'never',
  summary: 'Check the hooks, sharing, log and agents, and say how to fix each',
  details: 'It uses no network, and runs none of your own hook commands. Exit 1 if a check fails.',
  options: {
    repair: {
      type: 'boolean',
      describe: 'First rebuild a log that has lost objects, from what is left',
    },
  },
  examples: [['doctor', 'Check this clone']],

  async run({ repair }, { workspace, terminal }) {
    const { doctor } = await import('../../app/setup/doctor/doctor.js');
    const diagnosis = await doctor(workspace, { repair });
    const { style, columns } = terminal;
    const text = (): string =>
      formatTable(
        diagnosis.checks.map((check) => toRow(check, style)),
        { columns },
      );
    return { data: diagnosis, text, exit: diagnosis.ok ? 0 : 1 };
  },
});

export const doctorContextCommand = defineCommand({
  name: 'doctor context',
  group: 'Set up',
  ruling: 'never',
  summary: 'Show the repository, remote and log that this checkout resolves to',
  examples: [['doctor context', 'See where decisions are read from and sent to']],

  async run(_args, { workspace, terminal: { style } }) {
    const { describeCheckout } = await import('../../app/setup/doctor/context.js');
    const context = await describeCheckout(workspace);
    const rows = Object.entries(context).map(([key, value]) => [
      key.replaceAll('_', ' '),
      value === null ? style.dim('none') : toOneLine(value),
    ]);
    return { data: context, text: () => formatTable(rows) };
  },
});

function toRow(
  { status, name, message, fix }: Diagnosis['checks'][number],
  style: Style,
): string[] {
  return [
    style[COLOURS[status]](status),
    name,
    toOneLine(message) + (fix ? `\nfix: ${toOneLine(fix)}` : ''),
  ];
}
