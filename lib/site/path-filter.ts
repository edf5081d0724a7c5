import type { Status } from '../domain/decision.js';
import { findMatchingGlob, getGlobAnchor, governsFolder, type NamedPlace } from '../rules/glob.js';
import { findGovernance } from '../rules/keys.js';
import { isUnder } from '../rules/paths.js';

/** The properties of a decision that the filters test. */
export interface Facets {
  status: Status;
  scopes: string[];
  reaches: NamedPlace[];
}

/**
 * True if a decision governs the typed file, or could govern a file in the typed folder. The site
 * has no list of files, so it takes a name with an extension for a file, unless a slash follows.
 */
export async function matchesPath({ reaches, scopes }: Facets, typed: string): Promise<boolean> {
  const slashed = typed.replaceAll('\\', '/');
  const path = slashed.replace(/^(?:\.?\/)+|^\.$|\/+\**$/g, '');
  const isFile = /[^/]\.\w+$/.test(slashed);
  for (const place of reaches) {
    const { glob, except = [] } = place;
    if (glob === typed || isUnder(getGlobAnchor(glob), `/${path}`)) return true;
    if (!isFile && (await governsFolder(place, path))) return true;
    if ((await findMatchingGlob([glob], path)) && !(await findMatchingGlob(except, path)))
      return true;
  }
  return (await findGovernance({ paths: [], rules: [], scope: scopes }, path)) !== null;
}
