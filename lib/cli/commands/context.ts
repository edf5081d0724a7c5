import { type Applicable, listDecisionFacts } from '../../app/context/applicable.js';
import type { WorkContext } from '../../app/context/context.js';
import { toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';
import { formatHeadline } from '../decision-text.js';

export const contextCommand = defineCommand({
  name: 'context',
  group: 'Read',
  ruling: 'never',
  summary: 'Show the decisions that apply to some paths or a task',
  details: 'A path need not exist yet. With no path, scope or task, it takes the current folder.',
  positionals: { paths: { many: true, describe: 'Files or folders' } },
  options: {
    task: { value: 'TEXT', describe: 'What you are about to do' },
    scope: { value: 'WORD', many: true, describe: "A word that may name a decision's scope" },
    limit: { type: 'number', value: 'N', describe: 'The most decisions to show (20)' },
  },
  examples: [
    ['context app/handlers/invoices.py', 'See which decisions apply to a file before you write it'],
    ['context --task "cache the price list"', 'See which decisions apply to a task'],
  ],

  async run({ paths = [], scope: scopes = [], task, limit }, { workspace, terminal }) {
    const { findWorkContext } = await import('../../app/context/context.js');
    const hasNoInput = paths.length + scopes.length === 0 && task === undefined;
    const data = await findWorkContext(workspace, {
      paths: hasNoInput ? ['.'] : paths,
      scopes,
      task,
      limit,
    });
    return { data, text: () => contextText(data, terminal.style) };
  },
});

function contextText({ results, everywhere, omitted, note }: WorkContext, style: Style): string {
  return [
    ...(note ? [toOneLine(note)] : []),
    ...[...results, ...everywhere].map((decision) => applicableText(decision, style)),
    ...(omitted > 0 ? [`${omitted} more: raise --limit to see them.`] : []),
  ].join('\n\n');
}

function applicableText(decision: Applicable, style: Style): string {
  const why =
    decision.by === 'everywhere' ? decision.by : `${decision.by}: ${decision.matched.join(', ')}`;
  const matchNote = style.dim(toOneLine(`(${why}${decision.advisory ? '; advisory' : ''})`));
  return [`${formatHeadline(decision, style)} ${matchNote}`, ...listDecisionFacts(decision)].join(
    '\n  ',
  );
}
