import { type Decision, isInForce, rejectsItsSubject } from '../../../domain/decision.js';
import { compareText } from '../../../domain/order.js';
import type { Catalog } from '../../../project/catalog.js';
import type { Project } from '../../../project/project.js';
import { distinctBy } from '../../../system/lists.js';
import { mergeMatches } from '../applicable.js';
import { matchPaths } from '../by-place.js';
import { matchTask } from '../by-task.js';
import type { Work } from './work.js';

const MAX_DECISIONS = 10;
const MAX_REJECTED = 3;
const MAX_PATHS = 200;
/** How many of the latest records are read to fill the list, however long the log is. */
const LATEST = { followed: true, last: 200 };

/**
 * Lists the decisions about the current work, then those that apply everywhere. If there is no
 * current work, the scope is the whole repository. Rejected ADRs come last.
 */
export async function listDecisionsInScope(
  project: Project,
  catalog: Catalog,
  { paths, requests }: Work,
): Promise<Decision[]> {
  const byTask = await matchTask(project, catalog, requests.join('\n'));
  const byPath = await matchPaths(catalog, paths.slice(0, MAX_PATHS));
  const matched = mergeMatches([...byPath, ...byTask]).map(({ decision }) => decision);
  const latest = [
    ...catalog.where('flag', 'unconfined', LATEST).sort(byNewest),
    ...catalog
      .where('status', 'accepted', LATEST)
      .filter((decision) => matched.length === 0 || isGeneral(decision))
      .sort(byNewest),
    ...catalog.where('status', 'rejected', LATEST).sort(byNewest),
  ];
  const distinct = distinctBy([...matched, ...latest], ({ id }) => id);
  return [
    ...distinct.filter(isInForce).slice(0, MAX_DECISIONS),
    ...distinct.filter(rejectsItsSubject).slice(0, MAX_REJECTED),
  ];
}

function isGeneral({ paths, scope, rules }: Decision): boolean {
  return paths.length + scope.length + rules.length === 0;
}

function byNewest(a: Decision, b: Decision): number {
  return (
    Number(a.advisory ?? false) - Number(b.advisory ?? false) ||
    (b.number ?? 0) - (a.number ?? 0) ||
    compareText(b.date ?? '', a.date ?? '') ||
    compareText(a.id, b.id)
  );
}
