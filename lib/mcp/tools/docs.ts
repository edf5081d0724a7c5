import { contentBudget } from '../budget.js';
import { count, text } from '../schema.js';
import { defineTool } from '../tool.js';
import { MAX_TOKENS, OFFSET } from './parameters.js';

const MAX_SECTIONS = 50;

export const searchDocsTool = defineTool({
  name: 'search_docs',
  title: 'Search the docs',
  description:
    "The sections of the repository's docs that match, each with its path and heading trail. For what was decided and why, use search_decisions.",
  parameters: {
    query: text('What to find'),
    k: count(8, `Sections, at most ${MAX_SECTIONS}`),
    max_tokens: MAX_TOKENS,
  },
  required: ['query'],
  async run({ query, k, max_tokens }, workspace) {
    const { searchDocs } = await import('../../app/questions/docs/search-docs.js');
    const limit = Math.min(k, MAX_SECTIONS);
    return searchDocs(workspace, { query, limit, maxTokens: contentBudget(max_tokens) });
  },
});

export const getDocTool = defineTool({
  name: 'get_doc',
  title: 'Read a doc',
  description: "One of the repository's docs, or one section of it with its subsections.",
  parameters: {
    path: text('From the repository root'),
    section: text('A heading, or a trail such as "Deploy > Rollback"'),
    max_tokens: MAX_TOKENS,
    offset: OFFSET,
  },
  required: ['path'],
  getPaths: ({ path }) => [path],
  async run({ path, section, max_tokens, offset }, workspace) {
    const { getDoc } = await import('../../app/questions/docs/get-doc.js');
    return getDoc(workspace, { path, section, offset, maxTokens: contentBudget(max_tokens) });
  },
});
