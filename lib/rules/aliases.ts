// Reads import aliases, in the languages that have them. The guard asks for the aliases of every
// changed file, so this file is kept apart from `languages.ts`, which most edits never load.
import type { Tree } from '../domain/change.js';
import { getAliases, SCRIPT_FILES, TS_CONFIG_FILES } from './languages/javascript-aliases.js';
import { PHP_FILES, readAutoloadRoots } from './languages/php-aliases.js';
import { listPathsAbove } from './paths.js';

/** Returns the files that `aliasText` looks for first. Knowing them in advance only saves time. */
export function listAliasConfigFiles(path: string): string[] {
  return SCRIPT_FILES.test(path) ? listPathsAbove(path, [...TS_CONFIG_FILES, 'package.json']) : [];
}

/** Returns, as one text, the targets of the import aliases that apply to the file at `path`. */
export async function aliasText(path: string, tree: Tree): Promise<string> {
  if (SCRIPT_FILES.test(path))
    return (await getAliases(path, tree)).flatMap(({ targets }) => targets).join(' ');
  if (!PHP_FILES.test(path)) return '';
  return (await readAutoloadRoots(path, tree)).map(([, folder]) => folder).join(' ');
}
