import type { ImportedRecord, ImportSummary } from '../../app/import/import.js';
import { formatLabel } from '../../domain/decision.js';
import { SETTINGS_FILE } from '../../domain/settings.js';
import { notify, type Workspace } from '../../project/workspace.js';
import { excerpt, pluralise, toOneLine } from '../../prose/text.js';
import { defineCommand } from '../command.js';
import { formatTable } from '../layout.js';

const MAX_ROWS = 20;
const MAX_WARNINGS = 30;
const CHANGES = ['added', 'updated', 'amended', 'renamed'] as const;

export const importCommand = defineCommand({
  name: 'import',
  group: 'Record',
  ruling: 'always',
  summary: "Read ADRs, OpenSpec changes, or lema's or Mneme's files into the log",
  details:
    'A file is imported with the status that it states once that version is committed on the default branch. Until then it is imported as a proposal. Importing again picks up edits and renames, and corrects what an earlier release misread.',
  positionals: {
    path: {
      many: true,
      describe: 'Files or folders. By default those in .decide.yml, or those that look like ADRs',
    },
  },
  options: {
    'dry-run': { type: 'boolean', describe: 'Say what would change, and write nothing' },
    accept: { type: 'boolean', describe: 'Trust the status that each file states, on any branch' },
  },
  examples: [
    ['import', 'Find the decision records, and import them'],
    ['import --dry-run', 'See what has changed in them since'],
  ],

  async run({ path: paths, accept, 'dry-run': dryRun = false }, { workspace }) {
    const { importRecords } = await import('../../app/import/import.js');
    const account = await importRecords(workspace, { paths, accept, dryRun });
    reportImportWarnings(workspace, account);
    return {
      data: { ...account, dry_run: dryRun },
      text: () => importResultText(account, dryRun),
      exit: account.broken.length > 0 ? 2 : 0,
    };
  },
});

export function reportImportWarnings(workspace: Workspace, summary: ImportSummary): void {
  const messages = listImportWarnings(summary);
  for (const message of messages.slice(0, MAX_WARNINGS)) notify(workspace, { message });
  const more = messages.length - MAX_WARNINGS;
  if (more > 0)
    notify(workspace, {
      message: `And ${pluralise(more, 'more warning')}.`,
      hint: '--json lists them all.',
    });
}

export function listImportWarnings({ unread, broken, warnings }: ImportSummary): string[] {
  return [
    ...broken.map(({ path, message }) => `${path}: ${message}`),
    ...unread.map(({ path, message }) => `${path} could not be read. ${message}`),
    ...warnings.map(({ path, message }) => `${path}: ${message}`),
  ].map(toOneLine);
}

export function importResultText(account: ImportSummary, dryRun: boolean): string {
  const { records } = account;
  const isBrief = !dryRun && records.length > MAX_ROWS;
  const rows = records.filter(({ reread }) => reread || !isBrief).flatMap(toRows);
  return [
    ...(rows.length > 0 ? [formatTable(rows), ''] : []),
    briefImportText(account, dryRun),
  ].join('\n');
}

export function briefImportText(account: ImportSummary, dryRun = false): string {
  return [summaryText(account, dryRun), ...listNotes(account)].join('\n');
}

function toRows(record: ImportedRecord): string[][] {
  const { change, status, title, reread } = record;
  const row = [reread ? 'read again' : change, formatLabel(record), status, excerpt(title, 100)];
  if (!reread) return [row];
  const { fields, before, chosen } = reread;
  const details = [
    `changed: ${fields.join(', ')}`,
    ...(before.status === status ? [] : [`status was: ${before.status}`]),
    ...(before.chosen === chosen
      ? []
      : [`chosen was: ${excerpt(before.chosen, 80)}`, `chosen now: ${excerpt(chosen, 80)}`]),
  ];
  return [row, ...details.map((detail) => ['', '', '', `  ${detail}`])];
}

function summaryText({ records, unchanged, unread }: ImportSummary, dryRun: boolean): string {
  const counts = [
    ...CHANGES.map(
      (change) => [records.filter((record) => record.change === change).length, change] as const,
    ),
    [unchanged, 'unchanged'] as const,
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, what]) => `${count} ${what}`);
  const found =
    parts.length > 0
      ? `${pluralise(records.length + unchanged, 'record')}: ${parts.join(', ')}.`
      : 'No records found.';
  const unreadNote =
    unread.length > 0 ? ` ${pluralise(unread.length, 'file')} could not be read.` : '';
  return `${found}${unreadNote}${dryRun ? ' This was a dry run: nothing was written.' : ''}`;
}

function listNotes(account: ImportSummary): string[] {
  const { records, unstated, unsure, held, mayRule, skipped, remembered, broken } = account;
  const reread = records.filter((record) => record.reread).length;
  const remedy = mayRule
    ? 'that text is not on the default branch. It takes effect once it is merged, or now with --accept.'
    : 'only a listed reviewer can import a decision as accepted.';
  const names = skipped.slice(0, 5).map(toOneLine).join(', ') + (skipped.length > 5 ? ', …' : '');
  return [
    broken.length > 0 &&
      `${pluralise(broken.length, 'rule')} could not be read. Correct the file, and import again.`,
    reread > 0 && `Corrected ${pluralise(reread, 'record')} that an earlier release had misread.`,
    unsure > 0 &&
      `In ${pluralise(unsure, 'record')} it is unclear whether an option was rejected, so it shows as "considered".`,
    unstated > 0 && `Took ${pluralise(unstated, 'record')} with no status as accepted.`,
    held > 0 && `Imported ${held} as ${held === 1 ? 'a proposal' : 'proposals'}, because ${remedy}`,
    skipped.length > 0 && `Skipped ${pluralise(skipped.length, 'file')} with no decision: ${names}`,
    remembered.length > 0 &&
      `Listed ${toOneLine(remembered.join(', '))} under \`adr\` in ${SETTINGS_FILE}. Commit that, and every import reads it.`,
  ].filter((note) => note !== false);
}
