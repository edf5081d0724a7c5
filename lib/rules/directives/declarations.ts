// The half of FORBID_DEPENDENCY that reads manifests.

import { groupBy } from '../../system/lists.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { sourceOf } from '../engine/source.js';
import { spellsName } from '../manifests/spelling.js';
import { type ManifestReading, namesPackage, type Package, packageKey } from '../manifests.js';
import { CannotCheck } from '../unchecked.js';
import type { AppliedRule, ChangedFile } from './directive.js';

type Sought = Pick<AppliedRule, 'rule' | 'named'>;

export function forbidsPackage({ rule, named }: Sought, pkg: Package): boolean {
  const names = named?.names ?? [rule.value];
  const isNamed =
    names.some((name) => namesPackage(name, pkg, rule.exact)) ||
    (named !== undefined && names.includes(pkg.ecosystem.nickname?.(pkg.name) ?? ''));
  return isNamed && !rule.except?.some((value) => namesPackage(value, pkg));
}

/** Returns true if a forbidden package could take its name from `text`. */
export function hintsAtPackage({ rule }: Sought, text: string): boolean {
  const isExcepted = rule.except?.some((value) => spellsName(text, artifactOf(value)));
  return !isExcepted && spellsName(text, artifactOf(rule.value));
}

/** Returns the places where a manifest declares a forbidden package, each package once. */
export async function forbiddenDeclarations(
  sought: Sought,
  file: FileVersion,
): Promise<Occurrence[]> {
  const reading = await sourceOf(file)
    .manifest()
    .catch((error: unknown) => {
      const holdsName = spellsName(file.text, artifactOf(sought.rule.value));
      if (holdsName || !(error instanceof CannotCheck)) throw error;
    });
  const forbidden = reading?.direct.filter((pkg) => forbidsPackage(sought, pkg)) ?? [];
  return Array.from(groupBy(forbidden, packageKey), ([key, [{ start }]]) => ({
    ...file.lineAt(start),
    key,
    context: '',
  }));
}

/** Reports a changed manifest that may now declare the package in a way that cannot be read. */
export async function reportDoubt(applied: AppliedRule, file: ChangedFile): Promise<void> {
  const { after, earlier } = file;
  if (!after) return;
  const doubts = await doubtsIn(applied, after);
  if (doubts.size === 0) return;
  const { path } = after;
  if (!(await applied.covers(path)) || (await applied.isWaived(path))) return;
  for (const version of earlier) {
    for (const old of (await doubtsIn(applied, version)).keys()) doubts.delete(old);
  }
  const [start] = doubts.values();
  if (start === undefined) return;
  const { value } = applied.rule;
  const what = value === '*' ? 'a package' : value;
  const why = `line ${after.lineAt(start).line} may declare ${what}, in a form that cannot be read`;
  applied.skip({ path, cause: 'language', why });
}

/**
 * Returns the lines that together could declare the package, each with the offset of the
 * declaration.
 */
async function doubtsIn(sought: Sought, file: FileVersion): Promise<Map<string, number>> {
  const doubts = new Map<string, number>();
  const reading = await sourceOf(file).manifest().catch(nothingRead);
  if (!reading) return doubts;
  const { value } = sought.rule;
  // If the rule names a single package and the manifest declares it plainly, that declaration is
  // checked instead.
  if (!value.endsWith('*') && reading.direct.some((pkg) => forbidsPackage(sought, pkg)))
    return doubts;
  for (const [clues, declarations] of groupBy(reading.computed, (pkg) => pkg.clues)) {
    const hints = clues.split('\n').filter((line) => hintsAtPackage(sought, line));
    // An artifact name such as `core` could be any word. It counts only if its group is in the
    // clues too, or if the declaration's own line has the name.
    const isWhole = value.split(':').every((part) => spellsName(clues, part));
    for (const { start } of hints.length > 0 ? declarations : []) {
      const { text } = file.lineAt(start);
      if (!isWhole && !hintsAtPackage(sought, text)) continue;
      for (const line of [text, ...hints.splice(0)]) doubts.set(line.trim(), start);
    }
  }
  return doubts;
}

export function nothingRead(error: unknown): ManifestReading | undefined {
  if (error instanceof CannotCheck) return undefined;
  throw error;
}

function artifactOf(value: string): string {
  return value.slice(value.lastIndexOf(':') + 1);
}
