// Reads a config that is JavaScript or TypeScript, and the repository's own files that it imports.

import { asTable, asText } from '../../domain/json.js';
import { joinPath } from '../../rules/paths.js';
import { nodesOf, type SyntaxNode } from '../../rules/syntax/nodes.js';
import { parseSource } from '../../rules/syntax/parser.js';
import { distinctBy } from '../../system/lists.js';
import { type ConfigFile, type Configs, folderOfConfig } from './configs.js';
import { partsOfNode, type ScriptNames, ScriptValues } from './script-values.js';
import { memberOfValue, Unsettled } from './unsettled.js';

const SCRIPT = /\.[cm]?[jt]s$/;
const ENDINGS = ['.js', '.mjs', '.cjs', '.ts', '.mts', '.json'];
const SPECIFIER = /(?:\bfrom\s*|\brequire\(\s*)["']([^"'\n]+)["']/g;
const MOST_HOPS = 4;

/** Reads a config in any format. The `data` of a script is its default export. */
export async function configOrScript(path: string, configs: Configs): Promise<ConfigFile> {
  if (!SCRIPT.test(path)) return configs.table(path);
  const { data, texts } = await moduleAt(path, configs, []);
  return { path, data: memberOfValue(data, 'default', 'its export'), texts };
}

/**
 * Returns the file that `specifier` names, by a path or as a workspace package, if the file is in
 * the repository.
 */
export async function ownModule(
  specifier: string,
  from: string,
  configs: Configs,
): Promise<string | undefined> {
  const place = specifier.startsWith('.')
    ? joinPath(from, '..', specifier)
    : await inWorkspace(specifier, configs);
  if (place === undefined) return undefined;
  const stems = [place, joinPath(place, 'index')];
  const tried = [place, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))];
  return [...tried, place.replace(/js$/, 'ts')].find((path) => configs.has(path));
}

async function inWorkspace(specifier: string, configs: Configs): Promise<string | undefined> {
  const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  const manifests = configs.kept('shared configs', () =>
    configs.paths.filter((path) => /(?:lint|config|biome)[^/]*\/package\.json$/.test(path)),
  );
  for (const path of manifests) {
    if (!(await configs.text(path)).includes(`"${name}"`)) continue;
    const manifest = asTable((await configs.table(path).catch(() => undefined))?.data);
    if (manifest.name !== name) continue;
    const entry = asTable(manifest.exports)[`.${rest}`] ?? (rest ? undefined : manifest.exports);
    const targets = [entry, asTable(entry).import, asTable(entry).default, rest, manifest.main];
    return joinPath(folderOfConfig(path), targets.map(asText).find(Boolean) ?? '');
  }
  return undefined;
}

/**
 * The result's `data` holds each export by name. `trail` lists the files whose imports led to
 * `path`.
 */
async function moduleAt(path: string, configs: Configs, trail: string[]): Promise<ConfigFile> {
  if (!SCRIPT.test(path)) {
    const file = await configs.table(path);
    return { ...file, data: { ...asTable(file.data), default: file.data } };
  }
  return configs.kept(`module ${path}`, async () => {
    const text = await configs.text(path);
    const imported = new Map<string, ConfigFile>();
    for (const [, specifier = ''] of trail.length < MOST_HOPS ? text.matchAll(SPECIFIER) : []) {
      const own = await ownModule(specifier, path, configs);
      if (!own || own === path || trail.includes(own)) continue;
      // A plugin's rules are code, and hold no config.
      if (/(?:^|\/)rules\/.*\/|plugin/.test(specifier)) continue;
      const [file] = await configs.attempt(own, async () => [
        await moduleAt(own, configs, [...trail, path]),
      ]);
      if (file) imported.set(specifier, file);
    }
    const texts = [{ path, text }, ...[...imported.values()].flatMap((file) => file.texts)];
    const data = exportsOf(parseSource('TypeScript', text), imported);
    return { path, data, texts: distinctBy(texts, (source) => source.path) };
  });
}

function exportsOf(root: SyntaxNode, imported: Map<string, ConfigFile>): object {
  const evaluator = new ScriptValues();
  const names: ScriptNames = new Map();
  const exported = new Map<string, unknown>();
  const statements = partsOfNode(root);
  for (const [specifier, { data }] of imported)
    names.set(`require ${specifier}`, () => asTable(data).default);
  evaluator.declare(statements, names);
  for (const statement of statements) {
    const source = statement.field('source')?.text().slice(1, -1);
    const lookUp = (name: string): unknown =>
      source === undefined
        ? names.get(name)?.()
        : memberOfValue(imported.get(source)?.data, name, name);
    if (statement.kind() === 'import_statement') {
      const parts = partsOfNode(partsOfNode(statement)[0] ?? null);
      const defaultImport = parts.find((part) => part.kind() === 'identifier');
      if (defaultImport) names.set(defaultImport.text(), () => lookUp('default'));
      for (const [name, local] of specifiersIn(statement)) names.set(local, () => lookUp(name));
    } else if (statement.kind() === 'export_statement') {
      const declared: ScriptNames = new Map();
      evaluator.declare([statement], declared);
      for (const name of declared.keys()) exported.set(name, lookUp(name));
      for (const [name, alias] of specifiersIn(statement)) exported.set(alias, lookUp(name));
      if (/^export\s+default\b/.test(statement.text()))
        exported.set('default', evaluator.of(partsOfNode(statement).at(-1), names));
    } else if (/^module\.exports\s*=/.test(statement.text())) {
      const value = evaluator.of(partsOfNode(statement)[0]?.field('right'), names);
      for (const entry of value instanceof Unsettled ? [] : Object.entries(asTable(value)))
        exported.set(...entry);
      exported.set('default', value);
    }
  }
  return Object.fromEntries(exported);
}

function specifiersIn(statement: SyntaxNode): [name: string, alias: string][] {
  return nodesOf(statement, 'import_specifier', 'export_specifier').map((node) => {
    const name = node.field('name')?.text() ?? '';
    return [name, node.field('alias')?.text() ?? name];
  });
}
