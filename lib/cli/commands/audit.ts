import { UserError } from '../../domain/errors.js';
import { defineCommand } from '../command.js';

export const auditCommand = defineCommand({
  name: 'audit',
  group: 'Enforce',
  ruling: 'never',
  summary: 'See which decisions are enforced, and what has gone stale',
  details:
    'It lists standing violations and how many there were at acceptance, rules that cannot fire, spent waivers, ADR files that changed since their import, files and code names that a decision prescribes and the tree lacks, and ready-made rules. Given one decision, even a proposal, it also shows which recent commits its rules would have blocked.',
  positionals: { id: { describe: 'Audit and backtest this decision alone' } },
  options: {
    commits: { type: 'number', value: 'N', describe: 'How many commits to backtest (200)' },
  },
  examples: [
    ['audit', 'Audit every decision in force'],
    ['audit d-4f1c', 'See what a proposal would block before accepting it'],
  ],

  async run({ id, commits }, { workspace, terminal }) {
    if (
      commits !== undefined &&
      (id === undefined || !Number.isSafeInteger(commits) || commits < 0)
    ) {
      throw new UserError('usage', '--commits takes a whole number, and needs a decision.', {
        hint: 'Write: git decide audit ID --commits 500',
      });
    }
    const { audit } = await import('../../app/guard/audit.js');
    const { auditText } = await import('../guard/audit-text.js');
    const result = await audit(workspace, { id, commits });
    const exit = result.incomplete.length > 0 ? 2 : 0;
    return { data: result, text: () => auditText(result, terminal.style), exit };
  },
});
