import type { Content } from '../domain/decision.js';
import type { Rule } from '../domain/rule.js';
import { excerpt } from '../domain/text.js';
import { ruleFor, unruledOptions } from '../rules/packages/options.js';

export interface Suggestion {
  option: string;
  rule: Rule;
}

/** A ready-made rule for each rejected option that reads as a package's name and has none yet. */
export function suggestRules(
  content: Pick<Content, 'rejected' | 'chosen' | 'rules'>,
): Suggestion[] {
  return unruledOptions(content)
    .map((named) => ({ option: named.option.option, rule: ruleFor(named) }))
    .filter(({ option, rule }) => isName(rule.value, option) && isBare(rule.value, option));
}

/** "Joda Time" and "node-fetch" are names. "Separate repositories" is a phrase. */
function isName(name: string, option: string): boolean {
  if (option.toLowerCase().includes(name)) return true;
  return name
    .split('-')
    .every((word) => option.includes(word.charAt(0).toUpperCase() + word.slice(1)));
}

/** Only an option that is little more than the name, and not an abstract noun, is worth a rule. */
function isBare(name: string, option: string): boolean {
  if (option.includes(`\`${name}\``)) return true;
  const words = excerpt(option, 200)
    .replace(/ \(.*\)$/s, '')
    .replace(/ for .*/s, '')
    .trim()
    .split(/\s+/);
  const isAbstract = name.length > 8 && /(?:tions?|ings?|ed|ence|ments?|less|ware)$/.test(name);
  return words.length <= 3 && !isAbstract;
}
