import type { SearchResult } from '../../app/questions/search.js';
import type { UpstreamSearchInput } from '../../app/upstream/search.js';
import { oneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { type Context, defineCommand, type Reply } from '../command.js';
import { decisionCells } from '../decision-text.js';
import { table } from '../layout.js';
import { NARROWING, upstreamOf } from './narrowing.js';

export const searchCommand = defineCommand({
  name: 'search',
  group: 'Read',
  ruling: 'never',
  summary: 'Find decisions in your own words',
  positionals: { query: { required: true, many: true, describe: 'Words, identifiers or paths' } },
  options: {
    limit: { type: 'number', value: 'N', describe: 'Show at most N, in place of 10' },
    ...NARROWING,
  },
  examples: [['search "retrying failed jobs"', 'List the closest decisions, best first']],

  async run(args, context) {
    const input = { query: args.query.join(' '), limit: args.limit };
    const project = upstreamOf(args);
    if (project !== null) return searchProject({ project, ...input }, context);
    const { workspace, terminal } = context;
    const { search } = await import('../../app/questions/search.js');
    const data = await search(workspace, { ...input, scope: args.scope, sources: args.source });
    const rows = (): string[][] => data.results.map((result) => rowOf(result, terminal.style));
    return { data, text: () => [table(rows()), data.note].filter(Boolean).join('\n\n') };
  },
});

async function searchProject(
  input: UpstreamSearchInput,
  { workspace, terminal }: Context,
): Promise<Reply> {
  const { searchUpstream } = await import('../../app/upstream/search.js');
  const { coverageText } = await import('../upstream-text.js');
  const data = await searchUpstream(workspace, input);
  const rows = data.results.map((result) => {
    const [label = '', status = '', title] = rowOf(result, terminal.style);
    return [label, status, `${title}\n${oneLine(result.url)}`];
  });
  const parts = (): unknown[] => [table(rows), data.note, coverageText(data.coverage, terminal)];
  return { data, text: () => parts().filter(Boolean).join('\n\n') };
}

function rowOf(result: SearchResult, style: Style): string[] {
  const [label = '', status = '', title] = decisionCells(result, style);
  const matched = `(${result.weak ? 'weak: ' : ''}${oneLine(result.matched.join(', '))})`;
  return [label, status, `${title} ${style.dim(matched)}`];
}
