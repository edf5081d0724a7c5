import { writeAtomically } from '../../git/files.js';
import { LOST_RACE, retryRaces } from '../../git/update-refs.js';
import { type Additions, append } from '../../store/append.js';
import { advance } from '../../store/cache/advance.js';
import { CacheDamaged } from '../../store/cache/format.js';
import { loadSnapshot } from '../../store/cache/snapshot.js';
import { loggedOf } from '../../store/codec.js';
import { LOG_REF, type Log, sameTips, type Tips } from '../../store/log.js';
import { unfetchedMarker } from '../../store/unfetched.js';
import { Draft } from './draft.js';
import { filer } from './filing.js';
import type { Project } from './project.js';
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
    const planned = async (draft: Draft): Promise<{ result: T; additions: Additions | null }> => {
      const result = await plan(draft);
      return { result, additions: draft.isEmpty || options.dryRun ? null : draft.finish() };
    };
    const { result, additions, from, unfetched } = await withCatalog(
      project,
      async (catalog) => ({
        ...(await planned(new Draft(project, catalog))),
        from: catalog.own.manifest.tips,
        unfetched: catalog.gaps.some(({ kind }) => kind === 'missing-log'),
      }),
      options,
    );
    if (additions === null) return result;
    if (unfetched && log.remote !== null) writeAtomically(unfetchedMarker(log), '');
    const to = await append(log, from, additions);
    if (to === null) return LOST_RACE;
    warmCache(log, from, to, additions);
    return result;
  });
}

/** Saves the next reader from asking git what we have just written. */
function warmCache(log: Log, from: Tips, tips: Tips, { shared, local }: Additions): void {
  const old = loadSnapshot(log);
  const isFirstWrite = from.log === null && from.local === null;
  if (old ? !sameTips(old.manifest.tips, from) : !isFirstWrite) {
    old?.close();
    return;
  }
  const events = [
    ...shared.map(({ id, event }) => loggedOf(id, event, log.trust, false)),
    ...local.map(({ id, event }) => loggedOf(id, event, log.trust, true)),
  ];
  try {
    advance(log, filer, old, { tips, events, gaps: {} }).close();
  } catch (error) {
    if (!(error instanceof CacheDamaged)) throw error;
    old?.close();
  }
}
