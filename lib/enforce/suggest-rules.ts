import type { Content, Decision } from '../domain/decision.js';
import type { Rule } from '../domain/rule.js';
import type { Catalog } from '../project/catalog.js';
import type { Project } from '../project/project.js';
import { listOptionsWithoutRule, type NamedOption } from '../rules/options.js';
import { isSpeltAsPackage } from '../rules/package-evidence.js';
import { hasWordSequence } from '../rules/words.js';
import { distinctBy } from '../system/lists.js';
import { findKnownPackages } from './known-packages.js';

export interface Suggestion {
  option: string;
  rule: Rule;
}

type Options = Pick<Content, 'rejected' | 'chosen' | 'rules'>;

/**
 * Suggests, for each record, a rule for each rejected option that has no rule and is known to be a
 * package. An option is known to be a package if this repository uses it as one, or if the record
 * spells it as code.
 */
export async function suggestRules(
  { repo }: Project,
  catalog: Catalog,
  decisions: Decision[],
): Promise<Map<Decision, Suggestion[]>> {
  const asked = decisions
    .map((decision) => ({ decision, candidates: listCandidateOptions(decision) }))
    .filter(({ candidates }) => candidates.length > 0);
  const names = asked.flatMap(({ candidates }) => candidates.flatMap((named) => named.names));
  const known = await findKnownPackages(repo, [...new Set(names)]);
  return new Map(
    asked.map(({ decision, candidates }) => {
      const body = decision.body || (catalog.get(decision.id)?.body ?? '');
      const found = candidates.flatMap(({ option: { option }, names }): Suggestion[] => {
        const value =
          names.map((name) => known.get(name)).find(Boolean) ??
          names.find((name) => isSpeltAsPackage(name, option, body));
        return value ? [{ option, rule: { kind: 'FORBID_DEPENDENCY', value } }] : [];
      });
      return [
        decision,
        distinctBy(dropAdoptedSuggestions(found, decision), ({ rule }) => rule.value),
      ];
    }),
  );
}

/** Returns the suggestions that no rule of `record` covers yet. */
export function dropAdoptedSuggestions(suggestions: Suggestion[], record: Options): Suggestion[] {
  const open = listOptionsWithoutRule(record).map(({ option }) => option.option);
  return suggestions.filter(
    ({ option, rule }) =>
      open.includes(option) && !record.rules.some(({ value }) => value === rule.value),
  );
}

/**
 * Skips a name that appears in the chosen text, because a rule on it could forbid the choice
 * itself.
 */
function listCandidateOptions(record: Options): NamedOption[] {
  return listOptionsWithoutRule(record).map(({ option, names }) => ({
    option,
    names: names.filter((name) => !hasWordSequence(record.chosen, name)),
  }));
}
