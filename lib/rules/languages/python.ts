import { isVendored } from '../../domain/places.js';
import type { Allowance } from '../../domain/rule.js';
import { foldersOf, isUnder, joinPath } from '../paths.js';
import { blanked, extentOf, nodesOf, type SyntaxNode } from '../syntax/nodes.js';
import {
  type Import,
  isUnderAny,
  type PlacedText,
  placeOf,
  type SourceFile,
  type SourceLanguage,
  slashedName,
  topOf,
} from './language.js';
import { holdsModule, modulesIn } from './own-files.js';
import { pythonModules, STANDARD_MODULES } from './python-packages.js';
import { type Scoping, shadowsOf } from './shadows.js';
import { type Chain, Uses } from './uses.js';

const LOADER = '^((\\w+\\.)?import_module|(\\w+\\.)?__import__)$';
const ARGUMENTS =
  /^\(\s*(?:name\s*=\s*)?([rfu]?)["']([\w.]+)(["'{])(?:\s*,\s*(?:package\s*=\s*)?["']([\w.]+)["'])?/;

const CHECKING = /^\(?(not\s+)?(?:\w+\.)?TYPE_CHECKING\)?$/;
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
interface Taken {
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
  imports: pythonImports,
  code({ text, parse }) {
    const root = parse('python');
    const docstrings = root.findAll({
      rule: { kind: 'string', inside: { kind: 'expression_statement' } },
    });
    return blanked(text, [...nodesOf(root, 'comment'), ...docstrings].map(extentOf));
  },
  unspoken: { extension: /\.py$/, index: '__init__' },
  slashed: slashedName,
  ownRoot: null,
  modulesOf: (name) => pythonModules(name).map(slashedName),
  isPackage,
  nickname: null,
};

export function pythonImports({ path, text, parse }: SourceFile): Import[] {
  const root = parse('python', text);
  const imported: Taken[] = [
    ...nodesOf(root, 'import_statement').flatMap(plainImports),
    ...nodesOf(root, 'import_from_statement').flatMap(fromImports),
    ...root
      .findAll({ rule: { kind: 'call', has: { field: 'function', regex: LOADER } } })
      .map((node) => ({ node, modules: loadedBy(node) })),
  ];
  const locals = imported.flatMap(({ local }) => local ?? []);
  const uses = new Uses(() => {
    const prose = nodesOf(root, 'comment', 'string_content');
    const code = blanked(text, [...prose, ...imported.map(({ node }) => node)].map(extentOf));
    return { code, shadows: shadowsOf(root, locals, SCOPING, []) };
  });
  const resolve = (modules: string[]): Pick<Import, 'names' | 'paths'> => ({
    names: modules.filter((name) => !name.startsWith('.')).map(slashed),
    paths: modules.flatMap((name) => pathsOf(name, path)),
  });
  const owners = new Map<Chain, Taken | undefined>();
  const getOwner = (chain: Chain): Taken | undefined => {
    if (!owners.has(chain)) owners.set(chain, ownerOf(chain, imported));
    return owners.get(chain);
  };
  return imported.map((entry) => {
    const { node, modules, local, bound = '' } = entry;
    const listUses = (): Import[] => {
      if (local === '*') return uses.ofAll(resolve(modules), locals, () => true);
      return local ? uses.of(local, resolve([bound]), (chain) => getOwner(chain) === entry) : [];
    };
    const ways: Allowance[] = /\.pyi$/i.test(path) ? ['type'] : waysOf(node);
    return { ...placeOf(node), ...resolve(modules), members: 0, ways, uses: listUses };
  });
}

/** `import a.b` binds a, and `import a.b as c` binds a.b. */
function plainImports(node: SyntaxNode): Taken[] {
  return importedNames(node).map(({ name, alias }) => {
    const bound = alias ? name : name.replace(/\..*/, '');
    return { node, modules: [name], local: alias ?? bound, bound };
  });
}

/** In `from a import b`, b may be a module too. */
function fromImports(node: SyntaxNode): Taken[] {
  const module = compact(node.field('module_name'));
  const members = importedNames(node).map(({ name, alias }) => {
    const bound = module.replace(/\b$/, '.') + name;
    return { node, modules: [module, bound], local: alias ?? name, bound };
  });
  return members.length > 0 ? members : [{ node, modules: [module], local: '*' }];
}

function importedNames(node: SyntaxNode): { name: string; alias: string | undefined }[] {
  const names: SyntaxNode[] = node.fieldChildren('name');
  return names.map((child) => ({
    name: compact(child.kind() === 'aliased_import' ? child.field('name') : child),
    alias: child.field('alias')?.text(),
  }));
}

/**
 * Returns the import that a use belongs to. Of the imports that bind the same name, that is the
 * last one before the use, unless another import spells out the use's dotted path.
 */
function ownerOf({ start, head, rest }: Chain, imported: Taken[]): Taken | undefined {
  const candidates = imported.filter(({ local }) => local === head);
  const written = `${[head, ...rest].join('.')}.`;
  const earlier = candidates.filter(({ node }) => extentOf(node)[0] < start).reverse();
  const isPrefixOfUse = ({ modules: [name = ''] }: Taken): boolean =>
    name.includes('.') && written.startsWith(`${name}.`);
  return earlier.find(isPrefixOfUse) ?? earlier[0] ?? candidates[0];
}

function waysOf(node: SyntaxNode): Allowance[] {
  const around = [node, ...node.ancestors()];
  const isLazy =
    node.kind() === 'call' || around.some((ancestor) => ancestor.kind() === 'function_definition');
  const isForTypes = around.some((branch, depth) => {
    const statement = around[depth + 1];
    if (statement?.kind() !== 'if_statement' && statement?.kind() !== 'elif_clause') return false;
    const [isChecking, not] = CHECKING.exec(statement.field('condition')?.text() ?? '') ?? [];
    return !!isChecking && (branch.kind() === 'block') === !not;
  });
  return [...(isForTypes ? ['type' as const] : []), ...(isLazy ? ['dynamic' as const] : [])];
}

async function isPackage({ names, paths }: Import, { path, tree }: PlacedText): Promise<boolean> {
  const top = topOf(names[0]);
  if (isUnderAny(top, STANDARD_MODULES)) return false;
  // A script can import the files beside it, and a package anywhere in the repository may be the
  // repository's own.
  const modules = await modulesIn(tree);
  const beside = joinPath(path, '..');
  const isScript = !modules.has(joinPath(beside, '__init__'));
  const tops = paths.map((candidate) =>
    candidate.slice(0, `/${candidate}/`.lastIndexOf(`/${top}/`) + top.length),
  );
  if (await holdsModule(tree, ...tops, ...(isScript ? [joinPath(beside, top)] : []))) return false;
  const isTopPackage = (candidate: string): boolean =>
    candidate.endsWith(`/${top}/__init__`) &&
    !modules.has(joinPath(candidate, '../../__init__')) &&
    !isVendored(candidate);
  return ![...modules].some(isTopPackage);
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
