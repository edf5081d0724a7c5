import type { Tree } from '../../domain/change.js';
import type { SyntaxNode } from '../syntax/parser.js';

/** One thing that a file imports. Names and paths alike have `/` between their parts. */
export interface Import {
  /** Its offset in the file. */
  start: number;
  statement: string;
  /** What it is called from anywhere, the least specific first. None for a relative import. */
  names: string[];
  /** Where it could be in the repository, with no extension. */
  paths: string[];
  /** True for what the runtime provides, even if a package has the same name. */
  builtin?: boolean;
  /** For an import of everything in a package, the words of the file: what it may be using. */
  wildcard?: Set<string>;
}

export interface Source {
  path: string;
  text: string;
  root: SyntaxNode;
  tree: Tree;
}

export function placeOf(node: SyntaxNode): Pick<Import, 'start' | 'statement'> {
  return { start: node.range().start.index, statement: node.text() };
}
