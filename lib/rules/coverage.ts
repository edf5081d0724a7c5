// Tells whether a rule is still enforced, by whichever decision and however it is spelt.
import type { Content } from '../domain/decision.js';
import { canonicalJson } from '../domain/json.js';
import { type Rule, ruleText } from '../domain/rule.js';
import { groupBy } from '../system/lists.js';
import { containsScope, listIncludedGlobs } from './scope.js';

export interface ScopedRule {
  rule: Rule;
  /** The decision or the document that has the rule. */
  holder: Pick<Content, 'paths'>;
}

/** Returns a test of whether one of the holders' rules stops all that a given rule stops. */
export function createCoverageTest(
  holders: Pick<Content, 'rules' | 'paths'>[],
): (given: ScopedRule) => boolean {
  const all = holders.flatMap((holder) => holder.rules.map((rule) => ({ rule, holder })));
  const byText = groupBy(all, ({ rule }) => ruleText(rule));
  return (given) => byText.get(ruleText(given.rule))?.some((own) => covers(own, given)) ?? false;
}

function covers(wide: ScopedRule, narrow: ScopedRule): boolean {
  const exemptsNoMore = (field: 'exclude_paths' | 'except' | 'allow'): boolean => {
    const allowed: string[] = narrow.rule[field] ?? [];
    return (wide.rule[field] ?? []).every((value) => allowed.includes(value));
  };
  return (
    spellMatching(wide.rule) === spellMatching(narrow.rule) &&
    (wide.rule.level !== 'warn' || narrow.rule.level === 'warn') &&
    (['exclude_paths', 'except', 'allow'] as const).every(exemptsNoMore) &&
    containsScope(
      listIncludedGlobs(wide.rule, wide.holder),
      listIncludedGlobs(narrow.rule, narrow.holder),
    )
  );
}

/** Spells the fields of a rule that must be equal for two rules to be compared. */
function spellMatching(rule: Rule): string {
  const { level, examples, include_paths, exclude_paths, except, allow, ...matching } = rule;
  return canonicalJson(matching);
}
