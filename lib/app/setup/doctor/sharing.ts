import { configValue, listRemoteNames } from '../../../git/checkout.js';
import type { Project } from '../../../project/project.js';
import { pluralise } from '../../../prose/text.js';
import { listGainedEventIds } from '../../../store/event-files.js';
import { findRefInTheWay } from '../../../store/fetch.js';
import { readTips } from '../../../store/log.js';
import { planRefspecs } from '../../../store/refspecs.js';
import { type CheckResult, fail, ok, RUN_INIT, warn } from './finding.js';

export function checkRefspec({ repo, log }: Project): CheckResult[] {
  const chosen = configValue(repo, 'decide.remote');
  const fix = 'Run `git config decide.remote NAME`, then `git decide init`.';
  if (log.remote === null && chosen !== null) {
    return [fail(`decide.remote names ${chosen}, which is not a remote.`, fix)];
  }
  if (log.remote === null) {
    return [
      listRemoteNames(repo).length > 0
        ? warn('No remote is called origin, so decisions are not shared.', fix)
        : ok('There is no remote to share with yet.'),
    ];
  }
  const obstacle = findRefInTheWay(log, log.remote);
  if (obstacle) return [fail(obstacle.message, obstacle.hint)];
  if (planRefspecs(log).length === 0)
    return [ok(`A plain pull brings decisions from ${log.remote}.`)];
  return [
    fail(`Git is not set up to fetch decisions from ${log.remote}, and only from there.`, RUN_INIT),
  ];
}

/** Compares with the last fetch, and does not use the network. */
export function countUnpushedEvents({ log }: Project): number {
  const { log: ours, tracking } = readTips(log);
  return log.remote === null || ours === null ? 0 : listGainedEventIds(log, tracking, ours).length;
}

export function checkUnpushed(project: Project): CheckResult[] {
  const { log } = project;
  const { log: ours, tracking } = readTips(log);
  if (log.remote === null || ours === null) return [];
  const count = countUnpushedEvents(project);
  const fix = 'Run `git decide sync`, or `git push`.';
  if (count > 0)
    return [warn(`${pluralise(count, 'event')} not yet pushed to ${log.remote}.`, fix)];
  if (tracking === null) return [warn(`${log.remote} has no log yet.`, fix)];
  return [ok(`${log.remote} was up to date at the last push or fetch.`)];
}
