import { UserError } from '../../domain/errors.js';
import { listRefsWithReflogs } from '../../git/refs.js';
import { LOST_RACE, retryRaces } from '../../git/update-refs.js';
import type { Catalog } from '../../project/catalog.js';
import { Draft } from '../../project/draft.js';
import { findOwnDecision } from '../../project/find-decision.js';
import { rememberFinalRuling } from '../../project/own-rulings.js';
import { readReason } from '../../project/proposal-fields.js';
import type { Placement } from '../../project/ruling-store.js';
import { tryOrWarn, type Workspace } from '../../project/workspace.js';
import { termsBranch } from '../../store/cards/refs.js';
import { eventPath } from '../../store/codec.js';
import { fetchLog } from '../../store/fetch.js';
import { LOG_REF, type Log, NOTES_REF } from '../../store/log.js';
import { rewriteLogWithout } from '../../store/purge.js';
import { refreshNotes } from '../links/notes.js';
import { openProject } from '../open/project.js';
import { share } from './share.js';
import { keepTerms } from './terms.js';

export interface PurgeTarget {
  decision: string;
  /** Null for a single event that could not be read. */
  title: string | null;
  events: string[];
  /** The `REV:path` of the decision's text, which the reflog keeps. */
  recovery: string | null;
  local: boolean;
}

export interface Purged extends PurgeTarget {
  /** The remote that now has the rewritten log, if one does. */
  pushed: string | null;
  /** The refs whose reflogs still lead to the old text. */
  reflogs: string[];
  /** Under `rulings: merge`: the purge's own file, and the decision's files that were deleted for it. */
  files?: { written: string[]; deleted: string[]; elsewhere: string[] } | undefined;
  /** Set if the log keeps the events until the purge's file is merged. */
  waits?: true;
}

// An unreadable event may belong to no decision, but the event that purges it must name one.
const NO_DECISION = 'd-000000000000';

/**
 * Returns what `purge` would remove. It fetches first, to include teammates' events on the
 * decision.
 */
export async function previewPurge(workspace: Workspace, id: string): Promise<PurgeTarget> {
  const project = await openProject(workspace);
  const { remote } = project.log;
  if (remote !== null) await tryOrWarn(workspace, () => fetchLog(project.log, remote));
  return project.read((catalog) => findPurgeTarget(catalog, id));
}

export async function purge(workspace: Workspace, id: string, why: string): Promise<Purged> {
  const project = await openProject(workspace);
  const reason = await readReason(why);
  if (reason === undefined)
    throw new UserError('usage', 'A purge needs a reason.', { hint: 'Give it with --reason.' });
  let writeFiles: Placement['writeFiles'];
  const attempt = async (catalog: Catalog): Promise<PurgeTarget | typeof LOST_RACE> => {
    const target = findPurgeTarget(catalog, id);
    const draft = new Draft(project, catalog);
    const number = findNumberToRetire(catalog, target);
    if (!target.local)
      draft.add(target.decision, { type: 'purged', events: target.events, reason, number });
    const additions = draft.finish();
    const placement = await project.rulings.place(project, catalog, additions);
    writeFiles = placement.writeFiles;
    // With no remote there is no merge to wait for.
    const { shared } = project.log.remote === null ? additions : placement.additions;
    const done = await rewriteLogWithout(project.log, catalog.tips(), target.events, shared);
    return done ? target : LOST_RACE;
  };
  const target = await retryRaces(LOG_REF, () => project.read(attempt));
  rememberFinalRuling(project.repo, 'purged');
  const files = writeFiles && {
    written: writeFiles(),
    ...(await project.rulings.deleteFiles(target.events)),
  };
  if (files && project.log.remote !== null)
    return {
      ...target,
      recovery: null,
      pushed: null,
      reflogs: listDecisionReflogs(project.log),
      files,
      waits: true,
    };
  await refreshNotes(project);
  await keepTerms(project, target.events);
  const remote = target.local ? null : project.log.remote;
  const pushed = remote !== null && (await tryOrWarn(workspace, () => share(project, remote)));
  return {
    ...target,
    pushed: pushed ? remote : null,
    reflogs: listDecisionReflogs(project.log),
    files,
  };
}

/** A number that another decision has too is left to that decision. */
function findNumberToRetire(
  catalog: Catalog,
  { decision, title }: PurgeTarget,
): number | undefined {
  const number = title === null ? undefined : (catalog.get(decision)?.number ?? undefined);
  return number !== undefined && catalog.where('number', number).length === 1 ? number : undefined;
}

/** Tracking refs can have reflogs too, and those of a branch that carries the log always do. */
function listDecisionReflogs(log: Log): string[] {
  const carriers = [log.branch, termsBranch(log)].flatMap((branch) =>
    branch === null ? [] : [`refs/heads/${branch}`, `refs/remotes/*/${branch}`],
  );
  return listRefsWithReflogs(log.repo, ['refs/decisions*/**', NOTES_REF, ...carriers]);
}

/**
 * Refuses to purge an event that another decision holds. An event that one decision's history lacks
 * may be a sound event of another decision, which a stranger named in that history.
 */
function requireNoOtherHolder(catalog: Catalog, event: string, decision: string): void {
  const holder = catalog.findHolders([event]).find((id) => id !== decision);
  if (holder === undefined) return;
  throw new UserError(
    'bad-input',
    `Event ${event.slice(0, 12)} belongs to ${holder}, not to ${decision}.`,
    {
      hint: `Purge ${decision} itself, and propose it again.`,
    },
  );
}

function findPurgeTarget(catalog: Catalog, typed: string): PurgeTarget {
  const gaps = catalog.eventGaps();
  const tips = catalog.tips();
  const [unreadable, ...others] = Object.keys(gaps).filter(
    (id) => typed.length >= 8 && id.startsWith(typed),
  );
  if (unreadable && others.length === 0) {
    const decision = gaps[unreadable]?.decision ?? NO_DECISION;
    requireNoOtherHolder(catalog, unreadable, decision);
    return { decision, title: null, events: [unreadable], recovery: null, local: false };
  }
  const { id, title, proposal, local } = findOwnDecision(catalog, typed);
  // The event of an earlier purge stays, because otherwise what it removed could come back.
  const events = catalog.getEvents(id).filter(({ event }) => event.type !== 'purged');
  // A copy of a signed event stands for its original, which this clone may lack.
  const originals = events.flatMap(({ id, canonicalIds }) =>
    canonicalIds && !canonicalIds.includes(id) ? canonicalIds : [],
  );
  const ids = [...new Set([...events.map((logged) => logged.id), ...originals])].sort();
  const recovery = `${(local ? tips.local : tips.log)?.slice(0, 12)}:${eventPath(proposal.revision)}`;
  return { decision: id, title, events: ids, recovery, local };
}
