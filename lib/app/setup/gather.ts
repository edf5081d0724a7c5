import fs from 'node:fs';
import path from 'node:path';
import { isUserError } from '../../domain/errors.js';
import type { Catalog } from '../../project/catalog.js';
import type { Project } from '../../project/project.js';
import { notify, tryOrWarn } from '../../project/workspace.js';
import type { ImportSummary } from '../../rulings/adrs/summary.js';
import { fetchLog } from '../../store/fetch.js';
import { readTips } from '../../store/log.js';
import { readFollowedState } from '../../store/mirror.js';
import type { Discovery } from '../discover/discover.js';
import { importRecords } from '../import/import.js';
import { findRecordPlaces } from '../import/places.js';
import { refreshNotes } from '../links/notes.js';
import { openProject } from '../open/project.js';
import { fetchAllFollowed } from '../share/fetch-followed.js';
import { warnIfUnshared } from '../share/no-remote.js';

export interface Gathered {
  /** The remote that a newer log came from. */
  fetched: string | null;
  /** Where the ADRs are, from the repository root. */
  adr: string[];
  imported: ImportSummary | null;
}

/** Fetches the team's log, and only then imports, so that nothing is recorded twice. */
export async function gatherDecisions(project: Project, dryRun: boolean): Promise<Gathered> {
  const { log, configured } = project;
  const before = readTips(log).tracking;
  const isCurrent = dryRun || (await tryFetch(project));
  const fetched = readTips(log).tracking === before ? null : log.remote;
  const adr = findAdrPlaces(project);
  // The default branch may have the settings even where this branch does not.
  const first = !configured && log.trust.logId === '';
  const shouldImport = adr.length > 0 && (first || isCurrent);
  return {
    fetched,
    adr,
    imported: shouldImport ? await tryImport(project, adr, { first, dryRun }) : null,
  };
}

// This leaves the rest of ten seconds for judging and recording what was read.
const HISTORY_MS = 6000;

/**
 * Skips discovery in a teammate's clone whose log already has decisions, so that nobody goes
 * through them twice.
 */
export async function runFirstDiscovery(
  { workspace, repo }: Project,
  isNew: boolean,
  dryRun: boolean,
): Promise<Discovery | null> {
  const isEmpty = (catalog: Catalog): boolean =>
    catalog.gaps.length === 0 && catalog.count('decisions') + catalog.count('waiting') === 0;
  if (repo.root === null) return null;
  if (!isNew && !(await (await openProject(workspace)).read(isEmpty))) return null;
  let discovery: Discovery | null = null;
  await tryOrWarn(workspace, async () => {
    const { discover } = await import('../discover/discover.js');
    discovery = await discover(workspace, { dryRun, withinMs: HISTORY_MS });
  });
  return discovery;
}

async function tryFetch(project: Project): Promise<boolean> {
  const { workspace, log } = project;
  await fetchAllFollowed(
    project,
    project.settings.follow.filter((followed) => !readFollowedState(project.repo, followed)),
  );
  warnIfUnshared(project);
  if (log.remote === null) return true;
  workspace.progress(`Fetching decisions from ${log.remote}`);
  const { remote } = log;
  return tryOrWarn(workspace, async () => {
    await fetchLog(log, remote);
    await refreshNotes(project);
  });
}

function findAdrPlaces(project: Project): string[] {
  const { root } = project.repo;
  if (root === null) return [];
  return findRecordPlaces(project).filter((place) => fs.existsSync(path.resolve(root, place)));
}

async function tryImport(
  { workspace, repo }: Project,
  places: string[],
  options: { first: boolean; dryRun: boolean },
): Promise<ImportSummary | null> {
  const paths = places.map((place) => path.resolve(repo.cwd, place));
  try {
    return await importRecords(workspace, { paths, ...options });
  } catch (error) {
    // Only the first import trusts the status that the files state, so it has to be complete.
    // Later, a fault in someone's ADR is no reason to leave a new clone without its hooks.
    if (options.first || !isUserError(error)) throw error;
    notify(workspace, error);
    return null;
  }
}
