import type { Content } from '../../domain/decision.js';
import { isUserError, UserError } from '../../domain/errors.js';
import { type Rule, ruleText } from '../../domain/rule.js';
import type { ProofTree } from '../../enforce/proof/try-witness.js';
import type { ParsedRecord } from '../../importers/adr.js';
import { truncateToLimits } from '../../importers/truncate.js';
import { toOneLine } from '../../prose/text.js';
import { normalizeTypedGlob } from '../../rules/grammar/typed.js';
import { type Constraints, formatRule, parseConstraints } from '../../rules/grammar.js';
import { redactAll } from '../../store/secrets.js';

const REDACTED_WARNING =
  'It has text that looks like a credential, which the log keeps as [redacted].';

export interface CompletedRecord {
  record: ParsedRecord;
  /** Why some of the record's rules are left out. Their lines stay in the record as prose. */
  faults: UserError[];
}

/**
 * Returns the record in the form that the log may hold: with only its sound rules, no secrets, and
 * no field over its limit.
 */
export async function completeRecord(
  parsed: ParsedRecord,
  tree?: ProofTree,
): Promise<CompletedRecord> {
  const written = await parseConstraints(parsed.constraintsSection);
  const { paths, faults } = parseGlobs(parsed.content.paths);
  const {
    rules,
    prose,
    refused,
    warnings: doubts,
  } = await proveConstraints(written, paths, faults[0], tree);
  const stated: Content = {
    ...parsed.content,
    rules,
    constraints: [...parsed.content.constraints, ...prose, ...refused.map(({ text }) => text)],
    paths,
  };
  const clean = await redactAll(stated);
  // After redaction, a rule that forbids a credential would forbid the word "[redacted]" instead.
  const kept = clean.rules.filter((rule, index) => rule.value === rules[index]?.value);
  const dropped = clean.rules.filter((rule) => !kept.includes(rule));
  const { content, warnings } = truncateToLimits({ ...clean, rules: kept });
  const record = {
    ...parsed,
    content,
    waivers: parsed.waivers && (await redactAll(parsed.waivers)),
    warnings: [
      ...parsed.warnings,
      ...(clean === stated ? [] : [REDACTED_WARNING]),
      ...dropped.map((rule) => `The rule "${ruleText(rule)}" holds a credential, and is left out.`),
      ...faults.map(({ message }) => `${message} It is left out.`),
      ...doubts,
      ...warnings,
    ],
  };
  return { record, faults: [...new Set(refused.map(({ error }) => error))] };
}

/**
 * Proves each rule, and refuses the rules that are dead or wrong. If one of the record's paths is
 * bad, every rule that has no paths of its own is refused too.
 */
async function proveConstraints(
  written: Constraints,
  paths: string[],
  badPath: UserError | undefined,
  tree?: ProofTree,
): Promise<Constraints> {
  if (written.rules.length === 0) return written;
  const { proveRule } = await import('../../enforce/proof/prove.js');
  const { isRefused, proofText } = await import('../../enforce/proof/verdicts.js');
  const result = { ...written, rules: [] as Rule[] };
  for (const rule of written.rules) {
    const proof = await proveRule(rule, { paths }, tree && { read: tree.read });
    const doubt = proof.state === 'fires' ? null : { ...proof, message: proofText(rule, proof) };
    const dead = doubt && isRefused(proof) ? new UserError('bad-rule', doubt.message, doubt) : null;
    const error = (!rule.include_paths && badPath) || dead;
    if (error) result.refused.push({ text: toOneLine(formatRule(rule)), error });
    else result.rules.push(rule);
    if (doubt && !error) result.warnings.push(`${doubt.message} ${doubt.hint}`);
  }
  return result;
}

function parseGlobs(given: string[]): { paths: string[]; faults: UserError[] } {
  const paths: string[] = [];
  const faults: UserError[] = [];
  for (const glob of given) {
    try {
      paths.push(normalizeTypedGlob(glob));
    } catch (error) {
      if (!isUserError(error)) throw error;
      faults.push(error);
    }
  }
  return { paths, faults };
}
