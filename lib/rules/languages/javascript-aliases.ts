import type { Tree } from '../../domain/change.js';
import { isObject, type JsonObject } from '../../domain/json.js';
import { isVendored } from '../../domain/places.js';
import { findNearestFile, joinPath } from '../paths.js';
import { cachePerTree, readMatchingFiles } from './own-files.js';

/** A pattern with at most one `*`, and the repository paths or package names that it stands for. */
export interface Alias {
  pattern: string;
  targets: string[];
  /** True for a placeholder that stands for the aliases of a config that could not be found. */
  isUnread?: boolean;
}

interface Options {
  baseUrl?: string;
  /** The `paths` option, with the folder of the config that set it. */
  paths?: [JsonObject, string];
  isUnread?: boolean;
}

export const SCRIPT_FILES = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/i;
export const TS_CONFIG_FILES = ['tsconfig.json', 'jsconfig.json'];

const NOT_A_MEMBER = /(?:^|\/)_*fixtures?_*\//;
const PACKAGE_AND_PATH = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/s;

const aliasCache = new WeakMap<Tree, Map<string, Promise<Alias[]>>>();

/**
 * Returns the aliases of the nearest tsconfig or jsconfig, and the `imports` of the nearest
 * package.json.
 */
export function getAliases(path: string, tree: Tree): Promise<Alias[]> {
  const byFolder = aliasCache.get(tree) ?? new Map<string, Promise<Alias[]>>();
  const folder = joinPath(path, '..');
  const aliases = byFolder.get(folder) ?? readAliases(path, tree);
  aliasCache.set(tree, byFolder.set(folder, aliases));
  return aliases;
}

/** Returns the folder of each package that the repository itself holds, by package name. */
export const listWorkspacePackages = cachePerTree(async (tree) => {
  const folders = new Map<string, string>();
  for (const [path, text] of await readMatchingFiles(/(?:^|\/)package\.json$/, tree)) {
    const manifest =
      isVendored(path) || NOT_A_MEMBER.test(path) ? null : await parseLeniently(text);
    if (isObject(manifest) && typeof manifest.name === 'string')
      folders.set(manifest.name, joinPath(path, '..'));
  }
  return folders;
});

/**
 * Returns the targets that `specifier` resolves to. As in TypeScript, the pattern with the longest
 * prefix wins.
 */
export function resolveAlias(aliases: Alias[], specifier: string): string[] {
  const matches = aliases.flatMap(({ pattern, targets }) => {
    const [prefix = '', suffix] = pattern.split('*');
    const fits = specifier.startsWith(prefix) && specifier.endsWith(suffix ?? '');
    if (suffix === undefined ? specifier !== pattern : !fits) return [];
    const middle = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    return [
      { rank: prefix.length, paths: targets.map((target) => target.split('*').join(middle)) },
    ];
  });
  const best = Math.max(...matches.map(({ rank }) => rank));
  return matches.flatMap(({ rank, paths }) => (rank === best ? paths : []));
}

async function readAliases(path: string, tree: Tree): Promise<Alias[]> {
  const [config, manifest] = await Promise.all([
    findNearestFile(path, TS_CONFIG_FILES, tree),
    findNearestFile(path, ['package.json'], tree),
  ]);
  const imports = manifest && (await readJson(manifest, tree)).imports;
  return [
    ...(config ? await readProjectAliases(config, tree) : []),
    ...(manifest && isObject(imports)
      ? parseSubpathImports(imports, joinPath(manifest, '..'))
      : []),
  ];
}

/** A target that does not start with a dot is a package, and is kept as `npm:name`. */
function parseSubpathImports(imports: JsonObject, folder: string): Alias[] {
  return Object.entries(imports).map(([pattern, targets]) => ({
    pattern,
    targets: collectStrings(targets).map((target) =>
      target.startsWith('.') ? joinPath(folder, target) : `npm:${target}`,
    ),
  }));
}

