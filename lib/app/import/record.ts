import type { Content } from '../../domain/decision.js';
import { isUserError } from '../../domain/errors.js';
import { ruleText } from '../../domain/rule.js';
import type { ParsedRecord } from '../../importers/adr.js';
import { withinLimits } from '../../importers/fit.js';
import { requireGlob } from '../../rules/glob.js';
import { parseConstraints } from '../../rules/grammar.js';
import { redactAll } from '../../store/secrets.js';

const REDACTED = 'It has text that looks like a credential, which the log keeps as [redacted].';

/** A record as the log may hold it: with its rules, no secrets and no field over its limit. */
export async function completeRecord(parsed: ParsedRecord): Promise<ParsedRecord> {
  const { rules, prose } = await parseConstraints(parsed.constraintsSection);
  const { paths, faults } = globsOf(parsed.content.paths, rules.length > 0);
  const stated: Content = {
    ...parsed.content,
    rules,
    constraints: [...parsed.content.constraints, ...prose],
    paths,
  };
  const clean = await redactAll(stated);
  // A rule against a credential would become a rule against the word that hides it.
  const kept = clean.rules.filter((rule, at) => rule.value === rules[at]?.value);
  const dropped = clean.rules.filter((rule) => !kept.includes(rule));
  const { content, warnings } = withinLimits({ ...clean, rules: kept });
  return {
    ...parsed,
    content,
    waivers: parsed.waivers && (await redactAll(parsed.waivers)),
    warnings: [
      ...parsed.warnings,
      ...(clean === stated ? [] : [REDACTED]),
      ...dropped.map((rule) => `The rule "${ruleText(rule)}" holds a credential, and is left out.`),
      ...faults,
      ...warnings,
    ],
  };
}

/** Paths say where a record's rules apply, so with rules a bad one is as grave as a bad rule. */
function globsOf(given: string[], hasRules: boolean): { paths: string[]; faults: string[] } {
  const [paths, faults]: [string[], string[]] = [[], []];
  for (const glob of given) {
    try {
      paths.push(requireGlob(glob));
    } catch (error) {
      if (hasRules || !isUserError(error)) throw error;
      faults.push(`${error.message} It is left out.`);
    }
  }
  return { paths, faults };
}
