import { isVendored } from '../../domain/places.js';
import type { Allowance } from '../../domain/rule.js';
import { isUnder, joinPath, listParentFolders } from '../paths.js';
import { blankExtents, findNodes, getExtent, type SyntaxNode } from '../syntax/nodes.js';
import {
  type FileInTree,
  getFirstSegment,
  type Import,
  isUnderAny,
  locateStatement,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';
import { hasModule, listModulePaths } from './own-files.js';
import { listPythonModules, STANDARD_MODULES } from './python-packages.js';
import { findShadows, type Scoping } from './shadows.js';
import { type Chain, Uses } from './uses.js';

const LOADER = '^((\\w+\\.)?import_module|(\\w+\\.)?__import__)$';
const ARGUMENTS =
  /^\(\s*(?:name\s*=\s*)?([rfu]?)["']([\w.]+)(["'{])(?:\s*,\s*(?:package\s*=\s*)?["']([\w.]+)["'])?/;

const TYPE_CHECKING_TEST = /^\(?(not\s+)?(?:\w+\.)?TYPE_CHECKING\)?$/;
const SCOPING: Scoping = {
  binders: [
    ['parameters'],
    ['lambda_parameters'],
    ['typed_parameter'],
    ['default_parameter', 'name'],
    ['typed_default_parameter', 'name'],
    ['assignment', 'left'],
  ],
  lists: ['pattern_list'],
  scopes: ['function_definition', 'lambda'],
};

/** One module of an `import` statement, or one name that a `from` statement imports. */
interface ImportedName {
  node: SyntaxNode;
  /** The modules that may be meant, the least specific first. */
  modules: string[];
  /** The name that is bound in the file, or `*` for a wildcard import. */
  local?: string;
  /** The dotted name that `local` stands for. */
  bound?: string;
}

export const python: SourceLanguage = {
  files: /\.py[iw]?$/i,
  interpreters: ['python'],
  pack: 'python',
  importSites: /\b(?:from|import|import_module|__import__)\b(?:\\\n|\((?:#.*|[^)#])*|.)*/g,
  findImportAnchor: () => /import(?:\b|_)/g,
  imports: readPythonImports,
  code({ text, parse }) {
    const root = parse('python');
    const docstrings = root.findAll({
      rule: { kind: 'string', inside: { kind: 'expression_statement' } },
    });
    return blankExtents(text, [...findNodes(root, 'comment'), ...docstrings].map(getExtent));
  },
  omittedInImports: { extension: /\.py$/, index: '__init__' },
  toSlashed: toSlashedName,
  ownRoot: null,
  listModules: (name) => listPythonModules(name).map(toSlashedName),
  isPackage: isPythonPackage,
  nickname: null,
};

export function readPythonImports({ path, text, parse }: SourceFile): Import[] {
  const root = parse('python', text);
  const imported: ImportedName[] = [
    ...findNodes(root, 'import_statement').flatMap(parsePlainImport),
    ...findNodes(root, 'import_from_statement').flatMap(parseFromImport),
    ...findLoaderCalls(root, text).map((node) => ({ node, modules: listLoadedModules(node) })),
  ];
  const locals = imported.flatMap(({ local }) => local ?? []);
  const uses = new Uses(() => {
    const prose = findNodes(root, 'comment', 'string_content');
    const code = blankExtents(text, [...prose, ...imported.map(({ node }) => node)].map(getExtent));
    return { code, shadows: findShadows(root, locals, SCOPING, []) };
  });
  const folders = listParentFolders(path).map((folder) => folder && `${folder}/`);
  const resolve = (modules: string[]): Pick<Import, 'names' | 'paths'> => ({
    names: modules.filter((name) => !name.startsWith('.')).map(dotsToSlashes),
    paths: modules.flatMap((name) => listCandidatePaths(name, path, folders)),
  });
  const owners = new Map<Chain, ImportedName | undefined>();
  const getOwner = (chain: Chain): ImportedName | undefined => {
    if (!owners.has(chain)) owners.set(chain, findOwningImport(chain, imported));
    return owners.get(chain);
  };
  const statements = new Map<SyntaxNode, Pick<Import, 'start' | 'statement' | 'ways'>>();
  for (const node of new Set(imported.map((entry) => entry.node))) {
    const ways: Allowance[] = /\.pyi$/i.test(path) ? ['type'] : listImportAllowances(node);
    statements.set(node, { ...locateStatement(node), ways });
  }
  return imported.map((entry) => {
    const { node, modules, local, bound = '' } = entry;
    const listUses = (): Import[] => {
      if (local === '*') return uses.findByWildcard(resolve(modules), locals, () => true);
      return local
        ? uses.findByName(local, resolve([bound]), (chain) => getOwner(chain) === entry)
        : [];
    };
    const statement = statements.get(node) ?? locateStatement(node);
    return { ...statement, ...resolve(modules), members: 0, uses: listUses };
  });
}

function findLoaderCalls(root: SyntaxNode, text: string): SyntaxNode[] {
  if (!/import_module|__import__/.test(text)) return [];
  return root.findAll({ rule: { kind: 'call', has: { field: 'function', regex: LOADER } } });
}

/** `import a.b` binds a, and `import a.b as c` binds a.b. */
function parsePlainImport(node: SyntaxNode): ImportedName[] {
  return listImportedNames(node).map(({ name, alias }) => {
    const bound = alias ? name : name.replace(/\..*/, '');
    return { node, modules: [name], local: alias ?? bound, bound };
  });
}

/** In `from a import b`, b may be a module too. */
function parseFromImport(node: SyntaxNode): ImportedName[] {
  const module = compactText(node.field('module_name'));
  const members = listImportedNames(node).map(({ name, alias }) => {
    const bound = module.replace(/\b$/, '.') + name;
    return { node, modules: [module, bound], local: alias ?? name, bound };
  });
  return members.length > 0 ? members : [{ node, modules: [module], local: '*' }];
}

function listImportedNames(node: SyntaxNode): { name: string; alias: string | undefined }[] {
  const names: SyntaxNode[] = node.fieldChildren('name');
  return names.map((child) => ({
    name: compactText(child.kind() === 'aliased_import' ? child.field('name') : child),
    alias: child.field('alias')?.text(),
  }));
}

/**
 * Returns the import that a use belongs to. Of the imports that bind the same name, that is the
 * last one before the use, unless another import spells out the use's dotted path.
 */
function findOwningImport(
  { start, head, rest }: Chain,
  imported: ImportedName[],
): ImportedName | undefined {
  const candidates = imported.filter(({ local }) => local === head);
  const written = `${[head, ...rest].join('.')}.`;
  const earlier = candidates.filter(({ node }) => getExtent(node)[0] < start).reverse();
  const isPrefixOfUse = ({ modules: [name = ''] }: ImportedName): boolean =>
    name.includes('.') && written.startsWith(`${name}.`);
  return earlier.find(isPrefixOfUse) ?? earlier[0] ?? candidates[0];
}

function listImportAllowances(node: SyntaxNode): Allowance[] {
  const around = [node, ...node.ancestors()];
  const isLazy =
    node.kind() === 'call' || around.some((ancestor) => ancestor.kind() === 'function_definition');
  const isForTypes = around.some((branch, depth) => {
    const statement = around[depth + 1];
    if (statement?.kind() !== 'if_statement' && statement?.kind() !== 'elif_clause') return false;
    const [isChecking, not] =
      TYPE_CHECKING_TEST.exec(statement.field('condition')?.text() ?? '') ?? [];
    return !!isChecking && (branch.kind() === 'block') === !not;
  });
  return [...(isForTypes ? ['type' as const] : []), ...(isLazy ? ['dynamic' as const] : [])];
}

async function isPythonPackage(
  { names, paths }: Import,
  { path, tree }: FileInTree,
): Promise<boolean> {
  const top = getFirstSegment(names[0]);
  if (isUnderAny(top, STANDARD_MODULES)) return false;
  // A script can import the files beside it, and a package anywhere in the repository may be the
  // repository's own.
  const modules = await listModulePaths(tree);
  const beside = joinPath(path, '..');
  const isScript = !modules.has(joinPath(beside, '__init__'));
  const tops = paths.map((candidate) =>
    candidate.slice(0, `/${candidate}/`.lastIndexOf(`/${top}/`) + top.length),
  );
  if (await hasModule(tree, ...tops, ...(isScript ? [joinPath(beside, top)] : []))) return false;
  const isTopPackage = (candidate: string): boolean =>
    candidate.endsWith(`/${top}/__init__`) &&
    !modules.has(joinPath(candidate, '../../__init__')) &&
    !isVendored(candidate);
  return ![...modules].some(isTopPackage);
}

function listLoadedModules(call: SyntaxNode): string[] {
  const [, , text, end, anchor] = ARGUMENTS.exec(call.field('arguments')?.text() ?? '') ?? [];
  const name = end === '{' ? text?.slice(0, text.lastIndexOf('.') + 1) : text;
  if (!name) return [];
  if (!anchor || !name.startsWith('.')) return [name];
  return [resolveRelativeModule(`${dotsToSlashes(anchor)}/_`, name).replaceAll('/', '.')];
}

function listCandidatePaths(module: string, importer: string, folders: string[]): string[] {
  if (module.startsWith('.')) return [resolveRelativeModule(importer, module)];
  // A source root is the top, a src folder, or the folder that holds the importer's own package.
  const name = dotsToSlashes(module);
  const top = getFirstSegment(name);
  const paths: string[] = [];
  for (const folder of folders) {
    if (folder === '' || isUnder(importer, folder + top)) paths.push(folder + name);
    paths.push(`${folder}src/${name}`);
  }
  return paths;
}

function resolveRelativeModule(importer: string, module: string): string {
  const name = module.replace(/^\.+/, '');
  return joinPath(importer, '../'.repeat(module.length - name.length), dotsToSlashes(name));
}

function dotsToSlashes(module: string): string {
  return module.split('.').filter(Boolean).join('/');
}

function compactText(node: SyntaxNode | null): string {
  return node?.text().replace(/[\s\\]/g, '') ?? '';
}
