import { getErrorMessage } from '../../domain/errors.js';
import { isObject, type JsonObject, parseJsonOrNull } from '../../domain/json.js';
import { LIMITS, overLimitError } from '../../domain/limits.js';
import { excerpt } from '../../prose/text.js';
import { badRuleError } from './directive.js';

export const RULE_FORMS_HINT =
  'Write `KIND: value`, or `KIND: {value: VALUE, include_paths: [GLOB]}`. `git decide help rules` has a recipe for each kind.';

/** Parses the fields of a rule's long form. */
export async function parseRuleFields(text: string): Promise<JsonObject> {
  return parsePlainFields(text) ?? (await parseYamlFields(quoteVersions(text)));
}

/** YAML refuses a bare `>=20`, and takes curly quotes for part of it. */
function quoteVersions(text: string): string {
  return text.replace(/(?<=[{,] ?versions: )[“‘]?([<>!=~^][^"'”’,{}\n]*)[”’]?(?=[,}])/, '"$1"');
}

/** Removes the backticks around a value, which are only markup. */
export function stripBackticks(text: string): string {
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
function parsePlainFields(text: string): JsonObject | null {
  const fields = new Map<string, unknown>();
  let list: unknown[] | null = null;
  for (const line of text.split('\n').map((raw) => raw.trim())) {
    if (line === '' || line.startsWith('#')) continue;
    const [, key, rest] = /^(?:(\w+):|-)(?: (.*))?$/.exec(line) ?? [];
    if (key === 'examples' && rest === undefined) return null;
    const value = rest === undefined ? [] : parsePlainValue(rest.trim(), key);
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

function parsePlainValue(text: string, key: string | undefined): unknown {
  if (text.startsWith('"') || key === 'examples') return parseJsonOrNull(text);
  if (text.startsWith("'")) return /^'[^']*'$/.test(text) ? text.slice(1, -1) : null;
  if (text.startsWith('`')) return stripBackticks(text);
  if (/^[|>][\d+-]*$| #/.test(text)) return null;
  if (key === 'value' || !text.startsWith('[')) return text;
  if (/["'{]/.test(text) || !text.endsWith(']')) return parseJsonOrNull(text);
  const items = text.slice(1, -1).split(',');
  return items.map((item) => stripBackticks(item.trim())).filter(Boolean);
}

async function parseYamlFields(text: string): Promise<JsonObject> {
  if (/(?:[[{-]\s{0,8}){101}/.test(text)) {
    throw overLimitError('The nesting of a rule', `${LIMITS.nesting} levels`, RULE_FORMS_HINT);
  }
  const { parse } = await import('yaml');
  try {
    const fields: unknown = parse(text, { schema: 'failsafe', logLevel: 'error' });
    if (isObject(fields)) return fields;
  } catch (error) {
    const cause = excerpt(getErrorMessage(error).split('\n')[0] ?? '', 120).replace(/:$/, '');
    throw badRuleError(
      `The rule "${excerpt(text, 60)}" is not valid YAML: ${cause}.`,
      RULE_FORMS_HINT,
    );
  }
  throw badRuleError(`"${excerpt(text, 60)}" is not a rule.`, RULE_FORMS_HINT);
}
