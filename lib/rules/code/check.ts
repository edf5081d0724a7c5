import { UserError } from '../../domain/errors.js';
import type { Rule } from '../../domain/rule.js';
import { excerpt } from '../../prose/text.js';
import { CannotCheck } from '../unchecked.js';
import { CODE_LANGUAGES, DIALECTS, type Grammar } from './dialects.js';
import { METAVARIABLE } from './literals.js';
import { buildRuleMatcher, findParseFailure, type ParseFailure } from './pattern.js';

const MAX_LENGTH = 1000;
const SYNTAX_HINT =
  'Write one whole expression, statement or declaration, with $NAME for any one part and $$$ for any number.';

/**
 * Returns the rule with its language in stored form. Throws a UserError if the rule could match no
 * code.
 */
export function validateCodeRule(given: Rule): Rule {
  const rule = given.language ? { ...given, language: requireLanguage(given.language) } : given;
  const patterns = [rule.value, rule.inside, rule.not_inside].filter(
    (pattern) => pattern !== undefined,
  );
  for (const pattern of patterns) rejectCommonMistakes(pattern, rule);
  const dialects = DIALECTS.filter(
    ({ languages }) => !rule.language || languages.includes(rule.language),
  );
  const grammars = [...new Set(dialects.map(({ grammar }) => grammar))];
  try {
    if (grammars.some((grammar) => buildRuleMatcher(rule, grammar))) return rule;
    throw (
      patterns
        .map((pattern) => explainParseFailure(pattern, grammars, rule.language))
        .find(Boolean) ??
      badPatternError(
        rule.value,
        'parses in no language that `inside` and `not_inside` parse in',
        'Write them all in one language.',
      )
    );
  } catch (error) {
    // The grammar is missing here. The rule is kept for teammates who have the grammar, and on this
    // machine its files are reported as not checked.
    if (error instanceof CannotCheck) return rule;
    throw error;
  }
}

function requireLanguage(name: string): string {
  const [stored] = CODE_LANGUAGES.find((names) => names.includes(name.trim().toLowerCase())) ?? [];
  if (stored) return stored;
  throw new UserError('bad-rule', `FORBID_CODE has no grammar for "${excerpt(name, 40)}".`, {
    hint: `The languages are ${CODE_LANGUAGES.map(([first]) => first).join(', ')}. FORBID_PATTERN works in any.`,
  });
}

/** Refuses patterns that would parse, but would not match what their writer means. */
function rejectCommonMistakes(pattern: string, { examples }: Rule): void {
  if (pattern.length > MAX_LENGTH)
    throw badPatternError(pattern, `is over ${MAX_LENGTH} characters`, SYNTAX_HINT);
  const marked = pattern.replace(METAVARIABLE, '\0');
  if (/^[\s\0;]*$/.test(marked)) throw badPatternError(pattern, 'matches any code', SYNTAX_HINT);
  if (/\w\0/.test(marked))
    throw badPatternError(
      pattern,
      'has a metavariable for part of a name',
      'One stands for a whole name. FORBID_PATTERN can match a part.',
    );
  if (/[“”‘’]/.test(pattern.replace(/"[^"]*"|'[^']*'/g, '')))
    throw badPatternError(pattern, 'has curly quotes', 'Write straight ones, as the code does.');
  if (/[({,]\s*\.\.\.\s*[)},]/.test(pattern) && !examples?.breaks)
    throw badPatternError(
      pattern,
      'has "...", which matches only itself',
      "Write $$$ for any arguments or statements. If you mean Python's own, give an example that breaks the rule.",
    );
}

function explainParseFailure(
  pattern: string,
  grammars: Grammar[],
  language?: string,
): UserError | undefined {
  const failures = grammars.map((grammar) => findParseFailure(pattern, grammar));
  if (failures.includes(null)) return undefined;
  const offsets = (failures as ParseFailure[]).map(({ at: offset }) => offset);
  if (offsets.includes(null))
    return badPatternError(pattern, 'is more than one statement', SYNTAX_HINT);
  const text = pattern.trim();
  const furthest = Math.max(...(offsets as number[]));
  const lines = text.slice(0, furthest).split('\n');
  const place = `${text.includes('\n') ? `line ${lines.length}, ` : ''}column ${(lines.at(-1)?.length ?? 0) + 1}`;
  const near =
    furthest < text.length ? `at "${excerpt(text.slice(furthest), 20)}"` : 'where it ends too soon';
  const scope = language ? `as ${language}` : 'in any language';
  return badPatternError(
    pattern,
    `does not parse ${scope}: it fails at ${place}, ${near}`,
    SYNTAX_HINT,
  );
}

function badPatternError(pattern: string, fault: string, hint: string): UserError {
  return new UserError('bad-rule', `The code pattern "${excerpt(pattern, 80)}" ${fault}.`, {
    hint,
  });
}
