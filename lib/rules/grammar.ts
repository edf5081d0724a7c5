import { isUserError, type UserError } from '../domain/errors.js';
import { isObject, type JsonObject } from '../domain/json.js';
import { LIMITS, requireShallow, requireSize } from '../domain/limits.js';
import { isDirectiveLine, RULE_FIELD_NAMES, type Rule, ruleText } from '../domain/rule.js';
import { stripInvisibles, unwrapPasted } from '../prose/pasted.js';
import { excerpt, toOneLine } from '../prose/text.js';
import { badRuleError, guessKind, isMeantAsDirective, requireKind } from './grammar/directive.js';
import { parseRuleFields, RULE_FORMS_HINT, stripBackticks } from './grammar/fields.js';
import { type ConstraintItem, splitConstraintItems } from './grammar/items.js';
import { parseShortValue } from './grammar/short-form.js';
import type { TypingContext } from './grammar/typed.js';
import { validateRule } from './grammar/validate.js';

// Matches `KIND: value`, where the directive may be in bold or in backticks.
const HEAD = /^(\*\*|`|)([A-Za-z][\w \\-]{0,40}?)(?:\1\s?[:：]|[:：]\1)(.*)$/s;
const FIELD = `(?:value|${RULE_FIELD_NAMES.join('|')})`;
const INLINE_FIELDS = new RegExp(`^\\{\\s*["']?${FIELD}["']?\\s*:.*\\}$`, 's');
const UNCLOSED_FIELDS = /^\{\s*value:[^}]*$/;
const FIELD_LINE = new RegExp(`^(\\s*)(?:[-*+] )?(?=${FIELD}:)`);

/** What an ADR's Constraints section says. */
export interface Constraints {
  rules: Rule[];
  /** The bullets that are not directives. */
  prose: string[];
  /** The lines that are meant as rules but are invalid. */
  refused: { text: string; error: UserError }[];
  warnings: string[];
}

/** Reads the short form, or the long form as YAML text or as an object. */
export function parseRule(input: string | object): Promise<Rule> {
  return parseTypedRule(input, {});
}

/** Like `parseRule`, for a front end that can show warnings or resolve an absolute path. */
export async function parseTypedRule(input: string | object, typing: TypingContext): Promise<Rule> {
  if (typeof input !== 'string') return parseRuleObject(input, typing);
  requireSize('A rule', input, 2 * LIMITS.fieldBytes);
  const text = stripOuterQuotes(input.trim()).replace(/^[-*•] +/, '');
  if (/^(?:\{|(?:kind|type|value):)/.test(text))
    return parseRuleObject(await parseRuleFields(text), typing);
  const [head = '', ...rest] = text.split(/\r?\n/);
  return parseRuleLines(head, rest, typing);
}

/** A shell leaves curly quotes around a rule, and cmd.exe leaves single quotes too. */
function stripOuterQuotes(text: string): string {
  return /^['“‘][A-Z_]+:/.test(text) ? unwrapPasted(text) : text;
}

/**
 * Parses a Constraints section. Each line that names a directive becomes a rule, a refusal or a
 * warning.
 */
export async function parseConstraints(markdown: string): Promise<Constraints> {
  const constraints: Constraints = { rules: [], prose: [], refused: [], warnings: [] };
  const doubt = (message: string): void => void constraints.warnings.push(message);
  const { items, fenced } = splitConstraintItems(markdown, isDirective);
  const unread = [...fenced];
  for (const item of items) {
    const lines = [item.head, ...item.rest];
    if (!isDirective(item.head)) {
      if (item.bullet && item.head) constraints.prose.push(toOneLine(lines.join(' ')));
      const [, name = ''] = /^\W{0,2}([A-Z]+_[A-Z_]+)\W{0,2}:/.exec(item.head) ?? [];
      const meant = guessKind(name);
      if (meant)
        doubt(`${name} is not a kind of rule, so it is only advice. Did you mean ${meant}?`);
      unread.push(...lines);
      continue;
    }
    try {
      constraints.rules.push(await parseRuleLines(item.head, listFieldLines(item), { doubt }));
    } catch (error) {
      if (!isUserError(error)) throw error;
      constraints.refused.push({ text: toOneLine(lines.join(' ')), error });
    }
  }
  for (const line of unread.filter(isDirectiveLine)) {
    doubt(
      `"${excerpt(line, 80)}" is not read as a rule. Write it as a bullet of its own, \`- KIND: value\`, outside any table or fence.`,
    );
  }
  return constraints;
}

/**
 * Returns text that `parseRule` can read back, and that stays one list item when put after "- ".
 */
export function formatRule(rule: Rule): string {
  const { kind, value } = rule;
  const lines = RULE_FIELD_NAMES.flatMap((name) => {
    const given = rule[name];
    if (given === undefined) return [];
    const isWord = typeof given === 'string' && /^\w+$/.test(given);
    return `    ${name}: ${isWord ? given : JSON.stringify(given)}`;
  });
  if (lines.length === 0 && fitsShortForm(rule)) return ruleText(rule);
  return [`${kind}:`, `    value: ${JSON.stringify(value)}`, ...lines].join('\n');
}

/** Returns true if parsing the short form would return the same value, with no warning. */
function fitsShortForm({ kind, value }: Rule): boolean {
  if (value !== toOneLine(value) || /^[`'"{]/.test(value)) return false;
  const doubts: string[] = [];
  try {
    return (
      parseShortValue(kind, value, { doubt: (message) => doubts.push(message) }) === value &&
      !doubts[0]
    );
  } catch (error) {
    if (!isUserError(error)) throw error;
    return false;
  }
}

function parseHead(line: string): { name: string; tail: string } | null {
  const text = line.trim().replace(/^[^:]*/, stripInvisibles);
  const [, , name, tail = ''] = HEAD.exec(stripBackticks(text)) ?? [];
  return name === undefined ? null : { name: name.replaceAll('\\_', '_'), tail: tail.trim() };
}

/**
 * Returns true for a record's constraint that its document meant as a rule, but that was refused.
 */
export function isRefusedRule(constraint: string): boolean {
  return /_/.test(constraint.slice(0, 20)) && isDirective(constraint);
}

function isDirective(head: string): boolean {
  const name = parseHead(head)?.name ?? /^([A-Z_]+)(?: \S+)?$/.exec(head)?.[1];
  return name !== undefined && isMeantAsDirective(name);
}

/**
 * Returns the lines that hold an item's fields. Under a short form, a remark may come before the
 * fields, and the fields may be bullets.
 */
function listFieldLines({ head, rest }: ConstraintItem): string[] {
  const first = rest.findIndex((line) => line.trim() !== '');
  const hasFields = parseHead(head)?.tail === '' || /^\s*[a-z_]+:/.test(rest[first] ?? '');
  const start = hasFields ? 0 : rest.findIndex((line) => FIELD_LINE.test(line));
  return start < 0 ? [] : rest.slice(start).map((line) => line.replace(FIELD_LINE, '$1'));
}

async function parseRuleLines(line: string, rest: string[], typing: TypingContext): Promise<Rule> {
  const head = parseHead(line);
  if (!head) throw notARuleError(line);
  const kind = requireKind(head.name);
  const fields = rest.some((text) => text.trim()) ? await parseRuleFields(rest.join('\n')) : {};
  if (head.tail === '') return validateRule(kind, fields, typing);
  if (UNCLOSED_FIELDS.test(head.tail))
    throw badRuleError(`"${excerpt(head.tail, 60)}" has no closing brace.`, RULE_FORMS_HINT);
  const inline = INLINE_FIELDS.test(head.tail)
    ? await parseRuleFields(head.tail)
    : { value: parseShortValue(kind, head.tail, typing) };
  return validateRule(kind, { ...fields, ...inline }, typing);
}

function notARuleError(line: string): UserError {
  const [, name, value] = /^([A-Z]+_[A-Z_]+)[\s=]+(\S.*)/.exec(line) ?? [];
  const hint = name ? `Write ${requireKind(name)}: ${excerpt(value ?? '', 80)}` : RULE_FORMS_HINT;
  return badRuleError(`"${excerpt(line, 60)}" is not a rule.`, hint);
}

async function parseRuleObject(input: unknown, typing: TypingContext): Promise<Rule> {
  requireShallow('a rule', input);
  const { kind, type, ...fields }: JsonObject = isObject(input) ? input : {};
  const named = kind ?? type;
  if (typeof named === 'string') return validateRule(requireKind(named), fields, typing);
  const name = Object.keys(fields).find(isMeantAsDirective);
  if (name === undefined) throw badRuleError('A rule names no directive.', RULE_FORMS_HINT);
  const { [name]: body, ...beside } = fields;
  const given = { ...(isObject(body) ? body : { value: body }), ...beside };
  return validateRule(requireKind(name), given, typing);
}
