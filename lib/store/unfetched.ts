import fs from 'node:fs';
import { statePath } from '../system/state-files.js';
import type { Log, Tips } from './log.js';

/**
 * A write leaves this marker in a clone that has never fetched the team's log. Without it, the log
 * that the write starts would hide that the team's log is missing.
 */
export function unfetchedMarkerPath({ repo }: Log): string {
  return statePath(repo, 'unfetched');
}

/** Whether a clone that should have the team's log lacks it. */
export function lacksTeamLog(log: Log, tips: Tips): boolean {
  return tips.tracking === null && (tips.log === null || fs.existsSync(unfetchedMarkerPath(log)));
}
