import { joinPath, listParentFolders } from '../paths.js';
import { blankComments } from '../syntax/comments.js';
import {
  blankExtents,
  type Extent,
  findNodes,
  getExtent,
  type SyntaxNode,
} from '../syntax/nodes.js';
import { type Alias, getAliases, resolveAlias, SCRIPT_FILES } from './javascript-aliases.js';
import { createMemberFinder, listImportAllowances } from './javascript-members.js';
import { type Import, locateStatement, type SourceFile, type SourceLanguage } from './language.js';

const LOADER =
  '^(import|require|require\\.resolve|module\\.require|import\\.meta\\.resolve|(jest|vi)\\.(requireActual|importActual)|createRequire\\(.*\\))$';
const OWN_LOADER =
  /\b(?:const|let|var) (\w+) ?= ?(?:\/\*[^*]*\*\/ )?(?:\w+\.)?createRequire\([^()]*\)(?![(.])/g;
const CDN =
  /^https:\/\/(?:esm\.sh|esm\.run|unpkg\.com|cdn\.skypack\.dev|cdn\.jsdelivr\.net\/npm)\//;
const SCRIPT = /<script\b[^<>]{0,500}(?:<[^<>]{0,200}>[^<>]{0,200})?>|<\/script\s*>|<!--|-->/gi;
const COMPONENT = /\.(?:vue|svelte|astro)$/i;
const DECLARATIONS = /\.d\.[cm]?ts$/i;
const JSDOC_IMPORT =
  /@import\s[^@"']{0,2000}?\bfrom\s*["']([^"'\n]+)|@\w+\s*\{[^@]{0,500}?\bimport\(\s*["']([^"'\n]+)/g;
const TYPES_REFERENCE = /^\/\/\/\s*<reference\s+types=["']([^"'\n]+)/g;
// The grammar parses attributes on an import, but not on a re-export.
const ATTRIBUTES = /(?<=\bfrom ?["'][^"'\n]{1,300}["'] ?)(?:with|assert) ?\{[^{}\n]{0,200}\}/g;
const EXTENSION = /(?:\.d)?\.(?:[cm]?[jt]sx?|vue|svelte)$/;

/** JavaScript, including TypeScript and the scripts of Vue, Svelte and Astro components. */
export const javascript: SourceLanguage = {
  files: SCRIPT_FILES,
  interpreters: ['node', 'deno', 'bun'],
  pack: null,
  importSites: /["'`][^"'`\n]*/g,
  // What `createRequire` returns can have any name.
  findImportAnchor: (text) =>
    text.includes('createRequire')
      ? undefined
      : /\b(?:import|require)(?:Actual)?\b|\bfrom\s*["'/]|<reference/g,
  imports: readJavascriptImports,
  code(file) {
    const code = blankExtents(file.text, findNodes(parseScript(file), 'comment').map(getExtent));
    return COMPONENT.test(file.path) ? blankComments(file.path, code) : code;
  },
  omittedInImports: { extension: EXTENSION, index: 'index' },
  toSlashed: (module) => module,
  ownRoot: null,
  listModules: (name) => [name],
  async isPackage(found, file) {
    const { isNpmPackage } = await import('./javascript-packages.js');
    return isNpmPackage(found, file);
  },
  async explainUnreadAlias(found, place, file) {
    const { explainUnreadNpmAlias } = await import('./javascript-packages.js');
    return explainUnreadNpmAlias(found, place, file);
  },
  nickname: null,
};

function parseScript({ path, text, parse }: SourceFile): SyntaxNode {
  if (COMPONENT.test(path)) return parse('TypeScript', blankOutsideScripts(text));
  // In a .ts file `<T>value` is a cast; elsewhere it opens an element.
  return parse(/\.[cm]?ts$/i.test(path) ? 'TypeScript' : 'Tsx', text);
}

export function blankOutsideScripts(text: string): string {
  const frontMatter = text.startsWith('---\n') ? text.indexOf('\n---', 3) : -1;
  const markup: Extent[] = frontMatter < 0 ? [] : [[0, 3]];
  let start = Math.max(frontMatter, 0);
  let state = 'markup';
  for (const { 0: tag, index } of text.matchAll(SCRIPT)) {
    if (index < start) continue;
    if (state === 'markup' && /^<s/i.test(tag)) {
      markup.push([start, index + tag.length]);
      state = 'script';
    } else if (state === 'script' && tag.startsWith('</')) {
      start = index;
      state = 'markup';
    } else if (state !== 'script' && tag.includes('--')) {
      state = tag === '-->' ? 'markup' : 'comment';
    }
  }
  return blankExtents(text, state === 'script' ? markup : [...markup, [start, text.length]]);
}

async function readJavascriptImports(file: SourceFile): Promise<Import[]> {
  const { path, tree } = file;
  const text = file.text.replace(ATTRIBUTES, (found) => ' '.repeat(found.length));
  const root = parseScript({ ...file, text });
  const aliases = await getAliases(path, tree);
  const statements = [
    ...findImportStatements(root),
    ...findExportedRequires(root),
    ...findLoaderCalls(root),
  ];
  const loading = statements.flatMap(([node, argument]) => {
    const specifier = argument && readSpecifierPrefix(argument);
    return specifier ? [{ node, specifier }] : [];
  });
  const code = COMPONENT.test(path) ? blankOutsideScripts(text) : text;
  const findMembers = createMemberFinder(
    root,
    code,
    /\.(?:[cm]?js|[jt]sx)$/i.test(path),
    loading.map(({ node }) => node),
  );
  const inCode = loading.map(({ node, specifier }): Import => {
    const found = { ...locateStatement(node), ...resolveSpecifier(specifier, path, aliases) };
    const ways: Import['ways'] = DECLARATIONS.test(path) ? ['type'] : listImportAllowances(node);
    return { ...found, ways, uses: () => findMembers(node, found) };
  });
  const inComments = findCommentImports(root, file).map(
    ({ specifier, ...place }): Import => ({
      ...place,
      ...resolveSpecifier(specifier, path, aliases),
      ways: ['type'],
    }),
  );
  return [...inCode, ...inComments];
}

/**
 * Finds imports in the comments that the compiler reads: `/// <reference types>`, and JSDoc outside
 * TypeScript.
 */
function findCommentImports(
  root: SyntaxNode,
  { path, text }: SourceFile,
): { start: number; statement: string; specifier: string }[] {
  if (!/@import|import\(|<reference/.test(text)) return [];
  return findNodes(root, 'comment').flatMap((node) => {
    const { start, statement: comment } = locateStatement(node);
    const isJsDoc = comment.startsWith('/**') && !/\.[cm]?tsx?$/i.test(path);
    return Array.from(comment.matchAll(isJsDoc ? JSDOC_IMPORT : TYPES_REFERENCE), (match) => ({
      start: start + match.index,
      statement: `${match[0]}"`,
      specifier: match[1] ?? match[2] ?? '',
    }));
  });
}

type ImportNodes = [statement: SyntaxNode, specifier: SyntaxNode | null | undefined];

function findImportStatements(root: SyntaxNode): ImportNodes[] {
  const nodes = findNodes(root, 'import_statement', 'export_statement', 'import_require_clause');
  return nodes.map((node) => [node, node.field('source')]);
}

/** The grammar reads `export import a = require("b")` as an alias, then a statement of its own. */
function findExportedRequires(root: SyntaxNode): ImportNodes[] {
  const aliases = findNodes(root, 'import_alias').filter((node) => node.text().endsWith('require'));
  return aliases.map((node) => [
    node,
    node
      .parent()
      ?.next()
      ?.find({ rule: { kind: 'string' } }),
  ]);
}

function findLoaderCalls(root: SyntaxNode): ImportNodes[] {
  const own = Array.from(root.text().matchAll(OWN_LOADER), ([, name]) => `|^${name}$`);
  const regex = LOADER + own.join('');
  const rule = { kind: 'call_expression', has: { field: 'function', regex } };
  return root.findAll({ rule }).map((node) => {
    const given = node.field('arguments')?.children() ?? [];
    return [node, given.find((child) => child.isNamed() && child.kind() !== 'comment')];
  });
}

/**
 * Returns a string's text or, for a computed string such as `moment/locale/${name}`, the whole
 * segments that it starts with.
 */
function readSpecifierPrefix(node: SyntaxNode): string | undefined {
  const [, text, end] =
    /^["'`]((?:[^"'`$]|\$(?!\{))*)(["'`](?:$| as ))?/.exec(node.text().slice(0, 2000)) ?? [];
  return end ? text : text?.slice(0, text.lastIndexOf('/') + 1);
}

function resolveSpecifier(
  given: string,
  path: string,
  aliases: Alias[],
): Pick<Import, 'names' | 'paths' | 'builtin'> {
  const specifier = given.replace(/\?.*/s, '').replace(/^[./]*node_modules\//, '');
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    return { names: [], paths: [toModulePath(joinPath(path, '..', specifier))] };
  }
  const name = specifier
    .replace(CDN, '')
    .replace(/^(?:node|npm|jsr):/, '')
    .replace(/^(@?[^@]+)@[^/]*/, '$1');
  const targets = resolveAlias(aliases, specifier);
  const packaged = targets.find((target) => target.startsWith('npm:'));
  if (packaged) return resolveSpecifier(packaged.slice(4), path, []);
  const paths = targets.length > 0 ? targets : resolveConventionalAlias(specifier, path);
  // With no slash, as in chart.js, the ending is part of a package's name.
  const bare = name.replace(/^\/|\/$/g, '');
  return {
    names: [bare.includes('/') ? toModulePath(bare) : bare, name],
    paths: paths.map((target) => toModulePath(joinPath(target))),
    builtin: specifier.startsWith('node:'),
  };
}

/**
 * Resolves `@/`, `~/` and `$lib/`. Bundlers set these aliases in code, which is not run here, but
 * nearly always to the same place.
 */
function resolveConventionalAlias(specifier: string, path: string): string[] {
  const [, alias, rest = ''] = /^([@~]|\$lib)\/(.*)/.exec(specifier) ?? [];
  const source = listParentFolders(path).find((folder) => /(?:^|\/)src$/.test(folder)) ?? '';
  return alias ? [joinPath(source, alias === '$lib' ? 'lib' : '', rest)] : [];
}

function toModulePath(path: string): string {
  return path.replace(EXTENSION, '').replace(/\/index$/, '');
}
