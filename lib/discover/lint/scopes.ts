// Where each ban holds, once later blocks of a config have had their say.
import { canonicalJson } from '../../domain/json.js';
import type { Level } from '../../domain/rule.js';
import { listed } from '../../prose/text.js';
import { areDisjoint, contains } from '../../rules/glob.js';
import { groupBy } from '../../system/lists.js';
import type { LintBan, LintLayer, LintReach } from './ban.js';

export interface BanScope extends Required<LintReach> {
  level: Level;
  /** Set where a later block may lift the ban for files that are not known, or no file has it. */
  isUnsure: boolean;
}

export interface ScopedBan {
  ban: LintBan;
  scopes: BanScope[];
}

interface Settled extends LintLayer {
  /** By what makes two bans the same. */
  held: Map<string, LintBan>;
}

export function scopedBans(layers: LintLayer[]): ScopedBan[] {
  const checks = new Set(layers.flatMap(({ check, bans }) => (bans?.length ? [check] : [])));
  const found = [...checks].flatMap((check) => {
    const isOwn = (one: LintLayer): boolean =>
      !one.check || `${check} `.startsWith(`${one.check} `);
    const own = settled(layers.filter(isOwn));
    return own.flatMap((layer, index) => {
      const later = own
        .slice(index + 1)
        .filter((one) => one.isAstray || meets(one.include, layer.include));
      return [...layer.held].flatMap(([key, ban]) => {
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

/** A layer that sets only a level takes its bans from the last one that reaches all its files. */
function settled(layers: LintLayer[]): Settled[] {
  return layers.map((layer, index) => {
    const { bans = [] } = layer.bans
      ? layer
      : (layers.slice(0, index).findLast((one) => one.bans && holds(one.include, layer.include)) ??
        {});
    const keyOf = ({ name, manner, why, rule }: LintBan): string =>
      canonicalJson([name, manner, why, rule]);
    return { ...layer, held: new Map(bans.map((ban) => [keyOf(ban), ban])) };
  });
}

function scopeOf(layer: Settled, key: string, later: Settled[]): BanScope | undefined {
  const { level, include } = layer;
  if (level === 'off') return undefined;
  const lifting = later.filter((one) => one.level !== level || (one.bans && !one.held.has(key)));
  const lifted = lifting.flatMap((one) => one.include);
  const left = include.filter((glob) => !holds(lifted, [glob]));
  if (left.length === 0) return undefined;
  const spared = lifting.flatMap((one) =>
    one.exclude.filter((glob) => !layer.exclude.includes(glob) && meets([glob], one.include)),
  );
  const isUnsure = later.some((one) => one.isAstray);
  const caveats = [
    ...(layer.caveats ?? []),
    ...(isUnsure
      ? [
          'A later block of the config may lift the ban for files that it computes. The rule covers them.',
        ]
      : []),
    ...(spared.length > 0
      ? [`The linter may keep the ban in ${listed([...new Set(spared)], 3)}. The rule does not.`]
      : []),
  ];
  const exclude = [...layer.exclude, ...lifted].filter((glob) => meets([glob], left));
  return { level, include: left, exclude: fewest(exclude), caveats, isUnsure };
}

/** Joins `next` to a scope of `scopes` where that changes nothing, so that a ban needs few rules. */
function withScope(scopes: BanScope[], next: BanScope): BanScope[] {
  const spares = (a: BanScope, b: BanScope): boolean =>
    a.exclude.every((glob) => !meets([glob], b.include) || holds(b.exclude, [glob]));
  for (const [index, one] of scopes.entries()) {
    if (one.level !== next.level || !spares(one, next)) continue;
    if (holds(one.include, next.include)) return scopes;
    if (!spares(next, one)) continue;
    return scopes.with(index, {
      level: one.level,
      isUnsure: one.isUnsure || next.isUnsure,
      include: fewest([...one.include, ...next.include]),
      exclude: fewest([...one.exclude, ...next.exclude]),
      caveats: [...one.caveats, ...next.caveats],
    });
  }
  return [...scopes, next];
}

function meets(some: string[], others: string[]): boolean {
  return some.some((one) => others.some((other) => !areDisjoint(one, other)));
}

function holds(outer: string[], inner: string[]): boolean {
  return inner.every((glob) => outer.some((one) => contains(one, glob)));
}

function fewest(globs: string[]): string[] {
  return globs.reduce<string[]>(
    (kept, glob) =>
      holds(kept, [glob]) ? kept : [...kept.filter((one) => !contains(glob, one)), glob],
    [],
  );
}
