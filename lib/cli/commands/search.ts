import type { SearchResult } from '../../app/search.js';
import type { Style } from '../../domain/style.js';
import { oneLine } from '../../domain/text.js';
import { defineCommand } from '../command.js';
import { decisionCells } from '../decision-text.js';
import { table } from '../layout.js';
import { NARROWING } from './narrowing.js';

export const searchCommand = defineCommand({
  name: 'search',
  group: 'Read',
  summary: 'Find decisions in your own words',
  positionals: { query: { required: true, many: true, describe: 'Words, identifiers or paths' } },
  options: {
    limit: { type: 'number', value: 'N', describe: 'Show at most N, in place of 10' },
    ...NARROWING,
  },
  examples: [['search "retrying failed jobs"', 'List the closest decisions, best first']],

  async run({ query, limit, scope, source }, { workspace, terminal }) {
    const { search } = await import('../../app/search.js');
    const data = await search(workspace, { query: query.join(' '), limit, scope, sources: source });
    const rows = (): string[][] => data.results.map((result) => rowOf(result, terminal.style));
    return { data, text: () => [table(rows()), data.note].filter(Boolean).join('\n\n') };
  },
});

function rowOf(result: SearchResult, style: Style): string[] {
  const [label = '', status = '', title] = decisionCells(result, style);
  const matched = `(${result.weak ? 'weak: ' : ''}${oneLine(result.matched.join(', '))})`;
  return [label, status, `${title} ${style.dim(matched)}`];
}