/**
 * Reads the aliases of a config and of the projects that it references, since a solution-style
 * config leaves its aliases to them.
 */
async function readProjectAliases(config: string, tree: Tree): Promise<Alias[]> {
  const { references } = await readJson(config, tree);
  const siblings = collectStrings(references).filter((name) => name.endsWith('.json'));
  const aliases: Alias[] = [];
  for (const file of [config, ...siblings.map((name) => joinPath(config, '..', name))]) {
    const { baseUrl, paths, isUnread } = await readOptions(file, tree, new Set());
    if (isUnread && !paths) aliases.push({ pattern: '', targets: [], isUnread });
    if (paths)
      aliases.push(...parsePathAliases(paths[0], baseUrl ?? paths[1], joinPath(file, '..')));
    if (baseUrl !== undefined) aliases.push({ pattern: '*', targets: [joinPath(baseUrl, '*')] });
  }
  return aliases;
}

async function readOptions(config: string, tree: Tree, seen: Set<string>): Promise<Options> {
  if (seen.has(config)) return {};
  const { extends: bases, compilerOptions } = await readJson(config, tree);
  const options: Options = {};
  const folder = joinPath(config, '..');
  seen.add(config);
  for (const base of collectStrings(bases)) {
    const inherited = base.startsWith('.')
      ? await readOptions(addJsonExtension(joinPath(folder, base)), tree, seen)
      : await readPackagedOptions(base, config, tree, seen);
    Object.assign(options, inherited);
  }
  const { baseUrl, paths } = isObject(compilerOptions) ? compilerOptions : ({} as JsonObject);
  if (typeof baseUrl === 'string') options.baseUrl = joinPath(folder, baseUrl);
  if (isObject(paths)) options.paths = [paths, folder];
  return options;
}

/**
 * Reads a base config from a package: a workspace package if there is one, or else the installed
 * copy.
 */
async function readPackagedOptions(
  base: string,
  config: string,
  tree: Tree,
  seen: Set<string>,
): Promise<Options> {
  const [, name = '', rest] = PACKAGE_AND_PATH.exec(base) ?? [];
  const file = addJsonExtension(rest || 'tsconfig');
  const copy = await findNearestFile(config, [joinPath('node_modules', name, file)], tree);
  const installed = copy === null ? { isUnread: true } : await readOptions(copy, tree, seen);
  // Few base configs set an alias. The installed copy shows whether this one does, without the cost
  // of listing the repository.
  if (Object.keys(installed).length === 0) return installed;
  const folder = (await listWorkspacePackages(tree)).get(name);
  const own = folder === undefined ? null : joinPath(folder, file);
  return own !== null && (await tree.read(own)) !== null ? readOptions(own, tree, seen) : installed;
}

function addJsonExtension(config: string): string {
  return config.endsWith('.json') ? config : `${config}.json`;
}

function parsePathAliases(patterns: JsonObject, base: string, project = base): Alias[] {
  return Object.entries(patterns).map(([pattern, targets]) => ({
    pattern,
    targets: collectStrings(targets).map((target) => {
      const [, inProject] = /^\$\{configDir\}(.*)/.exec(target) ?? [];
      return inProject === undefined ? joinPath(base, target) : joinPath(project, inProject);
    }),
  }));
}

/**
 * Returns the strings nested in `value`. Targets come alone, in lists, or under conditions such as
 * `node` and `default`.
 */
function collectStrings(value: unknown, depth = 4): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null || depth === 0) return [];
  return Object.values(value).flatMap((child) => collectStrings(child, depth - 1));
}

async function readJson(path: string, tree: Tree): Promise<JsonObject> {
  const text = path.startsWith('../') ? null : await tree.read(path);
  const value = text === null ? null : await parseLeniently(text);
  return isObject(value) ? value : {};
}

async function parseLeniently(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    const { parse } = await import('jsonc-parser');
    // The parser recurses, and no real config opens this many brackets.
    return text.split(/[[{]/, 2001).length > 2000 ? null : parse(text);
  }
}
