import type { Catalog } from '../../project/catalog.js';
import { countFixedSegments, governsFolder } from '../../rules/glob.js';
import { findGovernance, listPathKeys } from '../../rules/keys.js';
import { isUnder } from '../../rules/paths.js';
import { listNamedPlaces } from '../../rules/scope.js';
import { groupBy } from '../../system/lists.js';
import { type ContextMatch, mergeMatches } from './applicable.js';

/**
 * Finds the decisions in force that govern `paths`, narrowest first. The paths are relative to the
 * root, and need not exist.
 */
export async function matchPaths(catalog: Catalog, paths: string[]): Promise<ContextMatch[]> {
  const matches: ContextMatch[] = [];
  for (const path of paths) {
    for (const decision of catalog.findByGuardKeys(listPathKeys(path))) {
      const match = await findGovernance(decision, path);
      if (match) matches.push({ decision, by: match.by, matched: [match.matched] });
    }
  }
  return mergeMatches(matches.sort((a, b) => measureNarrowness(b) - measureNarrowness(a)));
}

/** A match that has no glob is wider than any that has. */
export function measureNarrowness({ by, matched: [glob = ''] }: ContextMatch): number {
  return by === 'path' || by === 'rule' ? countFixedSegments(glob) : -1;
}

/** The decisions whose scope these words name. */
export async function matchScopes(catalog: Catalog, words: string[]): Promise<ContextMatch[]> {
  const matches: ContextMatch[] = [];
  for (const word of words) {
    for (const decision of catalog.findByGuardKeys(listPathKeys(word))) {
      const match = await findGovernance({ paths: [], rules: [], scope: decision.scope }, word);
      if (match) matches.push({ decision, by: 'scope', matched: [match.matched] });
    }
  }
  return matches;
}

/**
 * Finds the decisions that govern any of `files` in a folder, and those whose globs lie inside it. A
 * folder with no file yet gets all that could govern one. Pass '' for the root.
 */
export async function matchFolder(
  catalog: Catalog,
  folder: string,
  files: string[],
): Promise<ContextMatch[]> {
  const inside = files.filter((path) => folder === '' || isUnder(path, folder));
  const matches: ContextMatch[] = [];
  const prefix = inside.length > 0 && folder !== '' ? `g:/${folder}` : 'g:';
  for (const decision of catalog.findByGuardKeys(catalog.listGuardKeys(prefix))) {
    for (const place of listNamedPlaces(decision)) {
      if (await governsFolder(place, folder))
        matches.push({ decision, by: 'path', matched: [place.glob] });
    }
  }
  // Each decision is tried only on the files that share a key with it.
  const used = new Set([...catalog.listGuardKeys('g:'), ...catalog.listGuardKeys('s:')]);
  const keyed = inside.flatMap((path) =>
    listPathKeys(path).flatMap((key) => (used.has(key) ? { key, path } : [])),
  );
  for (const [key, group] of groupBy(keyed, ({ key }) => key)) {
    for (const decision of catalog.findByGuardKeys([key])) {
      for (const { path } of group) {
        const match = await findGovernance(decision, path);
        if (!match) continue;
        matches.push({ decision, by: match.by, matched: [match.matched] });
        break;
      }
    }
  }
  return matches;
}
