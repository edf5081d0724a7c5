import { defineCommand } from '../command.js';

export const nudgeCommand = defineCommand({
  name: 'nudge',
  group: 'Enforce',
  ruling: 'never',
  summary: 'List new dependencies and infrastructure that no decision covers',
  details:
    'It reads uncommitted changes, and never fails on what it finds. A change of version is not listed.',
  options: { staged: { type: 'boolean', describe: 'Only what is staged' } },
  examples: [['nudge', 'See what may deserve a decision before you commit']],

  async run({ staged }, { workspace }) {
    const { findUncommittedNudges, nudgeText } = await import('../../app/guard/nudge/nudge.js');
    const nudges = await findUncommittedNudges(workspace, { staged });
    const text = (): string =>
      nudges.length > 0 ? nudgeText(nudges) : 'No uncommitted change calls for a decision.';
    return { data: { nudges }, text };
  },
});
