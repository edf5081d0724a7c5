import { UserError } from '../../domain/errors.js';
import { RULE_KINDS, type RuleKind } from '../../domain/rule.js';
import { editDistance, findNearestWord } from '../../prose/spelling.js';
import { excerpt } from '../../prose/text.js';

export function badRuleError(message: string, hint: string): UserError {
  return new UserError('bad-rule', message, { hint });
}

/** The names that people guess for each kind of rule. The first that matches is suggested. */
const GUESSES: [name: RegExp, kind: RuleKind][] = [
  [/^BAN_(?:COMMIT|(?:COMMIT_)?(?:MESSAGE|MSG))$/, 'FORBID_MESSAGE'],
  [/^(?:MUST_)?(?:COMMIT(?:_[A-Z]+)?|MESSAGE(?:_[A-Z]+)?|CONVENTIONAL_COMMIT)$/, 'REQUIRE_MESSAGE'],
  [/^(?:MUST_)?(?:LAYER|LAYERING|ARCHITECTURE|BOUNDARIE)$/, 'REQUIRE_LAYERS'],
  [/^(?:MUST_|BAN_)?(?:FILE_?)?NAM(?:E|ING)(?:_CASE|_CONVENTION|_STYLE)?$/, 'REQUIRE_NAME'],
  [/^(?:BAN_)?(?:IMPORT|MODULE)$/, 'FORBID_IMPORT'],
  [
    /^(?:BAN_|MAX_|PIN_)?(?:DEP|DEPENDENC(?:Y|IE)|PACKAGE|LIB|LIBRARY|VERSION)$/,
    'FORBID_DEPENDENCY',
  ],
  [/^BAN_(?:LITERAL|TEXT|STRING|WORD)$/, 'FORBID_LITERAL'],
  [/^BAN_(?:PATTERN|REGEXP?)$/, 'FORBID_PATTERN'],
  [/^(?:BAN|FREEZE|PROTECT)_(?:PATH|FILE|FOLDER|DIR|DIRECTORY|EDIT|CHANGE)$/, 'FORBID_PATH'],
  [/^BAN_(?:CODE|CALL|FUNCTION|SYNTAX|API)$/, 'FORBID_CODE'],
  [/^BAN_(?:COMMAND|CMD|SHELL)$/, 'FORBID_COMMAND'],
  [/^MUST_(?:FILE|PATH|EXIST)$/, 'REQUIRE_PATH'],
  [/^MUST_(?:CHANGE|CHANGELOG|TEST|UPDATE)$/, 'REQUIRE_CHANGE'],
  [/^MUST_(?:HEADER|LICENSE|TEXT|LITERAL|REGEXP?)$/, 'REQUIRE_PATTERN'],
];

export function requireKind(name: string): RuleKind {
  const kind = RULE_KINDS.find((known) => known === name);
  if (kind) return kind;
  const meant = RULE_KINDS.find((known) => editDistance(name, known) <= 2) ?? guessKind(name);
  const choices = `The kinds are ${RULE_KINDS.join(', ')}. \`git decide help rules\` has a recipe for each.`;
  throw badRuleError(
    `"${excerpt(name, 60)}" is not a kind of rule.`,
    meant ? `Did you mean ${meant}? ${choices}` : choices,
  );
}

/** Returns the kind that a made-up name, such as `BAN_IMPORT` or `commit-message`, stands for. */
export function guessKind(name: string): RuleKind | undefined {
  const plain = name
    .toUpperCase()
    .replace(/[ -]/g, '_')
    .replace(/^(?:FORBID(?:DEN)?|BANNED|NO|DENY|DISALLOW|BLOCK|PROHIBIT|RESTRICT(?:ED)?)_/, 'BAN_')
    .replace(/^(?:REQUIRED?|ENFORCE)_/, 'MUST_')
    .replace(/S$/, '');
  return GUESSES.find(([form]) => form.test(plain))?.[1];
}

/**
 * Returns `name` if it is in `known`. Otherwise throws an error that suggests the nearest known
 * name.
 */
export function requireOneOf<T extends string>(what: string, name: string, known: readonly T[]): T {
  const found = known.find((candidate) => candidate === name);
  if (found) return found;
  const nearest =
    findNearestWord(name, known) ??
    known.find((word) => word.length > 2 && (name.includes(word) || word.includes(name)));
  throw badRuleError(
    `"${excerpt(name, 60)}" is not a rule ${what}.`,
    `${nearest ? `Did you mean ${nearest}? ` : ''}The choices are ${known.join(', ')}.`,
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
