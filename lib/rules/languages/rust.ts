import { findNearestFile, joinPath, listParentFolders } from '../paths.js';
import { blankExtents, findNodes, getExtent, type SyntaxNode } from '../syntax/nodes.js';
import {
  countClassParts,
  type FileInTree,
  getFirstSegment,
  type Import,
  isUnderAny,
  locateStatement,
  type SourceFile,
  type SourceLanguage,
  toSlashedName,
} from './language.js';
import { cachePerTree, readMatchingFiles } from './own-files.js';
import { isInvoked, Uses } from './uses.js';

const COMMENTS = ['line_comment', 'block_comment'];
const TEXT = [...COMMENTS, 'string_literal', 'raw_string_literal'];
const QUALIFIED = /(?<!\w|[\w>]::)\w+(?:::\w+){1,30}/g;
const CHAIN = /(?<![\w.]|[\w>]::)\w+(?:::\w+){0,30}/g;
const STANDARD = 'std core alloc proc_macro test crate';

/**
 * A path that an item imports, and the name that it binds in the file, or `*` for a glob import.
 */
interface Leaf {
  name: string;
  local: string;
}

const listOwnCrates = cachePerTree(async (tree) => {
  const manifests = await readMatchingFiles(/(?:^|\/)Cargo\.toml$/, tree);
  const own = manifests.filter(([path]) => !/(?:^|\/)vendor\//.test(path));
  const names = own.flatMap(([, text]) => [...text.matchAll(/^name\s*=\s*"([\w-]+)"/gm)]);
  return names.map(([, name = '']) => name.replaceAll('-', '_'));
});

export const rust: SourceLanguage = {
  files: /\.rs$/,
  interpreters: [],
  pack: 'rust',
  importSites: null,
  findImportAnchor: () => /\b(?:use\b|extern\b|mod \w+;|super::)/g,
  imports: readRustImports,
  code: ({ text, parse }) =>
    blankExtents(text, findNodes(parse('rust'), ...COMMENTS).map(getExtent)),
  omittedInImports: { extension: /\.rs$/, index: 'mod' },
  toSlashed: (module) => toSlashedName(module.replaceAll('-', '_')),
  ownRoot: 'crate',
  listModules: (name) => [name.replaceAll('-', '_')],
  isPackage: isRustPackage,
  nickname: null,
};

function readRustImports({ path, text, parse }: SourceFile): Import[] {
  const root = parse('rust');
  const items = findNodes(root, 'use_declaration', 'extern_crate_declaration');
  const declared = items.flatMap((node) =>
    flattenUseTree(node.kind() === 'use_declaration' ? node.field('argument') : node).map(
      (leaf) => ({
        ...locateStatement(node),
        ...leaf,
      }),
    ),
  );
  // A crate needs no `use`: any path can name it, in a macro or an attribute too.
  const code = blankExtents(text, [...items, ...findNodes(root, ...TEXT)].map(getExtent));
  const bound = new Map(
    declared.flatMap(({ name, local }) => (name === local ? [] : [[local, name]])),
  );
  const inline = [...code.matchAll(QUALIFIED)]
    .map(({ 0: statement, index }) => ({
      start: index,
      statement,
      name: toSlashedPath(statement),
      local: '',
    }))
    .filter(({ name }) => !bound.has(getFirstSegment(name)));
  const modules = findNodes(root, 'mod_item').map((node) => ({
    name: node.field('name')?.text() ?? '',
    span: getExtent(node),
  }));
  const uses = new Uses(() => ({ code, chain: CHAIN }));
  return [...declared, ...inline].map(({ name: written, local, ...place }) => {
    const name = expandBoundName(written, bound);
    const around = modules.filter(({ span }) => span[0] < place.start && place.start < span[1]);
    const here = joinPath(toModulePath(path), ...around.map((module) => module.name));
    const isLocal = modules.some((module) => module.name === getFirstSegment(name));
    const base = resolveRustPath(isLocal ? `self/${name}` : name, here);
    const listUses = (): Import[] =>
      local === '*'
        ? uses.findByWildcard(
            base,
            [...bound.keys()],
            (chain) => chain.rest.length > 0 || /^[A-Z]/.test(chain.head) || isInvoked(chain, code),
          )
        : uses.findByName(local, base, ({ rest }) => rest.length > 0);
    const members = Math.max(countClassParts(name), local === '*' ? 0 : 1);
    return { ...place, ...base, members, uses: listUses };
  });
}

/**
 * Expands a name that starts with an imported name: after `use std::env`, `use env::var` is
 * std::env::var. `use time::time` does not hide the crate `time`.
 */
function expandBoundName(name: string, bound: Map<string, string>): string {
  const top = getFirstSegment(name);
  const parent = bound.get(top);
  return parent && name !== top && getFirstSegment(parent) !== top
    ? parent + name.slice(top.length)
    : name;
}

/** Flattens a use tree: `a::{b, c::{self, d}}` is a::b, a::c and a::c::d. */
function flattenUseTree(node: SyntaxNode | null, prefix = '', depth = 0): Leaf[] {
  if (!node?.isNamed() || depth > 30 || String(node.kind()).endsWith('comment')) return [];
  if (node.kind() === 'use_list')
    return node.children().flatMap((child) => flattenUseTree(child, prefix, depth + 1));
  let written: SyntaxNode | null = node;
  if (node.kind() === 'extern_crate_declaration') written = node.field('name');
  else if (/^(?:use_as_clause|scoped_use_list)$/.test(String(node.kind())))
    written = node.field('path');
  const rest = toSlashedPath(written?.text() ?? '');
  const name = prefix && rest === 'self' ? prefix : joinPath(prefix, rest);
  if (node.kind() === 'scoped_use_list') return flattenUseTree(node.field('list'), name, depth + 1);
  const alias = node.kind() === 'use_wildcard' ? '*' : node.field('alias')?.text();
  return [{ name, local: alias ?? name.replace(/.*\//, '') }];
}

/**
 * A path need not start with a crate: it may start with a type, or with a module that a glob
 * imported.
 */
async function isRustPackage(
  { names, statement }: Import,
  { path, tree }: FileInTree,
): Promise<boolean> {
  const top = getFirstSegment(names[0]);
  if (isUnderAny(top, STANDARD) || /^[A-Z]/.test(top) || (await listOwnCrates(tree)).includes(top))
    return false;
  const file = await findNearestFile(path, ['Cargo.toml'], tree);
  const manifest = file === null ? null : await tree.read(file);
  const isDeclared = new RegExp(`(?:^|dependencies\\.)[ \\t]*${top}[ \\t]*[=.\\]]`, 'm');
  return (
    isDeclared.test(manifest?.replaceAll('-', '_') ?? '') || /\b(?:use|crate)\s/.test(statement)
  );
}

function resolveRustPath(name: string, here: string): Pick<Import, 'names' | 'paths'> {
  if (!['crate', 'self', 'super'].includes(getFirstSegment(name)))
    return { names: [name], paths: [] };
  const crate = listParentFolders(`${here}/_`).find((folder) => /(?:^|\/)src$/.test(folder)) ?? '';
  const steps = name.split('/').map((step) => (step === 'super' ? '..' : step));
  const rest = steps.filter((step) => step !== 'crate' && step !== 'self');
  const path = joinPath(steps[0] === 'crate' ? crate : here, ...rest);
  return { names: [joinPath('crate', path.slice(crate.length))], paths: [path] };
}

function toModulePath(path: string): string {
  return path.replace(/(?:^|\/)(?:mod|lib|main)\.rs$|\.rs$/, '');
}

function toSlashedPath(path: string): string {
  return (path.replaceAll('r#', '').match(/\w+/g) ?? []).join('/');
}
