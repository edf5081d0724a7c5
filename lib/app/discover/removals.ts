import { isOwnPackage, keyOf, type NamedPackage, named } from '../../discover/history/removal.js';
import { type Departure, departuresIn, historyLeads } from '../../discover/history.js';
import type { LeadSearch } from '../../discover/lead.js';
import type { Tree } from '../../domain/change.js';
import { isSampleOrCopy } from '../../domain/places.js';
import { importedAmong } from '../../enforce/known-packages.js';
import { diskTree } from '../../git/changes/trees.js';
import type { Project } from '../../project/project.js';
import { dependencyChanges, manifestAt } from '../../rules/manifests.js';
import { scanRemovals } from './scan.js';

interface Departed {
  departures: Departure[];
  isDeclared(pkg: NamedPackage): boolean;
  unseen: string[];
}

export async function searchHistory(
  project: Project,
  tree: Tree,
  until?: number,
): Promise<LeadSearch> {
  const { departures, isDeclared, unseen } = await departed(project, tree, until);
  return { leads: historyLeads(departures, isDeclared), unseen };
}

/**
 * Lists the commits that removed a package for good without plainly saying that this was a
 * decision, newest first.
 */
export async function doubtfulRemovals(project: Project, until?: number): Promise<Departure[]> {
  if (project.repo.root === null) return [];
  const { departures } = await departed(project, diskTree(project.repo), until);
  return departures.filter(({ confidence }) => confidence === 'low');
}

async function departed(project: Project, tree: Tree, until?: number): Promise<Departed> {
  const manifests = (await tree.paths())
    .filter((path) => manifestAt(path) && !isSampleOrCopy(path))
    .sort((a, b) => a.split('/').length - b.split('/').length);
  const declared = new Set<string>();
  for (const path of manifests) {
    const { added } = await dependencyChanges({ path, before: null, after: await tree.read(path) });
    for (const dependency of added) declared.add(keyOf(named(dependency)));
  }
  const isDeclared = (pkg: NamedPackage): boolean => declared.has(keyOf(pkg));
  const { removals, paths, unseen } = await scanRemovals(project, manifests, until);
  const isGone = (pkg: NamedPackage): boolean => !isDeclared(pkg) && !isOwnPackage(pkg, paths);
  const names = departuresIn(removals, isGone).flatMap(({ packages }) =>
    packages.map(({ name }) => name),
  );
  project.workspace.progress('Looking for what is still imported');
  const imported = new Set(await importedAmong(project.repo, tree, names, isSampleOrCopy));
  const departures = departuresIn(removals, (pkg) => isGone(pkg) && !imported.has(pkg.name));
  return { departures, isDeclared, unseen };
}
