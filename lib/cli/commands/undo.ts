import { defineCommand } from '../command.js';
import { requireConsent, YES_OPTION } from '../consent.js';

export const undoCommand = defineCommand({
  name: 'undo',
  group: 'Rule',
  ruling: 'always',
  summary: 'Take back your last ruling',
  details:
    'It takes back all that the last ruling command or review in this clone did, even once that is shared. An accepted decision is a proposal again and keeps its number, and what it retired is back in force. Run it again to take back the ruling before that. It refuses if someone has ruled on the decision since, and cannot undo a purge, an import or `reviewers sign`.',
  options: { yes: YES_OPTION },
  examples: [['undo --yes', 'Take back the last ruling without being asked']],

  async run({ yes }, { workspace, terminal }) {
    const { undo } = await import('../../app/record/undo.js');
    const { undoneText, undoPlanText } = await import('../undo-text.js');
    let agreed = '';
    const { undone, decisions } = await undo(workspace, async (plan) => {
      const text = undoPlanText(plan);
      if (text === agreed) return;
      terminal.say(text);
      await requireConsent(terminal, yes, 'Take it back?');
      agreed = text;
    });
    return { data: { undone, decisions }, text: () => undoneText(decisions, terminal.style) };
  },
});
