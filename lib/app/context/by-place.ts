import type { Catalog } from '../../project/catalog.js';
import { getGlobAnchor } from '../../rules/glob.js';
import { findGovernance, listPathKeys } from '../../rules/keys.js';
import { listRulePlaces } from '../../rules/scope.js';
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
  const depth = ({ matched: [glob = ''] }: ContextMatch): number =>
    getGlobAnchor(glob).split('/').length;
  return mergeMatches(matches.sort((a, b) => depth(b) - depth(a)));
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

/** Finds the decisions that govern some part of a folder. Pass '' for the root. */
export function matchFolder(catalog: Catalog, folder: string): ContextMatch[] {
  const anchor = folder === '' ? '' : `/${folder}`;
  const isInside = (place: string): boolean =>
    anchor === '' || `${place}/`.startsWith(`${anchor}/`);
  const keys = catalog.listGuardKeys(`g:${anchor}`);
  return catalog.findByGuardKeys(keys).flatMap((decision): ContextMatch[] => {
    const places = [
      ...decision.paths,
      ...decision.rules.flatMap((rule) => listRulePlaces(rule, decision)),
    ];
    const matched = places.filter((glob) => isInside(getGlobAnchor(glob)));
    return matched.length > 0 ? [{ decision, by: 'path', matched }] : [];
  });
}
