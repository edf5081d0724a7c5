import { defineCommand } from '../command.js';

export const demoCommand = defineCommand({
  name: 'demo',
  group: 'Set up',
  ruling: 'never',
  summary: 'Watch the life of one decision, in a scratch repository',
  details:
    'It takes about 30 seconds on a terminal, and does not pause in a pipe. Every step is real, and nothing outside its temporary folder is touched.',
  examples: [['demo', 'From an agent’s proposal to a stopped edit, and on to superseding']],

  async run(_args, context) {
    const { playDemo } = await import('../demo-player.js');
    return playDemo(context);
  },
});
