import { formatSharingLines } from '../../app/share/text.js';
import { defineCommand } from '../command.js';
import { fetchedText } from './follow.js';
import { fetchedTrackerData, fetchedTrackerText } from './tracker.js';

export const syncCommand = defineCommand({
  name: 'sync',
  group: 'Share',
  ruling: 'never',
  summary: 'Fetch, merge and push the decisions and their notes',
  details:
    'After `init`, a plain `git push` and `git pull` do the same. This also refreshes followed repositories, and any copy of the tracker.',
  positionals: { remote: { describe: 'Another remote, just this once' } },
  examples: [['sync', 'Share with the remote in decide.remote, or origin']],

  async run({ remote }, { workspace }) {
    const { sync } = await import('../../app/share/sync.js');
    const { shared, followed, tracker } = await sync(workspace, remote);
    const lines = [
      ...followed.flatMap((repository) => ('error' in repository ? [] : [fetchedText(repository)])),
      ...(shared
        ? [formatSharingLines(shared).join('\n') || `Up to date with ${shared.remote}.`]
        : []),
      ...(tracker ? [fetchedTrackerText(tracker)] : []),
    ];
    const failed = followed.some((repository) => 'error' in repository && repository.binding);
    return {
      data: { ...shared, followed, ...(tracker && { tracker: fetchedTrackerData(tracker) }) },
      text: () => lines.join('\n'),
      exit: failed ? 2 : 0,
    };
  },
});
