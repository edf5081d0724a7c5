import type { Tree } from '../../domain/change.js';
import type { Language } from '../syntax/language.js';
import { nodesOf, parseSource } from '../syntax/parser.js';
import { goImports } from './go.js';
import type { Import, Source } from './import.js';
import { javaImports } from './java.js';
import { javascriptImports } from './javascript.js';
import { pythonImports } from './python.js';
import { rustImports } from './rust.js';

const READERS: Record<Language, (source: Source) => Import[] | Promise<Import[]>> = {
  javascript: javascriptImports,
  python: pythonImports,
  go: goImports,
  rust: rustImports,
  java: javaImports,
};

export interface Imports {
  imports: Import[];
  /** The lines that the parser gave up on, where an import could hide. */
  garbled: string[];
}

export async function readImports(
  language: Language,
  { path, text }: Pick<Source, 'path' | 'text'>,
  tree: Tree,
): Promise<Imports> {
  const root = parseSource(language, path, text);
  const imports = await READERS[language]({ path, text, root, tree });
  const lines = text.split('\n');
  const garbled = nodesOf(root, 'ERROR').flatMap((node) => {
    const { start, end } = node.range();
    return lines.slice(start.line, end.line + 1);
  });
  return { imports: imports.sort((a, b) => a.start - b.start), garbled: [...new Set(garbled)] };
}
