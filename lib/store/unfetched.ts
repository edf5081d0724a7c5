import fs from 'node:fs';
import { statePath } from '../system/state-files.js';
import type { Log, Tips } from './log.js';

/** Left by a write in a clone that had never fetched the team's log, which it would otherwise hide. */
export function unfetchedMarker({ repo }: Log): string {
  return statePath(repo, 'unfetched');
}

/** Whether a clone that should have the team's log lacks it. */
export function lacksTeamLog(log: Log, tips: Tips): boolean {
  return tips.tracking === null && (tips.log === null || fs.existsSync(unfetchedMarker(log)));
}
