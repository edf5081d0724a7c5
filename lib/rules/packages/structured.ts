import { isObject, type JsonObject } from '../../domain/json.js';
import { requirementName } from './line-based.js';
import type { Declared } from './manifest.js';

const NPM_TABLES = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];

/** An alias, `"dates": "npm:moment@2"`, depends on the package that it points to. */
export function npmDependencies(text: string): Declared[] {
  const manifest: unknown = JSON.parse(text);
  return NPM_TABLES.flatMap((table) => {
    const from = text.indexOf(`"${table}"`);
    return entriesAt(manifest, table).map(([key, version]) => ({
      name: (typeof version === 'string' && /^npm:(@?[^@]+)/.exec(version)?.[1]) || key,
      start: Math.max(text.indexOf(`"${key}"`, from), 0),
    }));
  });
}

export async function pyprojectDependencies(text: string): Promise<Declared[]> {
  const toml = await parseToml(text);
  const requirements = [
    'project.dependencies',
    'project.optional-dependencies.*',
    'dependency-groups.*',
    'build-system.requires',
    'tool.uv.dev-dependencies',
    'tool.pdm.dev-dependencies.*',
    'tool.hatch.envs.*.dependencies',
    'tool.hatch.envs.*.extra-dependencies',
  ].flatMap((path) => valuesAt(toml, `${path}.*`));
  const poetry = ['dependencies', 'dev-dependencies', 'group.*.dependencies'].flatMap((path) =>
    entriesAt(toml, `tool.poetry.${path}`).map(([name]) => name),
  );
  const names = requirements.flatMap(
    (one) => (typeof one === 'string' && requirementName(one)) || [],
  );
  return [...names, ...poetry.filter((name) => name !== 'python')].map((name) => ({ name }));
}

export async function pipfileDependencies(text: string): Promise<Declared[]> {
  const toml = await parseToml(text);
  return ['packages', 'dev-packages'].flatMap((at) =>
    entriesAt(toml, at).map(([name]) => ({ name })),
  );
}

/** A rename, `dates = { package = "chrono" }`, depends on the crate that it points to. */
export async function cargoDependencies(text: string): Promise<Declared[]> {
  const toml = await parseToml(text);
  const tables = ['', 'dev-', 'dev_', 'build-', 'build_'].map((kind) => `${kind}dependencies`);
  return ['', 'workspace.', 'target.*.']
    .flatMap((place) => tables.flatMap((table) => entriesAt(toml, place + table)))
    .map(([key, spec]) => ({ name: textAt(spec, 'package') ?? key }));
}

/** A Gradle version catalog. */
export async function catalogDependencies(text: string): Promise<Declared[]> {
  return entriesAt(await parseToml(text), 'libraries').map(([, spec]) => {
    const apart = `${textAt(spec, 'group')}:${textAt(spec, 'name')}`;
    const coordinates = typeof spec === 'string' ? spec : (textAt(spec, 'module') ?? apart);
    return { name: coordinates.split(':', 2).join(':') };
  });
}

async function parseToml(text: string): Promise<JsonObject> {
  const { parse } = await import('smol-toml');
  return parse(text);
}

/** The values at a dotted path, where `*` is every member of a table or a list. */
function valuesAt(root: unknown, path: string): unknown[] {
  const step = (values: unknown[], key: string): unknown[] =>
    values.flatMap((value) => {
      if (typeof value !== 'object' || value === null) return [];
      return key === '*' ? Object.values(value) : [(value as JsonObject)[key]];
    });
  return path.split('.').reduce(step, [root]);
}

function entriesAt(root: unknown, path: string): [string, unknown][] {
  return valuesAt(root, path).flatMap((table) => (isObject(table) ? Object.entries(table) : []));
}

function textAt(table: unknown, key: string): string | undefined {
  return isObject(table) && typeof table[key] === 'string' ? table[key] : undefined;
}
