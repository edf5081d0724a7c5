import {
  isOwnPackage,
  type NamedPackage,
  packageKey,
  toNamedPackage,
} from '../../discover/history/removal.js';
import { buildHistoryLead, type Departure, findDepartures } from '../../discover/history.js';
import type { LeadSearch } from '../../discover/lead.js';
import type { Tree } from '../../domain/change.js';
import { isSampleOrCopy } from '../../domain/places.js';
import { findImportedPackages } from '../../enforce/known-packages.js';
import { openDiskTree } from '../../git/changes/trees.js';
import type { Project } from '../../project/project.js';
import { diffDependencies, findManifestFormat } from '../../rules/manifests.js';
import { scanRemovals } from './scan.js';

interface DepartureSearch {
  departures: Departure[];
  isDeclared(pkg: NamedPackage): boolean;
  unseen: string[];
}

export async function searchHistory(
  project: Project,
  tree: Tree,
  until?: number,
): Promise<LeadSearch> {
  const { departures, isDeclared, unseen } = await searchDepartures(project, tree, until);
  return { leads: departures.map((departure) => buildHistoryLead(departure, isDeclared)), unseen };
}

/**
 * Lists the commits that removed a package for good without plainly saying that this was a
 * decision, newest first.
 */
export async function listDoubtfulRemovals(project: Project, until?: number): Promise<Departure[]> {
  if (project.repo.root === null) return [];
  const { departures } = await searchDepartures(project, openDiskTree(project.repo), until);
  return departures.filter(({ confidence }) => confidence === 'low');
}

async function searchDepartures(
  project: Project,
  tree: Tree,
  until?: number,
): Promise<DepartureSearch> {
  const manifests = (await tree.paths())
    .filter((path) => findManifestFormat(path) && !isSampleOrCopy(path))
    .sort((a, b) => a.split('/').length - b.split('/').length);
  const declared = new Set<string>();
  for (const path of manifests) {
    const { added } = await diffDependencies({ path, before: null, after: await tree.read(path) });
    for (const dependency of added) declared.add(packageKey(toNamedPackage(dependency)));
  }
  const isDeclared = (pkg: NamedPackage): boolean => declared.has(packageKey(pkg));
  const { removals, paths, unseen } = await scanRemovals(project, manifests, until);
  const isGone = (pkg: NamedPackage): boolean => !isDeclared(pkg) && !isOwnPackage(pkg, paths);
  const undeclared = findDepartures(removals, isGone);
  const names = undeclared.flatMap(({ packages }) => packages.map(({ name }) => name));
  project.workspace.progress('Looking for what is still imported');
  const imported = new Set(await findImportedPackages(project.repo, tree, names, isSampleOrCopy));
  const departures =
    imported.size === 0
      ? undeclared
      : findDepartures(removals, (pkg) => isGone(pkg) && !imported.has(pkg.name));
  return { departures, isDeclared, unseen };
}
