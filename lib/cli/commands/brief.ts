import { defineCommand } from '../command.js';

export const briefCommand = defineCommand({
  name: 'brief',
  group: 'Read',
  ruling: 'never',
  summary: 'Show the State Brief: the latest agent session and the decisions that apply to it',
  details:
    'An agent gets a shorter one at the start of a session. The agent hooks record each session, which is called a run.',
  options: { run: { value: 'ID', describe: 'A run other than the latest in this worktree' } },
  examples: [['brief', 'Pick up where the last session stopped']],

  async run({ run }, { workspace }) {
    const { readStateBrief, briefText } = await import('../../app/context/brief/brief.js');
    const data = await readStateBrief(workspace, { run });
    return { data, text: () => briefText(data) };
  },
});
