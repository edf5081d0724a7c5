import { isFromTracker } from '../domain/decision.js';
import type { Logged } from '../domain/event.js';
import { LOST_RACE, retryRaces } from '../git/update-refs.js';
import { type Additions, appendEvents } from '../store/append.js';
import { advanceSnapshot } from '../store/cache/advance.js';
import { loadSnapshot } from '../store/cache/snapshot.js';
import { type Encoded, toLogged } from '../store/codec.js';
import { areTipsEqual, LOG_REF, type Log, type Tips } from '../store/log.js';
import { unfetchedMarkerPath } from '../store/unfetched.js';
import { writeAtomically } from '../system/files.js';
import { chooseCacheKeys } from './cache-keys.js';
import type { Catalog } from './catalog.js';
import { Draft } from './draft.js';
import { FIRST_FORMAT_3_EVENT, HELD_FORMAT_3_RULE } from './format-3.js';
import { rememberMadeEvents } from './made.js';
import { findMissingLog } from './missing-log.js';
import { rememberOwnRulings } from './own-rulings.js';
import type { Project } from './project.js';
import type { Placement } from './ruling-store.js';
import { previewSigning } from './signing.js';
import { notify } from './workspace.js';

export interface WriteOptions {
  /** Add what could not be read to the workspace's notices. True by default. */
  reportGaps?: boolean;
  /** Run the plan, but write nothing. */
  dryRun?: boolean | undefined;
  /** The plan records what merged documents say. See `Draft.fromDocuments`. */
  fromDocuments?: boolean;
  /** As in `ReadOptions`. */
  terms?: boolean;
}

/** A finished draft, with the state of the log that it was planned on. */
interface PreparedWrite extends Placement {
  /** The events that others will see, whether they go to the log or to files. */
  shared: Encoded[];
  from: Tips;
  lacksTeamLog: boolean;
}

/** Implements `Project.write`. */
export function writeDraft<T>(
  project: Project,
  plan: (draft: Draft) => T | Promise<T>,
  { reportGaps = true, dryRun, fromDocuments, terms }: WriteOptions,
): Promise<T> {
  const { log } = project;
  const planOn = async (catalog: Catalog): Promise<{ result: T; write: PreparedWrite | null }> => {
    const draft = fromDocuments
      ? Draft.fromDocuments(project, catalog)
      : new Draft(project, catalog);
    const result = await plan(draft);
    return {
      result,
      write: draft.isEmpty || dryRun ? null : await prepareWrite(draft, fromDocuments),
    };
  };
  return retryRaces(LOG_REF, async () => {
    const { result, write } = await project.read(planOn, { reportGaps, terms });
    if (!write) return result;
    if (write.lacksTeamLog && log.remote !== null) writeAtomically(unfetchedMarkerPath(log), '');
    if (!(await appendAndCache(log, write.from, write.additions))) return LOST_RACE;
    write.writeFiles?.();
    rememberMadeEvents(project, write.shared);
    if (!fromDocuments)
      rememberOwnRulings(project.repo, [...write.shared, ...write.additions.local]);
    return result;
  });
}

/** Shows the person what they are about to share or sign, and then signs and places the events. */
async function prepareWrite(draft: Draft, isMerged = false): Promise<PreparedWrite> {
  const { project, catalog } = draft;
  const { workspace } = project;
  const { startsFormat3 } = draft;
  // People agreed to a merged document when they merged it, so they are told and not asked.
  if (startsFormat3 && workspace.beforeFormat3 && !isMerged) await workspace.beforeFormat3();
  else if (startsFormat3) notify(workspace, FIRST_FORMAT_3_EVENT);
  const quotes = draft.publishedEvidence.filter(isFromTracker);
  if (quotes.length > 0) await workspace.beforeSharing?.(quotes);
  if (draft.needsSignature) await workspace.beforeSigning?.(previewSigning(draft));
  const additions = draft.finish();
  if (draft.holdsBackFormat3) notify(workspace, HELD_FORMAT_3_RULE);
  return {
    ...(await project.rulings.place(project, catalog, additions)),
    shared: additions.shared,
    from: catalog.tips(),
    lacksTeamLog: findMissingLog(project, catalog) !== null,
  };
}

/**
 * Appends the events, and folds them into the cache while git writes, so that the next reader need
 * not ask git for them. Returns false if another writer came first.
 */
async function appendAndCache(log: Log, from: Tips, additions: Additions): Promise<boolean> {
  const old = loadSnapshot(log);
  const isCurrent = old
    ? areTipsEqual(old.manifest.tips, from)
    : from.log === null && from.local === null;
  const fold = async (): Promise<ReturnType<typeof advanceSnapshot> | null> =>
    isCurrent
      ? advanceSnapshot(chooseCacheKeys, old, { events: toLoggedEvents(log, additions), gaps: {} })
      : null;
  const [appended, folded] = await Promise.allSettled([appendEvents(log, from, additions), fold()]);
  const to = appended.status === 'fulfilled' ? appended.value : null;
  // A cache that could not be advanced is only stale, and the next read refreshes it.
  const save = folded.status === 'fulfilled' ? folded.value : null;
  const snapshot = to && save ? save(log, to) : old;
  snapshot?.close();
  if (appended.status === 'rejected') throw appended.reason;
  return to !== null;
}

function toLoggedEvents({ trust }: Log, { shared, local }: Additions): Logged[] {
  return [
    ...shared.map(({ id, event }) => toLogged(id, event, trust, false)),
    ...local.map(({ id, event }) => toLogged(id, event, trust, true)),
  ];
}
