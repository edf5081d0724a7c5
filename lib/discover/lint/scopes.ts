// Works out where each ban applies, after later blocks of a config have overridden earlier blocks.
import { canonicalJson } from '../../domain/json.js';
import type { Level } from '../../domain/rule.js';
import { listed } from '../../prose/text.js';
import { areDisjoint, contains } from '../../rules/glob.js';
import { groupBy } from '../../system/lists.js';
import type { LintBan, LintLayer, LintReach } from './ban.js';

export interface BanScope extends Required<LintReach> {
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

interface Settled extends LintLayer {
  /** The layer's bans, by a key that is equal for bans that are the same. */
  bansByKey: Map<string, LintBan>;
}

export function scopedBans(layers: LintLayer[]): ScopedBan[] {
  const checks = new Set(layers.flatMap(({ check, bans }) => (bans?.length ? [check] : [])));
  const found = [...checks].flatMap((check) => {
    const isForCheck = (other: LintLayer): boolean =>
      !other.check || `${check} `.startsWith(`${other.check} `);
    const resolved = settled(layers.filter(isForCheck));
    return resolved.flatMap((layer, index) => {
      const later = resolved
        .slice(index + 1)
        .filter((other) => other.isAstray || meets(other.include, layer.include));
      return [...layer.bansByKey].flatMap(([key, ban]) => {
        const scope = scopeOf(layer, key, later);
        return scope ? [{ key, ban, scope }] : [];
      });
    });
  });
  return Array.from(groupBy(found, ({ key }) => key).values(), (same) => ({
    ban: same[0].ban,
    scopes: same.map(({ scope }) => scope).reduce(withScope, []),
  }));
}

/**
 * A layer that sets only a level takes its bans from the last earlier layer that covers all its
 * files.
 */
function settled(layers: LintLayer[]): Settled[] {
  return layers.map((layer, index) => {
    const source = layer.bans
      ? layer
      : layers
          .slice(0, index)
          .findLast((other) => other.bans && holds(other.include, layer.include));
    const bans = source?.bans ?? [];
    const banKey = ({ name, manner, why, rule }: LintBan): string =>
      canonicalJson([name, manner, why, rule]);
    return { ...layer, bansByKey: new Map(bans.map((ban) => [banKey(ban), ban])) };
  });
}

function scopeOf(layer: Settled, key: string, later: Settled[]): BanScope | undefined {
  const { level, include } = layer;
  if (level === 'off') return undefined;
  const lifting = later.filter(
    (other) => other.level !== level || (other.bans && !other.bansByKey.has(key)),
  );
  const lifted = lifting.flatMap((other) => other.include);
  const remaining = include.filter((glob) => !holds(lifted, [glob]));
  if (remaining.length === 0) return undefined;
  const maybeKept = lifting.flatMap((other) =>
    other.exclude.filter((glob) => !layer.exclude.includes(glob) && meets([glob], other.include)),
  );
  const isUnsure = later.some((other) => other.isAstray);
  const caveats = [
    ...(layer.caveats ?? []),
    ...(isUnsure
      ? [
          'A later block of the config may lift the ban for files that it computes. The rule covers them.',
        ]
      : []),
    ...(maybeKept.length > 0
      ? [`The linter may keep the ban in ${listed([...new Set(maybeKept)], 3)}. The rule does not.`]
      : []),
  ];
  const exclude = [...layer.exclude, ...lifted].filter((glob) => meets([glob], remaining));
  return { level, include: remaining, exclude: fewest(exclude), caveats, isUnsure };
}

/**
 * Adds `next` to `scopes`. It is merged into an existing scope if that changes nothing, so that a
 * ban needs few rules.
 */
function withScope(scopes: BanScope[], next: BanScope): BanScope[] {
  const sharesExclusions = (a: BanScope, b: BanScope): boolean =>
    a.exclude.every((glob) => !meets([glob], b.include) || holds(b.exclude, [glob]));
  for (const [index, scope] of scopes.entries()) {
    if (scope.level !== next.level || !sharesExclusions(scope, next)) continue;
    if (holds(scope.include, next.include)) return scopes;
    if (!sharesExclusions(next, scope)) continue;
    return scopes.with(index, {
      level: scope.level,
      isUnsure: scope.isUnsure || next.isUnsure,
      include: fewest([...scope.include, ...next.include]),
      exclude: fewest([...scope.exclude, ...next.exclude]),
      caveats: [...scope.caveats, ...next.caveats],
    });
  }
  return [...scopes, next];
}

function meets(some: string[], others: string[]): boolean {
  return some.some((candidate) => others.some((other) => !areDisjoint(candidate, other)));
}

function holds(outer: string[], inner: string[]): boolean {
  return inner.every((glob) => outer.some((candidate) => contains(candidate, glob)));
}

function fewest(globs: string[]): string[] {
  return globs.reduce<string[]>(
    (kept, glob) =>
      holds(kept, [glob])
        ? kept
        : [...kept.filter((candidate) => !contains(glob, candidate)), glob],
    [],
  );
}
