import type { Gap } from '../domain/gap.js';
import { SETTINGS_FILE } from '../domain/settings.js';
import { listRemoteNames } from '../git/checkout.js';
import { tieDecisionId } from '../store/tie.js';
import { lacksTeamLog } from '../store/unfetched.js';
import { quoteForShell } from '../system/shell.js';
import type { Catalog } from './catalog.js';
import type { Project } from './project.js';

/**
 * Returns a gap if the clone lacks the log that the settings name. Returns null if the clone has
 * that log, or the settings name none.
 */
export function findMissingLog(project: Project, catalog: Catalog): Gap | null {
  const { configured, settings, log } = project;
  const tips = catalog.tips();
  const tie = tieDecisionId(settings.log ?? log.trust.logId);
  const hasLog = tie ? catalog.hasEvents(tie) : !configured || !lacksTeamLog(log, tips);
  if (hasLog) return null;
  const message =
    tips.tracking === null
      ? `This repository has a ${SETTINGS_FILE}, but this clone has not fetched the team's decisions.`
      : `The decision log on ${log.remote} is not the one that ${SETTINGS_FILE} names, or it was emptied.`;
  const first = tips.tracking === null ? 'Run `git decide init`, or `git decide sync`. ' : '';
  return {
    kind: 'missing-log',
    message,
    hint: first + missingLogHint(project),
    decision: null,
    matters: true,
  };
}

/** Returns advice for when the remote turns out not to have the team's log. */
export function missingLogHint({ repo, log }: Project): string {
  const others = listRemoteNames(repo).filter((name) => name !== log.remote);
  const original = others.includes('upstream') ? 'upstream' : others[0];
  const added = original ? '' : 'git remote add upstream URL && ';
  const fork = `${added}git config decide.remote ${quoteForShell(original ?? 'upstream')} && git decide init`;
  return `If this is a fork, run \`${fork}\`. If it is a new project made from a copy, run \`git decide init --start-log\`.`;
}
