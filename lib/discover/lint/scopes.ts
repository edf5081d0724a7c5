// Works out where each ban applies, after later blocks of a config have overridden earlier blocks.
import { canonicalJson } from '../../domain/json.js';
import type { Level } from '../../domain/rule.js';
import { formatNameList } from '../../prose/text.js';
import { areDisjoint, containsGlob } from '../../rules/glob.js';
import { groupBy } from '../../system/lists.js';
import type { FileSet, LintBan, LintLayer } from './ban.js';

export interface BanScope extends Required<FileSet> {
  level: Level;
  /**
   * Set if a later block may lift the ban for files that are not known, or if the ban covers no
   * file.
   */
  isUnsure: boolean;
}

export interface ScopedBan {
  ban: LintBan;
  scopes: BanScope[];
}

interface ResolvedLayer extends LintLayer {
  /** The layer's bans, by a key that is equal for bans that are the same. */
  bansByKey: Map<string, LintBan>;
}

export function resolveBanScopes(layers: LintLayer[]): ScopedBan[] {
  const checks = new Set(layers.flatMap(({ check, bans }) => (bans?.length ? [check] : [])));
  const found = [...checks].flatMap((check) => {
    const isForCheck = (other: LintLayer): boolean =>
      !other.check || `${check} `.startsWith(`${other.check} `);
    const resolved = resolveLayers(layers.filter(isForCheck));
    return resolved.flatMap((layer, index) => {
      const later = resolved
        .slice(index + 1)
        .filter((other) => other.hasUnknownFiles || mayOverlap(other.include, layer.include));
      return [...layer.bansByKey].flatMap(([key, ban]) => {
        const scope = computeScope(layer, key, later);
        return scope ? [{ key, ban, scope }] : [];
      });
    });
  });
  return Array.from(groupBy(found, ({ key }) => key).values(), (same) => ({
    ban: same[0].ban,
    scopes: same.map(({ scope }) => scope).reduce(addScope, []),
  }));
}

/**
 * A layer that sets only a level takes its bans from the last earlier layer that covers all its
 * files.
 */
function resolveLayers(layers: LintLayer[]): ResolvedLayer[] {
  return layers.map((layer, index) => {
    const source = layer.bans
      ? layer
      : layers
          .slice(0, index)
          .findLast((other) => other.bans && containsAll(other.include, layer.include));
    const bans = source?.bans ?? [];
    const banKey = ({ name, manner, why, rule }: LintBan): string =>
      canonicalJson([name, manner, why, rule]);
    return { ...layer, bansByKey: new Map(bans.map((ban) => [banKey(ban), ban])) };
  });
}

function computeScope(
  layer: ResolvedLayer,
  key: string,
  later: ResolvedLayer[],
): BanScope | undefined {
  const { level, include } = layer;
  if (level === 'off') return undefined;
  const lifting = later.filter(
    (other) => other.level !== level || (other.bans && !other.bansByKey.has(key)),
  );
  const lifted = lifting.flatMap((other) => other.include);
  const remaining = include.filter((glob) => !containsAll(lifted, [glob]));
  if (remaining.length === 0) return undefined;
  const maybeKept = lifting.flatMap((other) =>
    other.exclude.filter(
      (glob) => !layer.exclude.includes(glob) && mayOverlap([glob], other.include),
    ),
  );
  const isUnsure = later.some((other) => other.hasUnknownFiles);
  const caveats = [
    ...(layer.caveats ?? []),
    ...(isUnsure
      ? [
          'A later block of the config may lift the ban for files that it computes. The rule covers them.',
        ]
      : []),
    ...(maybeKept.length > 0
      ? [
          `The linter may keep the ban in ${formatNameList([...new Set(maybeKept)], 3)}. The rule does not.`,
        ]
      : []),
  ];
  const exclude = [...layer.exclude, ...lifted].filter((glob) => mayOverlap([glob], remaining));
  return { level, include: remaining, exclude: dropRedundantGlobs(exclude), caveats, isUnsure };
}

/**
 * Adds `next` to `scopes`. It is merged into an existing scope if that changes nothing, so that a
 * ban needs few rules.
 */
function addScope(scopes: BanScope[], next: BanScope): BanScope[] {
  const sharesExclusions = (a: BanScope, b: BanScope): boolean =>
    a.exclude.every((glob) => !mayOverlap([glob], b.include) || containsAll(b.exclude, [glob]));
  for (const [index, scope] of scopes.entries()) {
    if (scope.level !== next.level || !sharesExclusions(scope, next)) continue;
    if (containsAll(scope.include, next.include)) return scopes;
    if (!sharesExclusions(next, scope)) continue;
    return scopes.with(index, {
      level: scope.level,
      isUnsure: scope.isUnsure || next.isUnsure,
      include: dropRedundantGlobs([...scope.include, ...next.include]),
      exclude: dropRedundantGlobs([...scope.exclude, ...next.exclude]),
      caveats: [...scope.caveats, ...next.caveats],
    });
  }
  return [...scopes, next];
}

function mayOverlap(some: string[], others: string[]): boolean {
  return some.some((candidate) => others.some((other) => !areDisjoint(candidate, other)));
}

function containsAll(outer: string[], inner: string[]): boolean {
  return inner.every((glob) => outer.some((candidate) => containsGlob(candidate, glob)));
}

function dropRedundantGlobs(globs: string[]): string[] {
  return globs.reduce<string[]>(
    (kept, glob) =>
      containsAll(kept, [glob])
        ? kept
        : [...kept.filter((candidate) => !containsGlob(glob, candidate)), glob],
    [],
  );
}
