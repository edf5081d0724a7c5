// The half of FORBID_DEPENDENCY that reads manifests.

import { groupBy } from '../../system/lists.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import { containsPackageName } from '../manifests/spelling.js';
import type { Overlap } from '../manifests/version-range.js';
import {
  type Dependency,
  type ManifestReading,
  matchesPackage,
  type Package,
  packageKey,
} from '../manifests.js';
import { CannotCheck } from '../unchecked.js';
import type { AppliedRule, ChangedFile } from './directive.js';

type PackageRule = Pick<AppliedRule, 'rule' | 'named'>;

function isNamedPackage({ rule, named }: PackageRule, pkg: Package): boolean {
  const names = named?.names ?? [rule.value];
  const isNamed =
    names.some((name) => matchesPackage(name, pkg, rule.exact)) ||
    (named !== undefined && names.includes(pkg.ecosystem.nickname?.(pkg.name) ?? ''));
  return isNamed && !rule.except?.some((value) => matchesPackage(value, pkg));
}

/**
 * Returns the packages that the rule forbids. With `unknown`, returns those that it names, and whose
 * version may or may not be among its `versions`.
 */
export async function selectForbidden<P extends Package>(
  sought: PackageRule,
  packages: P[],
  overlap: Overlap = 'inside',
): Promise<P[]> {
  const { versions } = sought.rule;
  const named = packages.filter((pkg) => isNamedPackage(sought, pkg));
  if (versions === undefined || named.length === 0) return overlap === 'inside' ? named : [];
  const { compareWithRange } = await import('../manifests/version-range.js');
  return named.filter((pkg) => compareWithRange(pkg, versions) === overlap);
}

/** A pin adds no package, but it does choose a version. */
function listDeclared({ rule }: PackageRule, reading?: ManifestReading): Dependency[] {
  const { direct = [], indirect = [], pinned = [] } = reading ?? {};
  return rule.versions === undefined ? direct : [...direct, ...indirect, ...pinned];
}

/** Returns true if a forbidden package could take its name from `text`. */
export function mayNameForbiddenPackage({ rule }: PackageRule, text: string): boolean {
  const isExcepted = rule.except?.some((value) =>
    containsPackageName(text, getArtifactName(value)),
  );
  return !isExcepted && containsPackageName(text, getArtifactName(rule.value));
}

/** Returns the places where a manifest declares a forbidden package, each package once. */
export async function findForbiddenDeclarations(
  sought: PackageRule,
  file: FileVersion,
): Promise<Occurrence[]> {
  const reading = await getSource(file)
    .manifest()
    .catch((error: unknown) => {
      const holdsName = containsPackageName(file.text, getArtifactName(sought.rule.value));
      if (holdsName) throw error;
      return ignoreUnreadManifest(error);
    });
  const forbidden = await selectForbidden(sought, listDeclared(sought, reading));
  return Array.from(groupBy(forbidden, packageKey), ([key, [{ start }]]) => ({
    ...file.findLine(start),
    key,
    context: '',
  }));
}

/** Reports a changed manifest that may now break the rule in a way that cannot be told. */
export async function reportUnreadDeclaration(
  applied: AppliedRule,
  file: ChangedFile,
): Promise<void> {
  const { after, earlier } = file;
  if (!after) return;
  const doubts = await findDoubtfulLines(applied, after);
  if (doubts.size === 0) return;
  const { path } = after;
  if (!(await applied.covers(path)) || (await applied.isWaived(path))) return;
  for (const version of earlier) {
    for (const old of (await findDoubtfulLines(applied, version)).keys()) doubts.delete(old);
  }
  const [start] = doubts.values();
  if (start === undefined) return;
  const { value, versions } = applied.rule;
  const what = value === '*' ? 'a package' : value;
  const doubt = versions
    ? `does not show whether ${what} is at a version ${versions}`
    : `may declare ${what}, in a form that cannot be read`;
  const why = `line ${after.findLine(start).line} ${doubt}`;
  applied.skip({ path, cause: 'language', why });
}

/**
 * Returns the lines that together could declare the package, each with the offset of the
 * declaration.
 */
async function findDoubtfulLines(
  sought: PackageRule,
  file: FileVersion,
): Promise<Map<string, number>> {
  const doubts = new Map<string, number>();
  const reading = await getSource(file).manifest().catch(ignoreUnreadManifest);
  if (!reading) return doubts;
  for (const pkg of await selectForbidden(sought, listDeclared(sought, reading), 'unknown'))
    doubts.set(`${packageKey(pkg)} ${pkg.version}`, pkg.start);
  const { value } = sought.rule;
  // If the rule names a single package and the manifest declares it plainly, that declaration is
  // checked instead.
  if (!value.endsWith('*') && reading.direct.some((pkg) => isNamedPackage(sought, pkg)))
    return doubts;
  for (const [clues, declarations] of groupBy(reading.computed, (pkg) => pkg.clues)) {
    const hints = clues.split('\n').filter((line) => mayNameForbiddenPackage(sought, line));
    // An artifact name such as `core` could be any word. It counts only if its group is in the
    // clues too, or if the declaration's own line has the name.
    const isWhole = value.split(':').every((part) => containsPackageName(clues, part));
    for (const { start } of hints.length > 0 ? declarations : []) {
      const { text } = file.findLine(start);
      if (!isWhole && !mayNameForbiddenPackage(sought, text)) continue;
      for (const line of [text, ...hints.splice(0)]) doubts.set(line.trim(), start);
    }
  }
  return doubts;
}

export function ignoreUnreadManifest(error: unknown): ManifestReading | undefined {
  if (error instanceof CannotCheck) return undefined;
  throw error;
}

function getArtifactName(value: string): string {
  return value.slice(value.lastIndexOf(':') + 1);
}
