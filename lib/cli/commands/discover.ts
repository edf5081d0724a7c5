import type { Discovered, Discovery } from '../../app/discover/discover.js';
import type { Evidence } from '../../domain/decision.js';
import { excerpt, formatNameList, pluralise, toOneLine } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { defineCommand } from '../command.js';

export const discoverCommand = defineCommand({
  name: 'discover',
  group: 'Record',
  ruling: 'never',
  summary: 'Propose what the repository has already decided',
  details:
    'It reads lint bans, the dependencies that history replaced or dropped, and instruction files. At most 20 proposals wait at a time, and they stay in this clone until they are accepted. What was declined or is recorded does not come back.',
  options: {
    from: { value: 'A,B', many: true, describe: 'Only these sources: lint, history, instructions' },
    all: { type: 'boolean', describe: 'The doubtful ones too, and with no limit' },
    'dry-run': { type: 'boolean', describe: 'List them, and propose nothing' },
  },
  examples: [
    ['discover', 'Propose the next ones, for `review`'],
    ['discover --from history --all --dry-run', 'See every dependency that has left'],
  ],

  async run({ from, all, 'dry-run': dryRun }, { workspace, terminal: { style } }) {
    const { discover } = await import('../../app/discover/discover.js');
    const result = await discover(workspace, { from, all, dryRun });
    const text = (): string =>
      [
        ...result.found.map((discovered) => foundText(discovered, style)),
        discoveryText(result, dryRun, result.unseen.length),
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

export function discoveryText(
  { found, more, waiting, unseen }: Discovery,
  dryRun = false,
  maxUnseen = 2,
): string {
  const sources = [...new Set(found.flatMap((discovered) => discovered.sources))];
  const what = `${pluralise(found.length, 'decision')} in ${formatNameList(sources)}`;
  const foundLine = dryRun
    ? `Found ${what}. Nothing was proposed.`
    : `Found ${what}. None binds until you accept it in \`git decide review\`.`;
  const isQueueFull = waiting > 0 && more.high > 0;
  const noneFoundLine = isQueueFull
    ? ''
    : 'Found no new decision in lint bans, history or instructions.';
  const lines = [
    found.length === 0 ? noneFoundLine : foundLine,
    waiting > 0 &&
      `${pluralise(waiting, 'earlier one')} still to rule on, in \`git decide review\`.`,
    more.high > 0 && `${more.high} more: run \`git decide discover\` once you have ruled on these.`,
    more.low > 0 &&
      `${pluralise(more.low, 'doubtful one')} left for your agent to read: \`git decide study\`.`,
    ...unseen.slice(-maxUnseen).map(toOneLine),
    unseen.length > maxUnseen &&
      `\`git decide discover --dry-run\` names ${unseen.length - maxUnseen} more that it left out.`,
  ];
  return lines.filter(Boolean).join('\n');
}
