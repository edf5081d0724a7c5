import type { FetchedTracker } from '../../app/tracker/fetch.js';
import { pluralise } from '../../prose/text.js';
import { defineCommand } from '../command.js';

export const trackerFetchCommand = defineCommand({
  name: 'tracker fetch',
  group: 'Set up',
  ruling: 'first-fetch',
  summary: 'Download the issues and pull requests into this clone',
  details:
    'It reads GitHub, GitLab, Gitea or Forgejo, and the copy never leaves this clone. It saves as it goes, and exits 2 if it stopped short. A later run continues from there and takes only what changed, as `sync` does.',
  examples: [['tracker fetch', 'Make the copy, or bring it up to date']],

  async run(_args, { workspace, terminal }) {
    const { fetchTracker } = await import('../../app/tracker/fetch.js');
    const fetched = await fetchTracker(workspace);
    if (fetched.stopped) terminal.report('error', fetched.stopped);
    return {
      data: fetchedTrackerData(fetched),
      text: () => fetchedTrackerText(fetched),
      exit: fetched.stopped ? 2 : 0,
    };
  },
});

export const trackerForgetCommand = defineCommand({
  name: 'tracker forget',
  group: 'Set up',
  ruling: 'always',
  summary: "Delete this clone's copy of the tracker",
  examples: [['tracker forget', 'Delete it, and stop `sync` from fetching it']],

  async run(_args, { workspace }) {
    const { forgetTracker } = await import('../../app/tracker/forget.js');
    const deleted = (await forgetTracker(workspace)) !== null;
    return {
      data: { deleted },
      text: () =>
        deleted ? 'Deleted the copy of the tracker.' : 'This clone has no copy of the tracker.',
    };
  },
});

export function fetchedTrackerData({ state, stopped }: FetchedTracker): object {
  const { forge, repository, threads, asOf } = state;
  const outcome = { complete: stopped === null, as_of: asOf, ...(stopped && { error: stopped }) };
  return { forge, repository, threads, ...outcome };
}

export function fetchedTrackerText({ state, stopped }: FetchedTracker): string {
  const held = `The copy of the tracker has ${pluralise(state.threads, 'thread')} of ${state.repository}`;
  if (!state.complete) return `${held} so far, and can be searched already.`;
  return stopped ? `${held}, as of ${state.asOf.slice(0, 10)}.` : `${held}, and is up to date.`;
}
