import { defineCommand } from '../command.js';

export const briefCommand = defineCommand({
  name: 'brief',
  group: 'Read',
  ruling: 'never',
  summary: 'Show the State Brief: where the work stands, and what is settled around it',
  details:
    'An agent gets a shorter one at the start of a session. Runs are recorded by the agent hooks.',
  options: { run: { value: 'ID', describe: 'A run other than the latest in this worktree' } },
  examples: [['brief', 'Pick up where the last session stopped']],

  async run({ run }, { workspace }) {
    const { readStateBrief, briefText } = await import('../../app/context/brief/brief.js');
    const data = await readStateBrief(workspace, { run });
    return { data, text: () => briefText(data) };
  },
});
