import { messageOf } from '../../domain/errors.js';
import { isObject, type JsonObject, jsonOrNull } from '../../domain/json.js';
import { LIMITS, overLimit } from '../../domain/limits.js';
import { excerpt } from '../../prose/text.js';
import { badRule } from './directive.js';

export const FORMS =
  'Write `KIND: value`, or `KIND:` with value and other fields, such as include_paths, indented under it.';

/** Parses the fields of a rule's long form. */
export async function ruleFields(text: string): Promise<JsonObject> {
  return plainFields(text) ?? (await yamlFields(text));
}

/** Removes the backticks around a value, which are only markup. */
export function withoutBackticks(text: string): string {
  const fence = /^`{1,3}/.exec(text)?.[0];
  const inner = fence && text.endsWith(fence) ? text.slice(fence.length, -fence.length) : '';
  if (!fence || inner === '' || inner.includes(fence)) return text;
  return fence.length > 1 ? inner.trim() : inner;
}

/**
 * Parses one field to a line, many times faster than a YAML parser. It also accepts the unquoted
 * values that people write and YAML refuses, such as `@scope/name` and `*.sql`. Returns null for
 * text in any other form.
 */
function plainFields(text: string): JsonObject | null {
  const fields = new Map<string, unknown>();
  let list: unknown[] | null = null;
  for (const line of text.split('\n').map((raw) => raw.trim())) {
    if (line === '' || line.startsWith('#')) continue;
    const [, key, rest] = /^(?:(\w+):|-)(?: (.*))?$/.exec(line) ?? [];
    if (key === 'examples' && rest === undefined) return null;
    const value = rest === undefined ? [] : plainValue(rest.trim(), key);
    const isMisplaced = key === undefined ? !list || !rest : fields.has(key);
    if (value === null || isMisplaced) return null;
    if (key === undefined) list?.push(value);
    else {
      fields.set(key, value);
      list = rest === undefined ? (value as unknown[]) : null;
    }
  }
  return Object.fromEntries(fields);
}

function plainValue(text: string, key: string | undefined): unknown {
  if (text.startsWith('"') || key === 'examples') return jsonOrNull(text);
  if (text.startsWith("'")) return /^'[^']*'$/.test(text) ? text.slice(1, -1) : null;
  if (text.startsWith('`')) return withoutBackticks(text);
  if (/^[|>][\d+-]*$| #/.test(text)) return null;
  if (key === 'value' || !text.startsWith('[')) return text;
  if (/["'{]/.test(text) || !text.endsWith(']')) return jsonOrNull(text);
  const items = text.slice(1, -1).split(',');
  return items.map((item) => withoutBackticks(item.trim())).filter(Boolean);
}

async function yamlFields(text: string): Promise<JsonObject> {
  if (/(?:[[{-]\s{0,8}){101}/.test(text)) {
    throw overLimit('The nesting of a rule', `${LIMITS.nesting} levels`, FORMS);
  }
  const { parse } = await import('yaml');
  try {
    const fields: unknown = parse(text, { schema: 'failsafe', logLevel: 'error' });
    if (isObject(fields)) return fields;
  } catch (error) {
    const cause = excerpt(messageOf(error).split('\n')[0] ?? '', 120).replace(/:$/, '');
    throw badRule(`The rule "${excerpt(text, 60)}" is not valid YAML: ${cause}.`, FORMS);
  }
  throw badRule(`"${excerpt(text, 60)}" is not a rule.`, FORMS);
}
