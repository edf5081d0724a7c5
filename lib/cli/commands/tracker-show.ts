import { UserError } from '../../domain/errors.js';
import { defineCommand } from '../command.js';

export const trackerShowCommand = defineCommand({
  name: 'tracker show',
  group: 'Read',
  ruling: 'never',
  summary: 'Read an issue or a pull request from the copy of the tracker',
  details:
    'Of a long thread it prints the start, the end and the comment that `check` quotes. --offset reads on, and --json has every comment.',
  positionals: { number: { required: true, describe: "Its number, or a ref such as '!12'" } },
  options: { offset: { type: 'number', value: 'N', describe: 'Read on from this comment' } },
  examples: [['tracker show 447', 'Read why a pull request was closed']],

  async run({ number, offset = 0 }, { workspace, terminal }) {
    if (!Number.isInteger(offset) || offset < 0) {
      throw new UserError('usage', '--offset must be a whole number.', {
        hint: 'Give the number in brackets before a comment.',
      });
    }
    const { pageThread, showThread, THREAD_TOKENS } = await import(
      '../../app/tracker/show-thread.js'
    );
    const { threadText } = await import('../precedent-text.js');
    const data = await showThread(workspace, number);
    return { data, text: () => threadText(pageThread(data, THREAD_TOKENS, offset), terminal) };
  },
});
