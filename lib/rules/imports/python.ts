import { foldersOf, isUnder, joinPath } from '../paths.js';
import { nodesOf, type SyntaxNode } from '../syntax/parser.js';
import { type Import, placeOf, type Source } from './import.js';

const LOADER = '^((\\w+\\.)?import_module|(\\w+\\.)?__import__)$';
const ARGUMENTS =
  /^\(\s*(?:name\s*=\s*)?([rfu]?)["']([\w.]+)(["'{])(?:\s*,\s*(?:package\s*=\s*)?["']([\w.]+)["'])?/;

export function pythonImports({ path, root }: Source): Import[] {
  const found = [
    ...nodesOf(root, 'import_statement').flatMap((node) =>
      importedNames(node).map((name) => ({ node, modules: [name] })),
    ),
    ...nodesOf(root, 'import_from_statement').flatMap(fromImports),
    ...root
      .findAll({ rule: { kind: 'call', has: { field: 'function', regex: LOADER } } })
      .map((node) => ({ node, modules: loadedBy(node) })),
  ];
  return found.map(({ node, modules }) => ({
    ...placeOf(node),
    names: modules.filter((name) => !name.startsWith('.')).map(slashed),
    paths: modules.flatMap((name) => pathsOf(name, path)),
  }));
}

/** In `from a import b`, b may be a module too. */
function fromImports(node: SyntaxNode): { node: SyntaxNode; modules: string[] }[] {
  const module = compact(node.field('module_name'));
  const members = importedNames(node).map((name) => module.replace(/\b$/, '.') + name);
  if (members.length === 0) return [{ node, modules: [module] }];
  return members.map((member) => ({ node, modules: [module, member] }));
}

function importedNames(node: SyntaxNode): string[] {
  const names: SyntaxNode[] = node.fieldChildren('name');
  return names.map((name) => compact(name.kind() === 'aliased_import' ? name.field('name') : name));
}

function loadedBy(call: SyntaxNode): string[] {
  const [, , text, end, anchor] = ARGUMENTS.exec(call.field('arguments')?.text() ?? '') ?? [];
  const name = end === '{' ? text?.slice(0, text.lastIndexOf('.') + 1) : text;
  if (!name) return [];
  if (!anchor || !name.startsWith('.')) return [name];
  return [relativeTo(`${slashed(anchor)}/_`, name).replaceAll('/', '.')];
}

function pathsOf(module: string, importer: string): string[] {
  if (module.startsWith('.')) return [relativeTo(importer, module)];
  // A source root is the top, a src folder, or the folder that holds the importer's own package.
  const [top = ''] = module.split('.');
  const roots = foldersOf(importer).flatMap((folder) => {
    const isRoot = folder === '' || isUnder(importer, joinPath(folder, top));
    return [...(isRoot ? [folder] : []), joinPath(folder, 'src')];
  });
  return roots.map((folder) => joinPath(folder, slashed(module)));
}

function relativeTo(importer: string, module: string): string {
  const name = module.replace(/^\.+/, '');
  return joinPath(importer, '../'.repeat(module.length - name.length), slashed(name));
}

function slashed(module: string): string {
  return module.split('.').filter(Boolean).join('/');
}

function compact(node: SyntaxNode | null): string {
  return node?.text().replace(/[\s\\]/g, '') ?? '';
}
