import type { Status } from '../../app/setup/status.js';
import { pluralise, toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatTable } from '../layout.js';

export const statusCommand = defineCommand({
  name: 'status',
  group: 'Read',
  ruling: 'never',
  summary: 'Say what is in force, what waits, and what to do next',
  details:
    'It does not go online, so "not shared" is as of the last push or fetch. `git decide doctor` checks more. At a terminal, `git decide` alone shows this too.',
  examples: [['status', 'See where things stand']],

  async run(_args, { workspace, terminal }) {
    const { readStatus } = await import('../../app/setup/status.js');
    const status = await readStatus(workspace);
    return { data: status, text: () => statusText(status, terminal.style) };
  },
});

function statusText(status: Status, { bold, cyan, dim, yellow }: Style): string {
  const counts = formatTable([
    ['In force', pluralise(status.in_force, 'decision')],
    ['Waiting', pluralise(status.waiting, 'proposal')],
    ['Not shared', pluralise(status.unshared, 'change')],
    ['Exceptions', pluralise(status.waivers, 'waiver')],
  ]);
  const problems = status.problems.map(
    ({ message, fix = '' }) => `  ${yellow(toOneLine(message))}\n    ${toOneLine(fix)}`,
  );
  const steps = status.next.map(({ text, command = '' }) => [toOneLine(text), cyan(command)]);
  return [
    counts,
    problems.length > 0 && [bold('Needs attention'), ...problems].join('\n'),
    steps.length > 0 && `${bold('Next')}\n${formatTable(steps, { indent: 2 })}`,
    problems.length + steps.length === 0 &&
      dim(
        'Nothing to do. `git decide list` shows the decisions, and `git decide help` the commands.',
      ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
