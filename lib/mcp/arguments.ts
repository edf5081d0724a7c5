import { UserError } from '../domain/errors.js';
import { isObject, type JsonObject } from '../domain/json.js';
import { requireShallow } from '../domain/limits.js';
import { unwrapPasted } from '../prose/pasted.js';
import { findNearestWord } from '../prose/spelling.js';
import { excerpt } from '../prose/text.js';
import type { Schema } from './schema.js';

export interface CheckedArguments {
  values: JsonObject;
  /** The argument names that the tool does not take, and that resemble none that it does take. */
  ignored: string[];
}

/**
 * Returns a call's arguments with their defaults filled in. Throws a UserError that names the first
 * invalid argument.
 */
export function checkArguments(schema: Schema, given: unknown): CheckedArguments {
  requireShallow('the arguments', given);
  const ignored: string[] = [];
  return { values: checkObject(schema, given ?? {}, '', ignored), ignored };
}

function checkValue(schema: Schema, raw: unknown, name: string, ignored: string[]): unknown {
  if (schema.take) return schema.take(raw);
  const given = schema.coerce ? schema.coerce(raw) : raw;
  switch (schema.type) {
    case 'string':
      return checkString(schema, given, name);
    case 'integer':
      return checkInteger(schema, given, name);
    case 'boolean':
      return typeof given === 'boolean' ? given : refuse(`${name} must be true or false.`);
    case 'array':
      if (!Array.isArray(given)) return refuse(`${name} must be an array.`);
      return given.map((item, index) =>
        checkValue(schema.items as Schema, item, `${name}[${index}]`, ignored),
      );
    case 'object':
      return checkObject(schema, given, name, ignored);
  }
}

function checkString({ enum: choices }: Schema, given: unknown, name: string): string {
  if (typeof given !== 'string') return refuse(`${name} must be a string.`);
  if (!choices) return given;
  const chosen = choices.find((choice) => choice === unwrapPasted(given).toLowerCase());
  return chosen ?? refuse(`${name} must be one of: ${choices.join(', ')}.`);
}

function checkInteger({ minimum = 0 }: Schema, given: unknown, name: string): number {
  const value = typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given;
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= minimum) return value;
  return refuse(`${name} must be a whole number, ${minimum} or more.`);
}

function checkObject(schema: Schema, given: unknown, name: string, ignored: string[]): JsonObject {
  if (!isObject(given)) return refuse(`${name || 'The arguments'} must be an object.`);
  const { properties = {}, required = [], additionalProperties: others } = schema;
  const qualify = (key: string): string => (name ? `${name}.` : '') + excerpt(key, 60);
  const unknownKeys = Object.keys(given).filter((key) => !Object.hasOwn(properties, key));
  const extra = unknownKeys.flatMap((key) => {
    if (others) return [[key, checkValue(others, given[key], qualify(key), ignored)]];
    ignored.push(requireIgnorable(schema, key, qualify(key)));
    return [];
  });
  const own = Object.entries(properties).map(([key, property]) => {
    const value = given[key];
    if (!required.includes(key) && isBlank(property, value)) return [key, property.default];
    if (value === undefined || value === null) return refuse(`${qualify(key)} is required.`);
    return [key, checkValue(property, value, qualify(key), ignored)];
  });
  return Object.fromEntries([...own, ...extra]);
}

// Some models fill in every optional argument with an empty value of its type, such as "" or 0.
function isBlank({ minimum }: Schema, value: unknown): boolean {
  return value === undefined || value === null || value === '' || (value === 0 && minimum === 1);
}

/**
 * Returns `name` if this unknown argument can be ignored. Throws if the schema allows no other
 * names, or if the name looks misspelt, because ignoring it would lose its value.
 */
function requireIgnorable(schema: Schema, key: string, name: string): string {
  const known = Object.keys(schema.properties ?? {});
  const nearest = findNearestWord(key, known);
  if (!nearest && schema.additionalProperties !== false) return name;
  const hint = nearest ? `Did you mean ${nearest}?` : `The names are: ${known.join(', ')}.`;
  return refuse(`There is no argument ${name}.`, hint);
}

function refuse(message: string, hint = "The tool's input schema lists what it takes."): never {
  throw new UserError('usage', message, { hint });
}
