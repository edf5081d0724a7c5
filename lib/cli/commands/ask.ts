import type { Asked } from '../../app/ask.js';
import { oneLine, printable } from '../../domain/text.js';
import { defineCommand } from '../command.js';
import { decisionCells } from '../decision-text.js';
import { table, wrap } from '../layout.js';
import type { Terminal } from '../terminal.js';
import { NARROWING } from './narrowing.js';

export const askCommand = defineCommand({
  name: 'ask',
  group: 'Read',
  summary: 'Answer a question from the record, with sources',
  positionals: { question: { required: true, many: true, describe: 'What you want to know' } },
  options: NARROWING,
  examples: [['ask "why do we use Gradle?"', 'Quote the decisions that answer it']],

  async run({ question, scope, source }, { workspace, terminal }) {
    const { ask } = await import('../../app/ask.js');
    const data = await ask(workspace, { question: question.join(' '), scope, sources: source });
    return { data, text: () => answerText(data, terminal) };
  },
});

function answerText({ answer, sources, nearest }: Asked, { style, columns }: Terminal): string {
  const marks = (ref: string): string =>
    sources.flatMap((one) => (one.ref === ref ? `[${one.n}]` : [])).join('');
  const cited = [...new Map(sources.map(({ ref, locator = '' }) => [ref, locator]))];
  const notes = table(
    cited.map(([ref, locator]) => [marks(ref), style.cyan(ref), oneLine(locator)]),
  );
  const others = table(
    nearest.map((one) => decisionCells(one, style)),
    { indent: 2 },
  );
  const parts = [wrap(printable(answer), columns), notes, others && `Weak matches:\n${others}`];
  return parts.filter(Boolean).join('\n\n');
}
