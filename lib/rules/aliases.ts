// Reads import aliases, in the languages that have them. The guard asks for the aliases of every
// changed file, so this file is kept apart from `languages.ts`, which most edits never load.
import type { Tree } from '../domain/change.js';
import { aliasesOf, CONFIGS, SCRIPT_FILES } from './languages/javascript-aliases.js';
import { autoloaded, PHP_FILES } from './languages/php-aliases.js';
import { filesAbove } from './paths.js';

/** Returns the files that `aliasText` looks for first. Knowing them in advance only saves time. */
export function aliasFilesOf(path: string): string[] {
  return SCRIPT_FILES.test(path) ? filesAbove(path, [...CONFIGS, 'package.json']) : [];
}

/** Returns, as one text, the targets of the import aliases that apply to the file at `path`. */
export async function aliasText(path: string, tree: Tree): Promise<string> {
  if (SCRIPT_FILES.test(path))
    return (await aliasesOf(path, tree)).flatMap(({ targets }) => targets).join(' ');
  if (!PHP_FILES.test(path)) return '';
  return (await autoloaded(path, tree)).map(([, folder]) => folder).join(' ');
}
