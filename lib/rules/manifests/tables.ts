import { isObject, type JsonObject } from '../../domain/json.js';

export async function parseToml(text: string): Promise<JsonObject> {
  const { parse } = await import('smol-toml');
  return parse(text);
}

/** Parses every scalar as text, so that a package may be called `null` or `1e3`. */
export async function parseYamlTables(text: string): Promise<unknown> {
  const { parse } = await import('yaml');
  return parse(text, { schema: 'failsafe', merge: true, uniqueKeys: false, logLevel: 'error' });
}

export async function parseJsonWithComments(text: string): Promise<unknown> {
  const { parse } = await import('jsonc-parser');
  const errors: Parameters<typeof parse>[1] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError('Not JSON');
  return value;
}

/** Returns the values at a dotted path, where `*` is every member of a table or a list. */
function selectValues(root: unknown, path: string): unknown[] {
  const step = (values: unknown[], key: string): unknown[] =>
    values.flatMap((value) => {
      if (typeof value !== 'object' || value === null) return [];
      return key === '*' ? Object.values(value) : [(value as JsonObject)[key]];
    });
  return path.split('.').reduce(step, [root]);
}

export function selectStrings(root: unknown, ...paths: string[]): string[] {
  return paths
    .flatMap((path) => selectValues(root, path))
    .filter((value) => typeof value === 'string');
}

export function selectEntries(root: unknown, ...paths: string[]): [string, unknown][] {
  const tables = paths.flatMap((path) => selectValues(root, path));
  return tables.flatMap((table) => (isObject(table) ? Object.entries(table) : []));
}

/** Returns the version in `name = "1"`, or in `name = { version = "1" }`. */
export function getVersionField(spec: unknown): string | undefined {
  return typeof spec === 'string' ? spec : getStringField(spec, 'version');
}

export function getStringField(table: unknown, key: string): string | undefined {
  return isObject(table) && typeof table[key] === 'string' ? table[key] : undefined;
}

/**
 * Returns the offset of a key in a JSON or YAML table. The key may also appear elsewhere in the
 * text as a common word.
 */
export function findKeyOffset(text: string, table: string, key: string): number {
  const findKey = (name: string, from: number): number => {
    for (
      let offset = text.indexOf(name, from);
      offset >= 0;
      offset = text.indexOf(name, offset + 1)
    ) {
      const rest = text.slice(offset + name.length, offset + name.length + 9);
      if (/^["']?\s*:/.test(rest) && !/[\w@/.-]/.test(text.charAt(offset - 1))) return offset;
    }
    return from;
  };
  return findKey(key, findKey(table, 0));
}
