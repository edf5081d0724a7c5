// Reads the value of `KIND: value`. This form has no quotes of its own to show where the value
// ends.
import { RULE_VALUE_TYPES, type RuleKind } from '../../domain/rule.js';
import { excerpt } from '../../prose/text.js';
import { badRuleError } from './directive.js';
import { stripBackticks } from './fields.js';
import { isMarkedAsRemark, splitOffRemark, splitQuoted } from './remarks.js';
import { normalizeRuleValue, type TypingContext } from './typed.js';

const LOOSE_REMARK = /\s(?:\([A-Za-z]+\)\.?|-{1,2} [^/*]*[^/*\d])(?<!\.\w+)$/;

/**
 * Text that a literal or a pattern may contain by mistake, with the words that a warning uses for
 * it.
 */
const LIKELY_MISTAKES: [RegExp, string][] = [
  [/\S\s+(?:\([a-z]+(?: [\w.`'-]+)+\)|(?:#|\/\/|[—–-]) [a-z]+ [a-z].*)\.?$/i, 'its last words'],
  [/^\S*[\w)]\.$/, 'its full stop'],
  [/^\/(?:.*\\.*\/[gim]*|[^/]+\/(?:i|g|gi))$/, 'its slashes'],
  [/[“”‘’].*[“”‘’]/, 'its curly quotes'],
];

export function parseShortValue(kind: RuleKind, text: string, typing: TypingContext = {}): string {
  if (RULE_VALUE_TYPES[kind] === 'text') return parseShortText(kind, text, typing);
  if (splitQuoted(text)) return text;
  const value = normalizeRuleValue(kind, text, typing);
  if (RULE_VALUE_TYPES[kind] === 'command' || typing.exists?.(value)) return value;
  const remarkStart = value.search(LOOSE_REMARK);
  if (remarkStart > 0) {
    const kept = value.slice(0, remarkStart).trim();
    typing.doubt?.(
      `"${excerpt(value, 80)}" is read as ${excerpt(kept, 60)}. Quotes would keep all of it.`,
    );
    return kept;
  }
  const [, first, words] = /^(\S*\/[^\s/]+)((?: [a-z]+){2,})$/i.exec(value) ?? [];
  if (!words) return value;
  throw badRuleError(
    `"${excerpt(value, 80)}" seems to have words after its path.`,
    `Write ${first}, or put quotes around a name that has spaces.`,
  );
}

/**
 * Reads a literal or a pattern. Straight quotes are part of the value. Backticks mark where the
 * value starts and ends, and suppress the warnings.
 */
function parseShortText(kind: RuleKind, given: string, { doubt }: TypingContext): string {
  const marked = splitOffRemark(given);
  const text = marked.remark.startsWith('<!--') ? marked.value : given;
  if (stripBackticks(text) !== text) return stripBackticks(text);
  const quoted = /^[`“„«‘]/.test(text) ? splitQuoted(text) : null;
  if (quoted && isMarkedAsRemark(quoted.remark)) return quoted.value;
  const isEscaped = kind === 'FORBID_LITERAL' && /\\[*_[<]/.test(text);
  const part = isEscaped
    ? 'its backslashes'
    : LIKELY_MISTAKES.find(([form]) => form.test(text.slice(0, 500)))?.[1];
  if (part) {
    doubt?.(
      `${kind} looks for "${excerpt(text, 80)}" with ${part}. Put backticks around just what it should find.`,
    );
  }
  return text;
}
