// Every git hook ends by saving whether the next post-commit hook has work, so that an idle hook
// need not start Node.
import type { Decision } from '../../domain/decision.js';
import { readRefs } from '../../git/refs.js';
import { findAwaitedCommits, readRecentIds } from '../../project/made.js';
import { isInUse, type Project } from '../../project/project.js';
import { listRulePlaces } from '../../rules/scope.js';
import { dropIdleMark, saveIdleMark } from '../../store/idle-mark.js';
import { areFetchedTipsKept, listFetchedRefs, readFetchedTips } from '../../store/kept.js';
import { LOCAL_REF, LOG_REF } from '../../store/log.js';

/**
 * Merges what was fetched, and saves whether the next commit may have a decision to be linked to,
 * or an event that waits for it.
 */
export async function updateIdleMark(project: Project): Promise<void> {
  const { repo, log, workspace } = project;
  if (!isInUse(project)) return;
  if (log.remote !== null && !areFetchedTipsKept(repo, readFetchedTips(repo))) {
    const { catchUp } = await import('./catch-up.js');
    await catchUp(workspace);
  }
  const { anywhere, branches } = findAwaitedCommits(project);
  const refs = [LOG_REF, LOCAL_REF, ...listFetchedRefs(repo), ...branches];
  const tips = readRefs(repo, refs);
  if (log.remote !== null && !areFetchedTipsKept(repo, tips)) return dropIdleMark(repo);
  saveIdleMark(repo, { isDue: anywhere || (await mayLinkByPath(project)), refs, tips });
}

async function mayLinkByPath(project: Project): Promise<boolean> {
  const recent = readRecentIds(project);
  if (recent.length === 0) return false;
  // A ruling file can give a decision paths without moving any ref.
  if (project.rulings.usesFiles) return true;
  const hasPlaces = (decision: Decision | null): boolean =>
    decision !== null &&
    (decision.paths.length > 0 ||
      decision.rules.some((rule) => listRulePlaces(rule, decision).length > 0));
  return project.read((catalog) => recent.some((id) => hasPlaces(catalog.get(id))));
}
