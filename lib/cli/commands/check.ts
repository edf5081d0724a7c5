import { defineCommand } from '../command.js';
import { NARROWING } from './narrowing.js';

const EXIT = { not_ruled_out: 0, ruled_out: 1, incomplete: 2, error: 2 } as const;

export const checkCommand = defineCommand({
  name: 'check',
  group: 'Read',
  summary: 'Say whether an approach has been ruled out',
  details: 'Exits 1 if it has, and 2 if the log could not be read in full.',
  positionals: { topic: { required: true, many: true, describe: 'What you mean to do' } },
  options: NARROWING,
  examples: [
    ['check "switch the build to Maven"', 'Get a verdict, with the decision and its reason'],
  ],

  async run({ topic, scope, source }, { workspace, terminal }) {
    const { check } = await import('../../app/check.js');
    const { verdictText } = await import('../verdict-text.js');
    const data = await check(workspace, { topic: topic.join(' '), scope, sources: source });
    if (data.error) terminal.report('error', data.error);
    return {
      data,
      text: () => (data.error ? '' : verdictText(data, terminal)),
      exit: EXIT[data.verdict],
    };
  },
});
