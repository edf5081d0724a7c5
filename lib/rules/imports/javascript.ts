import { moduleOf } from '../mentions.js';
import { foldersOf, joinPath } from '../paths.js';
import { nodesOf, type SyntaxNode } from '../syntax/parser.js';
import { type Alias, aliasesOf, resolveAlias } from './aliases.js';
import { type Import, placeOf, type Source } from './import.js';

const LOADER =
  '^(import|require|require\\.resolve|module\\.require|import\\.meta\\.resolve|(jest|vi)\\.(requireActual|importActual)|createRequire\\(.*\\))$';
const CDN =
  /^https:\/\/(?:esm\.sh|esm\.run|unpkg\.com|cdn\.skypack\.dev|cdn\.jsdelivr\.net\/npm)\//;

export async function javascriptImports({ path, root, tree }: Source): Promise<Import[]> {
  const aliases = await aliasesOf(path, tree);
  return [...declared(root), ...reExported(root), ...called(root)].flatMap(([node, argument]) => {
    const specifier = argument && leadingText(argument);
    if (!specifier) return [];
    const builtin = specifier.startsWith('node:');
    return [{ ...placeOf(node), ...resolve(specifier, path, aliases), builtin }];
  });
}

type Found = [statement: SyntaxNode, specifier: SyntaxNode | null | undefined];

function declared(root: SyntaxNode): Found[] {
  const nodes = nodesOf(root, 'import_statement', 'export_statement', 'import_require_clause');
  return nodes.map((node) => [node, node.field('source')]);
}

/** The grammar reads `export import a = require("b")` as an alias, then a statement of its own. */
function reExported(root: SyntaxNode): Found[] {
  const aliases = nodesOf(root, 'import_alias').filter((node) => node.text().endsWith('require'));
  return aliases.map((node) => [
    node,
    node
      .parent()
      ?.next()
      ?.find({ rule: { kind: 'string' } }),
  ]);
}

function called(root: SyntaxNode): Found[] {
  const rule = { kind: 'call_expression', has: { field: 'function', regex: LOADER } };
  return root.findAll({ rule }).map((node) => {
    const given = node.field('arguments')?.children() ?? [];
    return [node, given.find((one) => one.isNamed() && one.kind() !== 'comment')];
  });
}

/** A string, or the whole segments with which a computed one starts: `moment/locale/${name}`. */
function leadingText(node: SyntaxNode): string | undefined {
  const [, text, end] =
    /^["'`]((?:[^"'`$]|\$(?!\{))*)(["'`](?:$| as ))?/.exec(node.text().slice(0, 2000)) ?? [];
  return end ? text : text?.slice(0, text.lastIndexOf('/') + 1);
}

function resolve(given: string, path: string, aliases: Alias[]): Pick<Import, 'names' | 'paths'> {
  const specifier = given.replace(/\?.*/s, '').replace(/^[./]*node_modules\//, '');
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    return { names: [], paths: [asModule(joinPath(path, '..', specifier))] };
  }
  const name = specifier
    .replace(CDN, '')
    .replace(/^(?:node|npm|jsr):/, '')
    .replace(/^(@?[^@]+)@[^/]*/, '$1');
  const targets = resolveAlias(aliases, specifier);
  const paths = targets.length > 0 ? targets : byConvention(specifier, path);
  return { names: [moduleOf(name), name], paths: paths.map((one) => asModule(joinPath(one))) };
}

/** Bundlers set these aliases in code, which is not run, and nearly always to the same place. */
function byConvention(specifier: string, path: string): string[] {
  const [, alias, rest = ''] = /^([@~]|\$lib)\/(.*)/.exec(specifier) ?? [];
  const source = foldersOf(path).find((folder) => /(?:^|\/)src$/.test(folder)) ?? '';
  return alias ? [joinPath(source, alias === '$lib' ? 'lib' : '', rest)] : [];
}

function asModule(path: string): string {
  return path.replace(/\.(?:[cm]?[jt]sx?|vue|svelte)$/, '').replace(/\/index$/, '');
}
