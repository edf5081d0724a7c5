// What every git hook ends with, so that the next post-commit need not start Node to find no work.
import type { Decision } from '../../domain/decision.js';
import { readRefs } from '../../git/refs.js';
import { awaitingCommit, recentIds } from '../../project/made.js';
import { isInUse, type Project } from '../../project/project.js';
import { placesOf } from '../../rules/scope.js';
import { dropIdleMark, saveIdleMark } from '../../store/idle-mark.js';
import { fetchedRefs, fetchedTips, isKept } from '../../store/kept.js';
import { LOCAL_REF, LOG_REF } from '../../store/log.js';

/** Keeps what was fetched, and marks whether the next commit has anything to be linked or tied to. */
export async function markIdleness(project: Project): Promise<void> {
  const { repo, log, workspace } = project;
  if (!isInUse(project)) return;
  if (log.remote !== null && !isKept(repo, fetchedTips(repo)))
    await (await import('./catch-up.js')).catchUp(workspace);
  const { anywhere, branches } = awaitingCommit(project);
  const refs = [LOG_REF, LOCAL_REF, ...fetchedRefs(repo), ...branches];
  const tips = readRefs(repo, refs);
  if (log.remote !== null && !isKept(repo, tips)) return dropIdleMark(repo);
  saveIdleMark(repo, { isDue: anywhere || (await mayLinkByPath(project)), refs, tips });
}

async function mayLinkByPath(project: Project): Promise<boolean> {
  const recent = recentIds(project);
  if (recent.length === 0) return false;
  // A ruling file can give a decision paths, and move no ref.
  if (project.rulings.usesFiles) return true;
  const hasPlaces = (one: Decision | null): boolean =>
    one !== null &&
    (one.paths.length > 0 || one.rules.some((rule) => placesOf(rule, one).length > 0));
  return project.read((catalog) => recent.some((id) => hasPlaces(catalog.get(id))));
}
