import type { Discovered, Discovery } from '../../app/discover/discover.js';
import type { Evidence } from '../../domain/decision.js';
import { excerpt, formatNameList, pluralise, toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';

const SOURCE_NAMES: Record<string, string> = {
  lint: 'lint configs',
  instructions: 'instruction files',
  generated: 'generated files',
};

export const discoverCommand = defineCommand({
  name: 'discover',
  group: 'Record',
  ruling: 'never',
  summary: 'Propose what the repository has already decided',
  details:
    'It reads what your lint configs ban, the dependencies that past commits replaced or removed, instruction files such as AGENTS.md, and the marks of generated files. At most 20 proposals wait at a time, and they stay in this clone until they are accepted. Nothing that you rejected or already recorded is proposed again.',
  options: {
    from: {
      value: 'A,B',
      many: true,
      describe: 'Only these sources: lint, history, instructions, generated',
    },
    all: { type: 'boolean', describe: 'Propose the doubtful ones too, and with no limit' },
    'dry-run': { type: 'boolean', describe: 'List them, and propose nothing' },
  },
  examples: [
    ['discover', 'Propose the next ones, for `review`'],
    ['discover --from history --all --dry-run', 'See every dependency that was removed'],
  ],

  async run({ from, all, 'dry-run': dryRun }, { workspace, terminal: { style } }) {
    const { discover } = await import('../../app/discover/discover.js');
    const result = await discover(workspace, { from, all, dryRun });
    const text = (): string =>
      [
        ...result.found.map((discovered) => foundText(discovered, style)),
        discoveryText(result, dryRun),
      ].join('\n\n');
    return { data: result, text };
  },
});

function foundText(found: Discovered, style: Style): string {
  const { id, title, confidence, evidence, caveats, standing } = found;
  const places = standing?.map(({ path, line }) => `${path}:${line}`) ?? [];
  const lines = [
    ...evidence
      .slice(0, 3)
      .map((item) => `${formatEvidencePlace(item)}  ${excerpt(item.quote, 100)}`),
    ...caveats.map((text) => `Caveat: ${text}`),
    ...(places.length > 0
      ? [`Broken today in ${pluralise(places.length, 'place')}: ${formatNameList(places, 3)}`]
      : []),
  ];
  const head = [
    id && style.dim(id),
    style.bold(toOneLine(title)),
    confidence === 'low' && '(doubtful)',
  ];
  return [head.filter(Boolean).join(' '), ...lines.map((line) => `  ${toOneLine(line)}`)].join(
    '\n',
  );
}

function formatEvidencePlace({ source, line, commit }: Evidence): string {
  return commit?.slice(0, 9) ?? (line ? `${source}:${line}` : source);
}

export function discoveryText(discovery: Discovery, dryRun = false): string {
  const { found, more, waiting, unseen } = discovery;
  const isQueueFull = found.length === 0 && waiting > 0 && more.high > 0;
  const lines = [
    !isQueueFull && foundSummaryText(discovery, dryRun),
    waiting > 0 &&
      `${pluralise(waiting, 'earlier proposal still waits', 'earlier proposals still wait')} in \`git decide review\`.`,
    more.high > 0 &&
      found.length + waiting > 0 &&
      `There ${more.high === 1 ? 'is' : 'are'} ${more.high} more. Run \`git decide discover\` again once you have reviewed these.`,
    more.low > 0 &&
      `${pluralise(more.low, 'more needs', 'more need')} reading. Ask your agent to run \`git decide study\`.`,
    ...unseen.map(toOneLine),
  ];
  return lines.filter(Boolean).join('\n');
}

export function foundSummaryText({ found, more }: Discovery, dryRun: boolean): string {
  if (found.length === 0 && more.high > 0)
    return `\`git decide discover\` can propose ${pluralise(more.high, 'decision')}.`;
  if (found.length === 0)
    return 'Found no new decision in lint configs, history, instruction files or generated files.';
  const sources = [...new Set(found.flatMap((discovered) => discovered.sources))];
  const places = formatNameList(sources.map((source) => SOURCE_NAMES[source] ?? source));
  const outcome = dryRun
    ? 'Nothing was proposed.'
    : 'None is in force until you accept it in `git decide review`.';
  return `Found ${pluralise(found.length, 'decision')} in ${places}. ${outcome}`;
}
