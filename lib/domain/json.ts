export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Returns null for a text that is not JSON. */
export function parseJsonOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Returns null for a text that is not a JSON object. */
export function parseJsonObject(text: string): JsonObject | null {
  const value = parseJsonOrNull(text);
  return isObject(value) ? value : null;
}

/**
 * Returns a list as it is, and wraps a single value in a list. Null and undefined become an empty
 * list.
 */
export function asList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

export function asTexts(value: unknown): string[] {
  return asList(value).filter((item): item is string => typeof item === 'string' && item !== '');
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value.trim() : '';
}

/** Returns the object at the path `keys` within `value`, or an empty object. */
export function asTable(value: unknown, ...keys: string[]): JsonObject {
  const found = keys.reduce((parent, key) => (isObject(parent) ? parent[key] : undefined), value);
  return isObject(found) ? found : {};
}

/** Compact JSON with sorted keys: the same bytes for the same value, on every machine. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  let members = '';
  for (const key of Object.keys(value).sort()) {
    if (value[key] === undefined) continue;
    members += `${members && ','}${JSON.stringify(key)}:${canonicalJson(value[key])}`;
  }
  return `{${members}}`;
}
