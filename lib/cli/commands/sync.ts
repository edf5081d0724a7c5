import { sharingLines } from '../../hook/sharing-text.js';
import { defineCommand } from '../command.js';

export const syncCommand = defineCommand({
  name: 'sync',
  group: 'Share',
  summary: 'Fetch, merge and push the decisions and their notes',
  details:
    'After `init`, a plain `git push` and `git pull` do the same. Nothing is forced, and nothing is lost.',
  positionals: { remote: { describe: 'Another remote, just this once' } },
  examples: [['sync', 'Share with the remote in decide.remote, or origin']],

  async run({ remote }, { workspace }) {
    const { sync } = await import('../../app/sync.js');
    const shared = await sync(workspace, remote);
    return {
      data: shared,
      text: () => sharingLines(shared).join('\n') || `Up to date with ${shared.remote}.`,
    };
  },
});
