// Reads a config that is JavaScript or TypeScript, and the repository's own files that it imports.

import { asTable, asText } from '../../domain/json.js';
import { joinPath } from '../../rules/paths.js';
import { findNodes, type SyntaxNode } from '../../rules/syntax/nodes.js';
import { parseSource } from '../../rules/syntax/parser.js';
import { distinctBy } from '../../system/lists.js';
import { type ConfigFile, type Configs, getConfigFolder } from './configs.js';
import { listNamedChildren, type ScriptBindings, ScriptEvaluator } from './script-values.js';
import { getMember, UnknownValue } from './unknown-values.js';

const SCRIPT = /\.[cm]?[jt]s$/;
const EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.mts', '.json'];
const SPECIFIER = /(?:\bfrom\s*|\brequire\(\s*)["']([^"'\n]+)["']/g;
const MAX_DEPTH = 4;

/** Reads a config in any format. The `data` of a script is its default export. */
export async function readConfigOrScript(path: string, configs: Configs): Promise<ConfigFile> {
  if (!SCRIPT.test(path)) return configs.readTable(path);
  const { data, texts } = await readModule(path, configs, []);
  return { path, data: getMember(data, 'default', 'its export'), texts };
}

/**
 * Returns the file that `specifier` names, by a path or as a workspace package, if the file is in
 * the repository.
 */
export async function resolveOwnModule(
  specifier: string,
  from: string,
  configs: Configs,
): Promise<string | undefined> {
  const place = specifier.startsWith('.')
    ? joinPath(from, '..', specifier)
    : await resolveInWorkspace(specifier, configs);
  if (place === undefined) return undefined;
  const stems = [place, joinPath(place, 'index')];
  const tried = [place, ...stems.flatMap((stem) => EXTENSIONS.map((ending) => stem + ending))];
  return [...tried, place.replace(/js$/, 'ts')].find((path) => configs.has(path));
}

async function resolveInWorkspace(
  specifier: string,
  configs: Configs,
): Promise<string | undefined> {
  const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  const manifests = configs.memoize('shared configs', () =>
    configs.paths.filter((path) => /(?:lint|config|biome)[^/]*\/package\.json$/.test(path)),
  );
  for (const path of manifests) {
    if (!(await configs.readText(path)).includes(`"${name}"`)) continue;
    const manifest = asTable((await configs.readTable(path).catch(() => undefined))?.data);
    if (manifest.name !== name) continue;
    const entry = asTable(manifest.exports)[`.${rest}`] ?? (rest ? undefined : manifest.exports);
    const targets = [entry, asTable(entry).import, asTable(entry).default, rest, manifest.main];
    return joinPath(getConfigFolder(path), targets.map(asText).find(Boolean) ?? '');
  }
  return undefined;
}

/**
 * The result's `data` holds each export by name. `trail` lists the files whose imports led to
 * `path`.
 */
async function readModule(path: string, configs: Configs, trail: string[]): Promise<ConfigFile> {
  if (!SCRIPT.test(path)) {
    const file = await configs.readTable(path);
    return { ...file, data: { ...asTable(file.data), default: file.data } };
  }
  return configs.memoize(`module ${path}`, async () => {
    const text = await configs.readText(path);
    const imported = new Map<string, ConfigFile>();
    for (const [, specifier = ''] of trail.length < MAX_DEPTH ? text.matchAll(SPECIFIER) : []) {
      const own = await resolveOwnModule(specifier, path, configs);
      if (!own || own === path || trail.includes(own)) continue;
      // A plugin's rules are code, and hold no config.
      if (/(?:^|\/)rules\/.*\/|plugin/.test(specifier)) continue;
      const [file] = await configs.tryRead(own, async () => [
        await readModule(own, configs, [...trail, path]),
      ]);
      if (file) imported.set(specifier, file);
    }
    const texts = [{ path, text }, ...[...imported.values()].flatMap((file) => file.texts)];
    const data = evaluateExports(parseSource('TypeScript', text), imported);
    return { path, data, texts: distinctBy(texts, (source) => source.path) };
  });
}

function evaluateExports(root: SyntaxNode, imported: Map<string, ConfigFile>): object {
  const evaluator = new ScriptEvaluator();
  const names: ScriptBindings = new Map();
  const exported = new Map<string, unknown>();
  const statements = listNamedChildren(root);
  for (const [specifier, { data }] of imported)
    names.set(`require ${specifier}`, () => asTable(data).default);
  evaluator.declare(statements, names);
  for (const statement of statements) {
    const source = statement.field('source')?.text().slice(1, -1);
    const lookUp = (name: string): unknown =>
      source === undefined
        ? names.get(name)?.()
        : getMember(imported.get(source)?.data, name, name);
    if (statement.kind() === 'import_statement') {
      const parts = listNamedChildren(listNamedChildren(statement)[0] ?? null);
      const defaultImport = parts.find((part) => part.kind() === 'identifier');
      if (defaultImport) names.set(defaultImport.text(), () => lookUp('default'));
      for (const [name, local] of listSpecifiers(statement)) names.set(local, () => lookUp(name));
    } else if (statement.kind() === 'export_statement') {
      const declared: ScriptBindings = new Map();
      evaluator.declare([statement], declared);
      for (const name of declared.keys()) exported.set(name, lookUp(name));
      for (const [name, alias] of listSpecifiers(statement)) exported.set(alias, lookUp(name));
      if (/^export\s+default\b/.test(statement.text()))
        exported.set('default', evaluator.evaluate(listNamedChildren(statement).at(-1), names));
    } else if (/^module\.exports\s*=/.test(statement.text())) {
      const value = evaluator.evaluate(listNamedChildren(statement)[0]?.field('right'), names);
      for (const entry of value instanceof UnknownValue ? [] : Object.entries(asTable(value)))
        exported.set(...entry);
      exported.set('default', value);
    }
  }
  return Object.fromEntries(exported);
}

function listSpecifiers(statement: SyntaxNode): [name: string, alias: string][] {
  return findNodes(statement, 'import_specifier', 'export_specifier').map((node) => {
    const name = node.field('name')?.text() ?? '';
    return [name, node.field('alias')?.text() ?? name];
  });
}
