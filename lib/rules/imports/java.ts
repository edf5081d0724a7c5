import { joinPath } from '../paths.js';
import { blanked, nodesOf, spanOf } from '../syntax/parser.js';
import { type Import, placeOf, type Source } from './import.js';

const TEXT = ['line_comment', 'block_comment', 'string_literal', 'package_declaration'];
const QUALIFIED = /(?<![\w.])(?:[a-z]\w{0,80}\.){2,30}[A-Z]\w*/g;

export function javaImports({ path, text, root }: Source): Import[] {
  const declarations = nodesOf(root, 'import_declaration');
  const code = blanked(text, [...declarations, ...nodesOf(root, ...TEXT)].map(spanOf));
  const words = new Set(code.match(/\w+/g));
  const declared = declarations.map((node) => {
    const parts = node.children().filter((child) => child.isNamed());
    const name = parts.find((part) => String(part.kind()).endsWith('identifier'))?.text() ?? '';
    const isWildcard = parts.some((part) => part.kind() === 'asterisk');
    return { ...placeOf(node), ...resolve(name, path), ...(isWildcard && { wildcard: words }) };
  });
  // A class that is written out in full needs no import.
  const inline = [...code.matchAll(QUALIFIED)].map(({ 0: statement, index }) => ({
    start: index,
    statement,
    ...resolve(statement, path),
  }));
  return [...declared, ...inline];
}

function resolve(dotted: string, importer: string): Pick<Import, 'names' | 'paths'> {
  const name = dotted.replace(/\s/g, '').replaceAll('.', '/');
  const module = /^(.*?)\bsrc\//.exec(importer)?.[1] ?? '';
  const roots = ['', 'src', 'src/main/java', 'src/test/java'];
  return { names: [name], paths: roots.map((root) => joinPath(module, root, name)) };
}
