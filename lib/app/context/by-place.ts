import type { Catalog } from '../../project/catalog.js';
import { anchorOf } from '../../rules/glob.js';
import { governs, keysOfPath } from '../../rules/keys.js';
import { placesOf } from '../../rules/scope.js';
import { type ContextMatch, merged } from './applicable.js';

/** The decisions in force over these paths from the root, which need not exist. Narrowest first. */
export async function matchPaths(catalog: Catalog, paths: string[]): Promise<ContextMatch[]> {
  const matches: ContextMatch[] = [];
  for (const path of paths) {
    for (const decision of catalog.filedUnder(keysOfPath(path))) {
      const sign = await governs(decision, path);
      if (sign) matches.push({ decision, by: sign.by, matched: [sign.matched] });
    }
  }
  const depth = ({ matched: [glob = ''] }: ContextMatch): number =>
    anchorOf(glob).split('/').length;
  return merged(matches.sort((a, b) => depth(b) - depth(a)));
}

/** The decisions whose scope these words name. */
export async function matchScopes(catalog: Catalog, words: string[]): Promise<ContextMatch[]> {
  const matches: ContextMatch[] = [];
  for (const word of words) {
    for (const decision of catalog.filedUnder(keysOfPath(word))) {
      const sign = await governs({ paths: [], rules: [], scope: decision.scope }, word);
      if (sign) matches.push({ decision, by: 'scope', matched: [sign.matched] });
    }
  }
  return matches;
}

/** The decisions over some part of a folder. The root is ''. */
export function matchFolder(catalog: Catalog, folder: string): ContextMatch[] {
  const anchor = folder === '' ? '' : `/${folder}`;
  const isInside = (one: string): boolean => anchor === '' || `${one}/`.startsWith(`${anchor}/`);
  const keys = catalog.guardKeys(`g:${anchor}`);
  return catalog.filedUnder(keys).flatMap((decision): ContextMatch[] => {
    const places = [...decision.paths, ...decision.rules.flatMap((one) => placesOf(one, decision))];
    const matched = places.filter((glob) => isInside(anchorOf(glob)));
    return matched.length > 0 ? [{ decision, by: 'path', matched }] : [];
  });
}
