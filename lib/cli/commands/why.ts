import type { Reason } from '../../app/links/why.js';
import { FATES, type Fate, getOptionFate } from '../../domain/decision.js';
import { capitalise, excerpt, toOneLine } from '../../prose/text.js';
import { optionText } from '../../prose/wording.js';
import { defineCommand } from '../command.js';
import { formatHeadline, statusText } from '../decision-text.js';
import { formatTable } from '../layout.js';
import type { Terminal } from '../terminal.js';

export const whyCommand = defineCommand({
  name: 'why',
  group: 'Read',
  ruling: 'never',
  summary: 'Show the decisions behind a file or a line',
  details:
    'It gives those linked to the commits that shaped it or whose ADR one of them added, and those that govern its path.',
  positionals: { path: { required: true, describe: 'A file, or FILE:LINE' } },
  examples: [['why src/app.js:1', 'Ask why that line is there']],

  async run({ path }, { workspace, terminal }) {
    const { why } = await import('../../app/links/why.js');
    const data = await why(workspace, path);
    const none = `No decision is linked to the history of ${toOneLine(path)}, and none governs it.`;
    return {
      data,
      text: () => data.results.map((result) => reasonText(result, terminal)).join('\n\n') || none,
    };
  },
});

function reasonText(reason: Reason, { style, columns }: Terminal): string {
  const rows = (label: string, values: string[]): string[][] =>
    values.filter(Boolean).map((value, index) => [index === 0 ? style.dim(label) : '', value]);
  const options = (fate: Fate): string[] =>
    reason.rejected
      .filter((option) => getOptionFate(option) === fate)
      .map((option) => excerpt(optionText(option), 240));
  const details = [
    ...rows(
      'Superseded by',
      reason.superseded_by.map((successor) => formatHeadline(successor, style)),
    ),
    ...rows('Chosen', [excerpt(reason.chosen, 240)]),
    ...rows('Why', [excerpt(reason.rationale, 400)]),
    ...FATES.flatMap((fate) => rows(capitalise(fate), options(fate))),
    ...rows(
      'Found by',
      reason.matched.map((match) => excerpt(match, 100)),
    ),
  ];
  return `${formatHeadline(reason, style)}  ${statusText(reason, style)}\n${formatTable(details, { indent: 2, columns })}`;
}
