import { contentBudget } from '../budget.js';
import { count, text } from '../schema.js';
import { defineTool } from '../tool.js';
import { OFFSET, REFERENCE } from './parameters.js';

export const getThread = defineTool({
  name: 'get_thread',
  title: 'Read a thread',
  description: 'An issue or pull request with its comments.',
  parameters: {
    number: { ...REFERENCE, ...text('Its number or ref') },
    max_tokens: count(4000, 'Token budget'),
    offset: OFFSET,
  },
  required: ['number'],
  async run({ number, max_tokens, offset }, workspace) {
    const { pageThread, showThread } = await import('../../app/tracker/show-thread.js');
    return pageThread(await showThread(workspace, number), contentBudget(max_tokens), offset);
  },
});
