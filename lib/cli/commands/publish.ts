import type { Publication } from '../../app/share/publish.js';
import { excerpt, limitLines, pluralise, toOneLine } from '../../prose/text.js';
import { defineCommand } from '../command.js';

export const publishCommand = defineCommand({
  name: 'publish',
  group: 'Share',
  ruling: 'always',
  summary: 'Make accepting, rejecting and waiving go through pull requests',
  details:
    'It sets `rulings: merge` in .decide.yml, and writes a file for the rulings that the log already has. Once that is merged, a ruling counts for others only when its file is merged too. Run it again to write the file for a ruling that was made without one.',
  positionals: { id: { many: true, describe: 'Only the rulings on these decisions' } },
  options: {
    folder: {
      value: 'DIR',
      describe: 'Where the files go, from the root. By default docs/rulings',
    },
    'dry-run': { type: 'boolean', describe: 'Say what would change, and write nothing' },
  },
  examples: [['publish --dry-run', 'See which rulings would get a file']],

  async run({ id, folder, 'dry-run': dryRun }, { workspace }) {
    const { publish } = await import('../../app/share/publish.js');
    const result = await publish(workspace, { ids: id?.length ? id : undefined, folder, dryRun });
    return {
      data: { ...result, dry_run: Boolean(dryRun) },
      text: () => publicationText(result, dryRun),
    };
  },
});

function publicationText({ turned_on, folder, decisions }: Publication, dryRun?: boolean): string {
  const rows = decisions.map(
    ({ label, title, rulings }) =>
      `${label} ${excerpt(title, 60)} (${pluralise(rulings.length, 'ruling')})`,
  );
  const set = dryRun ? 'Would set' : 'Set';
  const gave = dryRun ? 'Would give' : 'Gave';
  return [
    ...(turned_on ? [`${set} \`rulings: merge\` in .decide.yml.`] : []),
    rows.length === 0
      ? 'Every ruling already has a file.'
      : `${gave} a file to the rulings on ${pluralise(rows.length, 'decision')}:`,
    ...limitLines(rows, 20).map((row) => `  ${row}`),
    ...(turned_on
      ? [
          `To choose who may rule, name owners for ${toOneLine(folder)}, the ADR folders and .decide.yml in CODEOWNERS.`,
        ]
      : []),
  ].join('\n');
}
