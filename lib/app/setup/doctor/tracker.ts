import type { Project } from '../../../project/project.js';
import { pluralise } from '../../../prose/text.js';
import { openCopy } from '../../../tracker/copy.js';
import { type CheckResult, ok, warn } from './finding.js';

const DAY_MS = 24 * 60 * 60_000;
const STALE_DAYS = 30;
const RUN_FETCH = 'Run `git decide tracker fetch`.';

/** The copy of the tracker is optional, so having none is not a problem. */
export function checkTracker({ repo, workspace }: Project): CheckResult[] {
  const state = openCopy(repo.stateDir)?.state;
  if (!state)
    return [
      ok(
        'Issues and pull requests have not been downloaded. `git decide tracker fetch` does that.',
      ),
    ];
  const days = Math.floor((workspace.now().getTime() - Date.parse(state.asOf)) / DAY_MS);
  const age = days < 1 ? 'less than a day' : pluralise(days, 'day');
  const summary = `The copy of the tracker has ${pluralise(state.threads, 'thread')} of ${state.repository}, and is ${age} old.`;
  if (!state.complete) return [warn(`${summary} It is not complete.`, RUN_FETCH)];
  return [days > STALE_DAYS ? warn(summary, RUN_FETCH) : ok(summary)];
}
