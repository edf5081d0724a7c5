import type { AskResult } from '../../app/questions/ask.js';
import { toOneLine, toPrintable } from '../../prose/text.js';
import { type Context, defineCommand, type Reply } from '../command.js';
import { decisionCells } from '../decision-text.js';
import { formatTable, wrap } from '../layout.js';
import type { Terminal } from '../terminal.js';
import { getUpstreamProject, SCOPE_OPTIONS } from './scope-options.js';

export const askCommand = defineCommand({
  name: 'ask',
  group: 'Read',
  ruling: 'never',
  summary: 'Answer a question from the record, with sources',
  positionals: { question: { required: true, many: true, describe: 'What you want to know' } },
  options: SCOPE_OPTIONS,
  examples: [['ask "why do we use Gradle?"', 'Quote the decisions that answer it']],

  async run(args, context) {
    const question = args.question.join(' ');
    const project = getUpstreamProject(args);
    if (project !== null) return askUpstreamProject(project, question, context);
    const { workspace, terminal } = context;
    const { ask } = await import('../../app/questions/ask.js');
    const data = await ask(workspace, { question, scope: args.scope, sources: args.source });
    return { data, text: () => answerText(data, terminal) };
  },
});

async function askUpstreamProject(
  project: string,
  question: string,
  { workspace, terminal }: Context,
): Promise<Reply> {
  const { askUpstream } = await import('../../app/upstream/ask.js');
  const { coverageText } = await import('../upstream-text.js');
  const data = await askUpstream(workspace, { project, question });
  const sources = data.sources.map((source) => ({ ...source, locator: source.url }));
  const text = (): string =>
    `${answerText({ ...data, sources }, terminal)}\n\n${coverageText(data.coverage, terminal)}`;
  return { data, text };
}

function answerText({ answer, sources, nearest }: AskResult, { style, columns }: Terminal): string {
  const sourceKey = ({ ref, locator }: AskResult['sources'][number]): string => `${ref} ${locator}`;
  const citationMarks = (place: string): string =>
    sources.flatMap((source) => (sourceKey(source) === place ? `[${source.n}]` : [])).join('');
  const cited = [...new Map(sources.map((source) => [sourceKey(source), source]))];
  const notes = formatTable(
    cited.map(([place, { ref, locator = '' }]) => [
      citationMarks(place),
      style.cyan(ref),
      toOneLine(locator),
    ]),
  );
  const others = formatTable(
    nearest.map((decision) => decisionCells(decision, style)),
    { indent: 2 },
  );
  const parts = [wrap(toPrintable(answer), columns), notes, others && `Weak matches:\n${others}`];
  return parts.filter(Boolean).join('\n\n');
}
