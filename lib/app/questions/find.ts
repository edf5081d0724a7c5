import type { Decision } from '../../domain/decision.js';
import { hasScope } from '../../domain/decision.js';
import { UserError } from '../../domain/errors.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import type { Catalog } from '../../project/catalog.js';
import type { FoundDecision } from '../../search/found.js';
import { type RankOptions, rank, type SearchHit } from '../../search/rank.js';

export interface SearchFilter {
  /**
   * The names of followed repositories, with `local` for this repository's own log. If absent or
   * empty, all are searched.
   */
  sources?: string[] | undefined;
  /** Keeps the decisions with this scope label, and those with no label, which apply everywhere. */
  scope?: string | undefined;
}

/**
 * Returns the catalog's best decisions for `query`, with their bodies. A decision that scores less
 * than `floor` times the best score is not read.
 */
export function find(
  catalog: Catalog,
  query: string,
  limit: number,
  scope?: string,
  floor = 0,
): FoundDecision[] {
  const hits = rank(catalog.index, query, { limit, admits: buildScopeFilter(catalog, scope) });
  const minScore = (hits[0]?.score ?? 0) * floor;
  return loadHits(
    catalog,
    hits.filter(({ score }) => score >= minScore),
  );
}

/**
 * Like `find`, but ignores search terms, since a verdict or a contradiction may rest only on a
 * record's own text.
 */
export function findInText(
  catalog: Catalog,
  query: string,
  limit: number,
  scope?: string,
): FoundDecision[] {
  const admits = buildScopeFilter(catalog, scope);
  return loadHits(catalog, rank(catalog.index, query, { limit, admits, textOnly: true }));
}

function buildScopeFilter(catalog: Catalog, scope: string | undefined): RankOptions['admits'] {
  return scope ? (slot) => appliesToScope(catalog.at(slot), scope) : undefined;
}

function loadHits(catalog: Catalog, hits: SearchHit[]): FoundDecision[] {
  return hits.flatMap(({ slot, ...hit }) => {
    const decision = catalog.at(slot);
    return decision ? { ...hit, decision } : [];
  });
}

/** `what` is the argument's name, such as "topic". */
export function requireWords(what: string, text: string): void {
  requireSize(`The ${what}`, text, LIMITS.fieldBytes);
  if (text.trim() !== '') return;
  throw new UserError('usage', `The ${what} is empty.`, {
    hint: 'Say it in a few words, such as "fetch data with SWR".',
  });
}

export function requireCount(what: string, count: number): void {
  if (Number.isInteger(count) && count > 0) return;
  throw new UserError('usage', `The ${what} must be a whole number above 0.`, {
    hint: 'Leave it out to get the default.',
  });
}

function appliesToScope(decision: Decision | null, scope: string): boolean {
  return !decision?.scope.length || hasScope(decision, scope);
}
