import path from 'node:path';
import { UserError } from '../../domain/errors.js';
import { pluralise, toOneLine } from '../../prose/text.js';
import { defineCommand } from '../command.js';

export const exportCommand = defineCommand({
  name: 'export',
  group: 'Record',
  ruling: 'never',
  summary: 'Write the decisions as MADR files, or as a static site',
  details:
    'Importing a folder of MADR files gives the same records. The site opens from a file or from any web host, and needs no network. A file that someone else wrote or edited is never overwritten.',
  positionals: { dir: { required: true, describe: 'The folder to write to' } },
  options: {
    format: { choices: ['markdown', 'html'], describe: 'What to write; markdown by default' },
    title: { describe: "With --format html, the site's name; the repository's by default" },
  },
  examples: [
    ['export docs/exported', 'Keep a copy that needs no tool to read'],
    ['export public --format html', 'Make a site for people with no terminal'],
  ],

  async run({ dir, format, title }, { workspace }) {
    if (format === 'html') {
      const { exportSite } = await import('../../app/read/export-site.js');
      const site = await exportSite(workspace, { folder: dir, title });
      const { length } = site.removed;
      const removed = length > 0 ? `, and removed ${pluralise(length, 'old file')}` : '';
      const text = (): string =>
        `Wrote a site of ${pluralise(site.files.length, 'decision')}${removed}. Open ${toOneLine(path.join(dir, site.index))}.`;
      return { data: site, text };
    }
    if (title !== undefined)
      throw new UserError('usage', 'Only a site has a --title.', { hint: 'Add --format html.' });
    const { exportRecords } = await import('../../app/read/export.js');
    const exported = await exportRecords(workspace, { folder: dir });
    const text = (): string =>
      `Wrote ${pluralise(exported.files.length, 'decision')} and ${exported.index} to ${toOneLine(dir)}.`;
    return { data: exported, text };
  },
});
