import type { RuleBacktest } from '../app/study/backtests.js';
import type { StudyBatch } from '../app/study/batch.js';
import type { StudiedTask, StudyRun } from '../app/study/run.js';
import type { StudyReply } from '../app/study/submit.js';
import { capitalise, excerpt, pluralise, toOneLine } from '../prose/text.js';
import { formatTable } from './layout.js';

const WAYS_TO_STUDY = [
  ['Your agent', 'Ask it to run `git decide study --json`, or use the MCP prompt `study`'],
  ['A model that you configured', 'git decide study --run'],
];

export function batchText({ instructions, remaining, tasks }: StudyBatch): string {
  if (tasks.length === 0) return instructions;
  const rows = tasks.map(({ kind, source, text }) => [kind, sourceText(source), excerpt(text, 50)]);
  return [
    `${pluralise(tasks.length + remaining, 'text')} for a model to read:`,
    formatTable(rows, { indent: 2 }),
    ...(remaining > 0 ? [`  and ${remaining} more`] : []),
    '',
    formatTable(WAYS_TO_STUDY),
  ].join('\n');
}

export function submissionText({ done, refused, results, backtests }: StudyReply): string {
  const savedLines = results.flatMap(({ index, id, title, as, notes }) => [
    `${capitalise(as)} ${id} ${excerpt(title, 100)}`,
    ...[
      ...notes,
      ...backtests.filter((backtest) => backtest.index === index).flatMap(backtestLines),
    ].map((line) => `  ${toOneLine(line)}`),
  ]);
  const needsReview = results.some(({ as }) => /proposed|corrected|amended/.test(as));
  return [
    ...savedLines,
    ...refused.map(({ index, why }) => `Refused finding ${index}: ${toOneLine(why)}`),
    done
      ? 'The task is done.'
      : 'The task is not done. Correct or leave out what was refused, and submit again.',
    ...(needsReview
      ? ['Nothing takes effect until a person accepts it in `git decide review`.']
      : []),
  ].join('\n');
}

function backtestLines(tested: RuleBacktest): string[] {
  const { rule, standing, standing_count, blocked, blocked_count, commits_checked } = tested;
  const commits = `${blocked_count} of the last ${pluralise(commits_checked, 'commit')}`;
  const counts = `broken in ${pluralise(standing_count, 'place')} today, and by ${commits}`;
  return [
    commits_checked + standing_count > 0 ? `${rule} is ${counts}` : rule,
    ...standing.map(({ path, line, text }) => `- ${path}:${line} ${text}`),
    ...blocked.map(({ commit, subject }) => `- ${commit.slice(0, 10)} ${subject}`),
    ...tested.caveats,
  ];
}

export function studiedLine({ kind, source, done, waiting, refused, error }: StudiedTask): string {
  const outcomes = [
    waiting.length > 0 && `${waiting.length} for review`,
    refused[0] && `${refused.length} refused: ${excerpt(refused[0].why, 200)}`,
    error && 'failed',
  ].filter(Boolean);
  return `${kind} ${sourceText(source)}: ${outcomes.join(', ') || (done ? 'done' : 'not done')}`;
}

export function studyRunText({ model, tasks, remaining }: StudyRun): string {
  if (tasks.length === 0) return 'Nothing is left to study.';
  const waiting = new Set(tasks.flatMap((task) => task.waiting)).size;
  return [
    `${toOneLine(model)} finished ${pluralise(tasks.filter(({ done }) => done).length, 'task')}.`,
    waiting > 0 &&
      `\`git decide review\` has ${pluralise(waiting, 'new finding')}, not yet in force.`,
    remaining > 0 && `\`git decide study --run\` continues with the other ${remaining}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

function sourceText(source: string): string {
  return /^[\da-f]{40,64}$/.test(source) ? source.slice(0, 10) : toOneLine(source);
}
