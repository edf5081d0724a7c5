import { askDefaultBranch } from '../../git/default-branch.js';
import type { Head } from '../../git/refs.js';
import { LOST_RACE } from '../../git/update-refs.js';
import type { Catalog } from '../../project/catalog.js';
import { findMissingLog, missingLogHint } from '../../project/missing-log.js';
import type { Project } from '../../project/project.js';
import { notify, tryOrWarn } from '../../project/workspace.js';
import { listGainedEventIds } from '../../store/event-files.js';
import { recordKeptTipsIfOwn } from '../../store/kept.js';
import type { Log } from '../../store/log.js';
import { mergeLog } from '../../store/merge.js';
import { pushLog } from '../../store/push.js';
import { refreshNotes } from '../links/notes.js';
import { openProject } from '../open/project.js';
import { writeBranchCards } from './branch-cards.js';
import { setNewsBaseline } from './news.js';
import { resolveNumberClashes } from './renumber.js';
import type { Shared } from './share.js';
import { shareTerms } from './terms.js';

export interface Round {
  remote: string;
  /** The branches that are pushed along with the log. */
  pushed: Head[];
  /** `tip` is the remote's log as just fetched, and `before` is our own log before that fetch. */
  tip: string | null;
  before: string | null;
}

/** Merges what was fetched, and sends what the remote lacks. `shared` adds up across rounds. */
export async function exchange(
  project: Project,
  { remote, pushed, tip, before }: Round,
  shared: Shared,
): Promise<Shared | typeof LOST_RACE> {
  const { workspace, log } = project;
  // The merged log goes to everyone, so it must not depend on a stale list of reviewers or purges.
  const confirmTrust = async (): Promise<Log> => {
    const defaultBranch = await askDefaultBranch(log.repo, log.remote ?? remote);
    const project = await openProject(workspace, { defaultBranch });
    const { trust, rulings } = project.asMerged().log;
    return Object.assign(log, { trust, rulings });
  };
  setNewsBaseline(project);
  if (tip === null && (await warnIfTeamLogMissing(project, remote))) return shared;
  const fetched = listGainedEventIds(log, before, tip);
  await mergeLog(log, tip, { confirmTrust, thorough: workspace.via !== 'hook' });
  await project.rulings.afterPull(project);
  shared.renumbered.push(...(await resolveNumberClashes(project)));
  await refreshNotes(project);
  const erased = await project.read((catalog) => ({
    purged: catalog.purged(),
    purges: catalog.purges(),
  }));
  shared.received += fetched.filter((id) => !erased.purged.includes(id)).length;
  workspace.progress(`Pushing decisions to ${remote}`);
  const sent = await pushLog(log, remote, tip, erased);
  if (sent === LOST_RACE) return LOST_RACE;
  if (sent.notesRefusal) {
    const message = `${remote} has the decisions, but did not take their notes: ${sent.notesRefusal}`;
    notify(workspace, {
      message,
      hint: 'Nothing is lost: each clone rebuilds them from the log.',
    });
  }
  await tryOrWarn(workspace, () => writeBranchCards(project, pushed));
  const terms_sent = await shareTerms(project, remote);
  recordKeptTipsIfOwn(log);
  return { ...shared, sent: sent.events, notes_sent: sent.notes, terms_sent };
}

/**
 * Warns and returns true if the team's log is missing, so that nothing is sent. A release that does
 * not know about ties would mistake a log that a fork started for the team's log.
 */
async function warnIfTeamLogMissing(project: Project, remote: string): Promise<boolean> {
  const lacksLog = (catalog: Catalog): boolean => findMissingLog(project, catalog) !== null;
  if (!(await project.read(lacksLog))) return false;
  notify(project.workspace, {
    message: project.rulings.usesFiles
      ? `${remote} does not have the team's log, so no proposals were sent to it. Rulings still reach it as files in your commits.`
      : `${remote} does not have the team's decisions, so none were sent to it.`,
    hint: missingLogHint(project),
  });
  return true;
}
