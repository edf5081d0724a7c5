// Finds the packages that a commit removed from the manifests, which can be proved from its
// changes.
import { posix } from 'node:path';
import type { FileChange } from '../../domain/change.js';
import { type Dependency, diffDependencies, normalizePackageName } from '../../rules/manifests.js';

export interface NamedPackage {
  ecosystem: string;
  /** The name as the manifest spells it. */
  name: string;
  /** An identifier that is the same for every spelling and major version of the package. */
  identity: string;
}

export interface RemovedPackage extends NamedPackage {
  /** The manifest, and the line that declared it before the commit. */
  path: string;
  line: number;
}

/** One commit that removed packages. This is plain data, so that it can be stored between runs. */
export interface Removal {
  commit: string;
  date: string;
  message: string;
  /**
   * The message of the merge that brought the commit in, if the commit's own message has no body.
   */
  merge?: string;
  removed: RemovedPackage[];
  added: NamedPackage[];
  /** True if the commit also changed something other than manifests and lock files. */
  editsCode: boolean;
}

// The version of a pinned file or commit is a digest.
const VERSION = /\b[0-9a-f]{40,}\b|(?<![~^<>=])[~^<>=]*(?<![\w/.-])v?\d[\w.*+!-]*/g;
const LOCAL_DEPENDENCY = /["'](?:workspace|link|file|portal):|\bpath ?[=:]/;

/** Returns false for the great majority of edits, which only change versions or add lines. */
export function mayRemovePackage({
  removed,
  added,
}: {
  removed: string[];
  added: string[];
}): boolean {
  const stripVersion = (line: string): string => line.replace(VERSION, '').replace(/[\s,]/g, '');
  const kept = new Set(added.map(stripVersion));
  return removed.some((line) => /[a-z]/i.test(stripVersion(line)) && !kept.has(stripVersion(line)));
}

/**
 * A package that moved between manifests counts as neither removed nor added. The project's own
 * packages do not count as removed.
 */
export async function findChangedPackages(
  changes: FileChange[],
): Promise<Pick<Removal, 'removed' | 'added'>> {
  const removed = new Map<string, RemovedPackage>();
  const added = new Map<string, NamedPackage>();
  const own = new Set<string>();
  for (const change of changes) {
    const found = await diffDependencies(change);
    for (const dependency of found.added)
      added.set(packageKey(toNamedPackage(dependency)), toNamedPackage(dependency));
    for (const dependency of found.removed) {
      const lines = (change.before ?? '').slice(0, dependency.start).split('\n').length;
      const key = packageKey(toNamedPackage(dependency));
      if (LOCAL_DEPENDENCY.test(change.before?.split('\n')[lines - 1] ?? '')) own.add(key);
      if (!removed.has(key))
        removed.set(key, { ...toNamedPackage(dependency), path: change.path, line: lines });
    }
  }
  const moved = [...removed.keys()].filter((key) => added.has(key));
  for (const key of [...moved, ...own]) removed.delete(key);
  for (const key of moved) added.delete(key);
  return { removed: [...removed.values()], added: [...added.values()] };
}

export function toNamedPackage(dependency: Dependency): NamedPackage {
  return {
    ecosystem: dependency.ecosystem.name,
    name: dependency.name,
    identity: normalizePackageName(dependency),
  };
}

export function packageKey({ ecosystem, identity }: NamedPackage): string {
  return `${ecosystem} ${identity}`;
}

/**
 * True if a folder with a manifest has the package's name, so that the package is most likely that
 * folder.
 */
export function isOwnPackage(pkg: NamedPackage, manifests: string[]): boolean {
  const shortName = getShortName(pkg);
  return manifests.some(
    (path) => posix.basename(posix.dirname(path)).replaceAll('_', '-') === shortName,
  );
}

/** Returns the package's name without its host, owner, group or scope. */
export function getShortName({ identity }: NamedPackage): string {
  return identity.replace(/.*[/:]/, '').replaceAll('_', '-');
}
