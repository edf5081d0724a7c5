import { UserError } from '../../domain/errors.js';
import { RULE_KINDS, type RuleKind } from '../../domain/rule.js';
import { editDistance } from '../../prose/spelling.js';
import { excerpt } from '../../prose/text.js';

export function badRuleError(message: string, hint: string): UserError {
  return new UserError('bad-rule', message, { hint });
}

export function requireKind(name: string): RuleKind {
  return requireOneOf('directive', name, RULE_KINDS);
}

/**
 * Returns `name` if it is in `known`. Otherwise throws an error that suggests the nearest known
 * name.
 */
export function requireOneOf<T extends string>(what: string, name: string, known: readonly T[]): T {
  const found = known.find((candidate) => candidate === name);
  if (found) return found;
  const nearest = known.reduce((a, b) => (editDistance(name, b) < editDistance(name, a) ? b : a));
  throw badRuleError(
    `"${excerpt(name, 60)}" is not a rule ${what}.`,
    `Did you mean ${nearest}? The choices are ${known.join(', ')}.`,
  );
}

/**
 * Returns true for a directive, even a misspelt one, and false for a label such as `NOTE` or
 * `API_KEY`.
 */
export function isMeantAsDirective(name: string): boolean {
  if (/^(?:FORBID|REQUIRE)_[A-Z_]+$/.test(name)) return true;
  const looksLikeConstant = name.includes('_') || name === name.toUpperCase();
  return looksLikeConstant && RULE_KINDS.some((kind) => editDistance(name, kind) <= 3);
}
