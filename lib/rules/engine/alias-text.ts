import type { Tree } from '../../domain/change.js';
import { languageOf } from '../syntax/language.js';

/** The places that the import aliases of the file at `path` stand for, as text. */
export async function aliasText(path: string, tree: Tree): Promise<string> {
  if (languageOf(path) !== 'javascript') return '';
  const { aliasesOf } = await import('../imports/aliases.js');
  const aliases = await aliasesOf(path, tree);
  return aliases.flatMap(({ targets }) => targets).join(' ');
}
