import type { FileChange } from '../../domain/change.js';
import { withoutMajor } from '../imports/go.js';
import { isWithin } from '../imports/match.js';
import { CannotCheck } from '../unchecked.js';
import { normalName } from './import-names.js';
import { gradleDependencies, pomDependencies } from './jvm.js';
import * as lineBased from './line-based.js';
import { type Declared, type Dependency, type Format, manifestAt } from './manifest.js';
import * as structured from './structured.js';

const READERS: Record<Format, (text: string) => Declared[] | Promise<Declared[]>> = {
  'package.json': structured.npmDependencies,
  requirements: lineBased.requirementsDependencies,
  pyproject: structured.pyprojectDependencies,
  pipfile: structured.pipfileDependencies,
  'setup.cfg': lineBased.setupCfgDependencies,
  'setup.py': lineBased.setupPyDependencies,
  'go.mod': lineBased.goModDependencies,
  cargo: structured.cargoDependencies,
  pom: pomDependencies,
  gradle: gradleDependencies,
  catalog: structured.catalogDependencies,
  gemfile: lineBased.gemDependencies,
};

/** What a manifest depends on, each package once. Any other file depends on nothing. */
export async function dependenciesOf(path: string, text: string): Promise<Dependency[]> {
  const manifest = manifestAt(path);
  if (!manifest || text.trim() === '') return [];
  const { format, ecosystem } = manifest;
  const byIdentity = new Map<string, Dependency>();
  for (const { name, start } of await declaredIn(format, text)) {
    const dependency = { ecosystem, name, start: start ?? offsetOf(name, text) };
    if (!byIdentity.has(identityOf(dependency))) byIdentity.set(identityOf(dependency), dependency);
  }
  return [...byIdentity.values()];
}

/** The packages that a change to a manifest adds and removes. A new version is neither. */
export async function dependencyChanges(
  change: Pick<FileChange, 'path' | 'before' | 'after'>,
): Promise<{ added: Dependency[]; removed: Dependency[] }> {
  try {
    const before = await dependenciesOf(change.path, change.before ?? '');
    const after = await dependenciesOf(change.path, change.after ?? '');
    return { added: without(after, before), removed: without(before, after) };
  } catch (error) {
    if (error instanceof CannotCheck) return { added: [], removed: [] };
    throw error;
  }
}

/** The same for every spelling that the ecosystem takes for one package. */
export function identityOf({ ecosystem, name }: Omit<Dependency, 'start'>): string {
  if (ecosystem === 'pypi' || ecosystem === 'cargo') return normalName(name);
  return (ecosystem === 'go' ? withoutMajor(name) : name).toLowerCase();
}

/** True if `value`, as FORBID_DEPENDENCY gives it, names the package. */
export function namesPackage(value: string, dependency: Dependency): boolean {
  const { ecosystem, name } = dependency;
  const spellings = [identityOf(dependency)];
  if (ecosystem === 'go') spellings.push(name.toLowerCase());
  if (ecosystem === 'maven') spellings.push(...name.toLowerCase().split(':'));
  const wanted = ecosystem === 'go' ? value.toLowerCase() : identityOf({ ecosystem, name: value });
  return spellings.some((spelling) => isWithin(spelling, wanted));
}

async function declaredIn(format: Format, text: string): Promise<Declared[]> {
  try {
    return await READERS[format](text);
  } catch {
    throw new CannotCheck('syntax', 'it is not a valid manifest, so its dependencies are unknown');
  }
}

/** TOML parsers keep no positions. A declaration has the name as a key or at a string's start. */
function offsetOf(name: string, text: string): number {
  const artifact = name.slice(name.indexOf(':') + 1);
  for (let at = text.indexOf(artifact); at >= 0; at = text.indexOf(artifact, at + 1)) {
    const lead = text.slice(Math.max(at - 200, 0), at).replace(/^.*\n/s, '');
    const isWhole = !/[\w-]/.test(text.charAt(at + artifact.length));
    const isAside = /#|^\s*(?:description|keywords|name) ?=/.test(lead);
    if (isWhole && !isAside && /(?:^\s*|["'.:])$/.test(lead)) return at;
  }
  return 0;
}

function without(all: Dependency[], others: Dependency[]): Dependency[] {
  const known = new Set(others.map(identityOf));
  return all.filter((dependency) => !known.has(identityOf(dependency)));
}
