import { isFromTracker } from '../../domain/decision.js';
import type { Logged } from '../../domain/event.js';
import { LOST_RACE, retryRaces } from '../../git/update-refs.js';
import { type Additions, append } from '../../store/append.js';
import { advance } from '../../store/cache/advance.js';
import { loadSnapshot } from '../../store/cache/snapshot.js';
import { type Encoded, loggedOf } from '../../store/codec.js';
import { LOG_REF, type Log, sameTips, type Tips } from '../../store/log.js';
import { unfetchedMarker } from '../../store/unfetched.js';
import { writeAtomically } from '../../system/files.js';
import { Draft } from './draft.js';
import type { Parted } from './file-rulings.js';
import { filer } from './filing.js';
import { rememberMade } from './made.js';
import { missingLogOf } from './missing-log.js';
import type { Project } from './project.js';
import { signingOf } from './signing.js';
import { type CatalogOptions, withCatalog } from './with-catalog.js';

export interface TransactOptions extends Pick<CatalogOptions, 'quiet'> {
  /** Plan, and write nothing. */
  dryRun?: boolean | undefined;
}

/**
 * Writes what `plan` adds to the draft as one commit, or nothing if it throws. If another writer
 * comes first, `plan` runs again on the newer decisions, so it must have no other effects.
 */
export function transact<T>(
  project: Project,
  plan: (draft: Draft) => T | Promise<T>,
  options: TransactOptions = {},
): Promise<T> {
  const { log } = project;
  return retryRaces(LOG_REF, async () => {
    const planned = async (
      draft: Draft,
    ): Promise<{ result: T; parted?: Parted; made?: Encoded[] }> => {
      const result = await plan(draft);
      if (draft.isEmpty || options.dryRun) return { result };
      const quotes = draft.publishedEvidence.filter(isFromTracker);
      if (quotes[0]) await project.workspace.beforeSharing?.(quotes);
      if (draft.signs) await project.workspace.beforeSigning?.(signingOf(draft));
      const additions = draft.finish();
      const made = additions.shared;
      if (!log.files) return { result, made, parted: { additions } };
      const { partRulings } = await import('./file-rulings.js');
      return { result, made, parted: partRulings(project, draft.catalog, additions) };
    };
    const {
      result,
      made = [],
      parted,
      from,
      unfetched,
    } = await withCatalog(
      project,
      async (catalog) => ({
        ...(await planned(new Draft(project, catalog))),
        from: catalog.own.manifest.tips,
        unfetched: missingLogOf(project, catalog.own) !== null,
      }),
      options,
    );
    if (!parted) return result;
    const { additions, file } = parted;
    if (unfetched && log.remote !== null) writeAtomically(unfetchedMarker(log), '');
    if (!(await appendAndCache(log, from, additions))) return LOST_RACE;
    file?.();
    rememberMade(project, made);
    return result;
  });
}

/** Folds the events while git writes them, which saves the next reader from asking git for them. */
async function appendAndCache(log: Log, from: Tips, additions: Additions): Promise<boolean> {
  const old = loadSnapshot(log);
  const isCurrent = old
    ? sameTips(old.manifest.tips, from)
    : from.log === null && from.local === null;
  const fold = async (): Promise<ReturnType<typeof advance> | null> =>
    isCurrent ? advance(filer, old, { events: loggedOfAll(log, additions), gaps: {} }) : null;
  const [appended, folded] = await Promise.allSettled([append(log, from, additions), fold()]);
  const to = appended.status === 'fulfilled' ? appended.value : null;
  // A cache that could not be advanced is only stale, and the next read mends it.
  const save = folded.status === 'fulfilled' ? folded.value : null;
  (to && save ? save(log, to) : old)?.close();
  if (appended.status === 'rejected') throw appended.reason;
  return to !== null;
}

function loggedOfAll({ trust }: Log, { shared, local }: Additions): Logged[] {
  return [
    ...shared.map(({ id, event }) => loggedOf(id, event, trust, false)),
    ...local.map(({ id, event }) => loggedOf(id, event, trust, true)),
  ];
}
