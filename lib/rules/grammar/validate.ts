import type { JsonObject } from '../../domain/json.js';
import { isObject } from '../../domain/json.js';
import { LIMITS, requireSize } from '../../domain/limits.js';
import {
  EXAMPLE_SIDES,
  RULE_FIELD_NAMES,
  RULE_FIELDS,
  RULE_KINDS,
  type Rule,
  type RuleExample,
  type RuleExamples,
  type RuleField,
  type RuleKind,
} from '../../domain/rule.js';
import { unwrapPasted } from '../../prose/pasted.js';
import { DIRECTIVES } from '../directives.js';
import { badRuleError, requireOneOf } from './directive.js';
import { RULE_FORMS_HINT } from './fields.js';
import { normalizeRuleValue, normalizeTypedGlob, type TypingContext } from './typed.js';

const EXAMPLES_HINT =
  'Write examples: {breaks: [...], passes: [...]}. Each is {path, content}, a command line for FORBID_COMMAND, or the message for a rule about messages.';

const SHARED_FIELDS = ['include_paths', 'exclude_paths', 'level', 'examples'];

/** Validates the fields, and returns the rule in its stored form, with defaults left out. */
export async function validateRule(
  kind: RuleKind,
  fields: JsonObject,
  typing: TypingContext,
): Promise<Rule> {
  for (const name of Object.keys(fields))
    requireOneOf('field', name, ['value', ...RULE_FIELD_NAMES]);
  const rule: Rule = { kind, value: await validateValue(kind, fields.value, typing) };
  for (const name of RULE_FIELD_NAMES) {
    const value =
      fields[name] == null ? undefined : await validateField(kind, name, fields[name], typing);
    if (value !== undefined && shouldKeepField(kind, name === 'in' ? `in: ${value}` : name)) {
      Object.assign(rule, { [name]: value });
    }
  }
  return DIRECTIVES[kind].readRule?.(rule) ?? rule;
}

function shouldKeepField(kind: RuleKind, field: string): boolean {
  const listFields = (ruleKind: RuleKind): string[] => [
    ...SHARED_FIELDS,
    ...DIRECTIVES[ruleKind].fields,
  ];
  if (listFields(kind).includes(field)) return true;
  // The other directives ignore comments anyway, so the field is dropped without an error.
  if (field === 'in: code') return false;
  const kindsWithField = RULE_KINDS.filter((ruleKind) => listFields(ruleKind).includes(field));
  throw badRuleError(
    `${kind} does not take \`${field}\`.`,
    `It takes ${listFields(kind).join(', ')}. \`${field}\` is for ${kindsWithField.join(', ')}.`,
  );
}

async function validateValue(
  kind: RuleKind,
  given: unknown,
  typing: TypingContext,
): Promise<string> {
  return DIRECTIVES[kind].readValue(
    normalizeRuleValue(kind, validateText(kind, 'value', given), typing),
  );
}

function validateText(kind: RuleKind, name: string, given: unknown): string {
  const text = typeof given === 'number' ? String(given) : given;
  if (typeof text !== 'string' || text.trim() === '') {
    throw badRuleError(
      `${kind} needs ${name === 'value' ? 'a value,' : name} as text.`,
      RULE_FORMS_HINT,
    );
  }
  requireSize(`The ${name} of ${kind}`, text, LIMITS.fieldBytes);
  return text;
}

/** Returns the field's stored value, or undefined if the value is the default. */
async function validateField(
  kind: RuleKind,
  name: RuleField,
  given: unknown,
  typing: TypingContext,
): Promise<unknown> {
  const form = RULE_FIELDS[name];
  const list: unknown[] = Array.isArray(given) ? given : [given];
  switch (form.holds) {
    case 'globs':
      return validatePaths(kind, name, list, typing);
    case 'values':
      return omitIfEmpty(await Promise.all(list.map((item) => validateValue(kind, item, typing))));
    case 'text':
      return validateText(kind, name, given);
    case 'flag':
      return validateChoice(name, given, ['true', 'false']) === 'true' || undefined;
    case 'examples':
      return validateExamples(kind, given);
    case 'choices': {
      const chosen = list.map((item) => validateChoice(name, item, form.of));
      return omitIfEmpty(form.of.filter((option) => chosen.includes(option)));
    }
    case 'choice': {
      const chosen = validateChoice(name, given, form.of);
      return chosen === form.unstated ? undefined : chosen;
    }
  }
}

function validatePaths(
  kind: RuleKind,
  name: string,
  globs: unknown[],
  typing: TypingContext,
): string[] | undefined {
  if (!globs.every((glob) => typeof glob === 'string')) {
    throw badRuleError(`${name} of ${kind} is not a list of globs.`, `Write ${name}: ["src/**"].`);
  }
  if (globs.length > 0 || name === 'exclude_paths')
    return omitIfEmpty(globs.map((glob) => normalizeTypedGlob(glob, typing)));
  throw badRuleError(
    `${name} of ${kind} is empty.`,
    'List at least one glob, or leave the field out.',
  );
}

function omitIfEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

function validateChoice(name: string, given: unknown, choices: readonly string[]): string {
  const what = { level: 'level', in: 'place' }[name] ?? `choice for \`${name}\``;
  const typed =
    typeof given === 'string' ? unwrapPasted(given).toLowerCase() : JSON.stringify(given);
  return requireOneOf(what, typed, choices);
}

/** Returns a rule's examples in their stored form, or undefined if there are none. */
function validateExamples(kind: RuleKind, given: unknown): RuleExamples | undefined {
  if (!isObject(given))
    throw badRuleError(`The examples of ${kind} are not in two lists.`, EXAMPLES_HINT);
  requireSize(`The examples of ${kind}`, JSON.stringify(given), LIMITS.fieldBytes);
  for (const side of Object.keys(given)) requireOneOf('list of examples', side, EXAMPLE_SIDES);
  const sides = EXAMPLE_SIDES.flatMap((side) => {
    const examples = [given[side] || []].flat().map((example) => validateExample(kind, example));
    return examples.length > 0 ? [[side, examples]] : [];
  });
  return sides.length > 0 ? Object.fromEntries(sides) : undefined;
}

function validateExample(kind: RuleKind, given: unknown): RuleExample {
  if (typeof given === 'string' && given.trim() !== '') return given;
  const { path, content = '', ...others } = isObject(given) ? given : {};
  const isFile = typeof path === 'string' && /[^./\s]/.test(path) && typeof content === 'string';
  if (!isFile || Object.keys(others).length > 0) {
    throw badRuleError(`An example of ${kind} is neither a file nor a text.`, EXAMPLES_HINT);
  }
  return { path: path.trim().replace(/^(?:\.?\/)+/, ''), content };
}
