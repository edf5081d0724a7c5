// Any clone that sees a merged ruling copies it to the log. Earlier releases read only the log, and
// so does this one if `rulings: merge` is turned off.
import { listEventsDueToLog } from '../domain/file-layer.js';
import { LOST_RACE, retryRaces } from '../git/update-refs.js';
import type { Catalog } from '../project/catalog.js';
import { findMissingLog } from '../project/missing-log.js';
import type { Project } from '../project/project.js';
import { appendEvents } from '../store/append.js';
import { type Encoded, encodeEvent } from '../store/codec.js';
import { LOG_REF } from '../store/log.js';
import { mergeLog } from '../store/merge.js';

export async function copyMergedRulingsToLog(opened: Project): Promise<void> {
  const project = opened.asMerged();
  const { log } = project;
  const attempt = async (catalog: Catalog): Promise<undefined | typeof LOST_RACE> => {
    // A fork's owner controls its default branch, so what is merged there must not reach the team's
    // log.
    const shared = findMissingLog(project, catalog) ? [] : listEventsToCopy(catalog);
    if (shared.length === 0) return undefined;
    return (await appendEvents(log, catalog.tips(), { shared, local: [] })) ? undefined : LOST_RACE;
  };
  await retryRaces(LOG_REF, () => project.read(attempt, { terms: false }));
  if ((await log.rulings.listCountingPurges())?.length) await mergeLog(log, null);
}

export function listEventsToCopy(catalog: Catalog): Encoded[] {
  return catalog
    .listHistoriesMissingFromLog()
    .flatMap(listEventsDueToLog)
    .flatMap(({ id, event }) => {
      const encoded = event.type === 'unreadable' ? null : encodeEvent(event);
      return encoded?.id === id && !catalog.purged().includes(id) ? [encoded] : [];
    });
}
