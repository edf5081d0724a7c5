import type { SearchResult } from '../../app/questions/search.js';
import type { UpstreamSearchInput } from '../../app/upstream/search.js';
import { toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { type Context, defineCommand, type Reply } from '../command.js';
import { decisionCells } from '../decision-text.js';
import { formatTable } from '../layout.js';
import { getUpstreamProject, SCOPE_OPTIONS } from './scope-options.js';

export const searchCommand = defineCommand({
  name: 'search',
  group: 'Read',
  ruling: 'never',
  summary: 'Find decisions in your own words',
  positionals: { query: { required: true, many: true, describe: 'Words, identifiers or paths' } },
  options: {
    limit: { type: 'number', value: 'N', describe: 'Show at most N, in place of 10' },
    ...SCOPE_OPTIONS,
  },
  examples: [['search "retrying failed jobs"', 'List the closest decisions, best first']],

  async run(args, context) {
    const input = { query: args.query.join(' '), limit: args.limit };
    const project = getUpstreamProject(args);
    if (project !== null) return searchUpstreamProject({ project, ...input }, context);
    const { workspace, terminal } = context;
    const { search } = await import('../../app/questions/search.js');
    const data = await search(workspace, { ...input, scope: args.scope, sources: args.source });
    const rows = (): string[][] => data.results.map((result) => toRow(result, terminal.style));
    return { data, text: () => [formatTable(rows()), data.note].filter(Boolean).join('\n\n') };
  },
});

async function searchUpstreamProject(
  input: UpstreamSearchInput,
  { workspace, terminal }: Context,
): Promise<Reply> {
  const { searchUpstream } = await import('../../app/upstream/search.js');
  const { coverageText } = await import('../upstream-text.js');
  const data = await searchUpstream(workspace, input);
  const rows = data.results.map((result) => {
    const [label = '', status = '', title] = toRow(result, terminal.style);
    return [label, status, `${title}\n${toOneLine(result.url)}`];
  });
  const parts = (): unknown[] => [
    formatTable(rows),
    data.note,
    coverageText(data.coverage, terminal),
  ];
  return { data, text: () => parts().filter(Boolean).join('\n\n') };
}

function toRow(result: SearchResult, style: Style): string[] {
  const [label = '', status = '', title] = decisionCells(result, style);
  const matched = `(${result.weak ? 'weak: ' : ''}${toOneLine(result.matched.join(', '))})`;
  return [label, status, `${title} ${style.dim(matched)}`];
}
