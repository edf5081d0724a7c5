import type { Tree } from '../../domain/change.js';
import type { Decision } from '../../domain/decision.js';
import type { Rule } from '../../domain/rule.js';
import type { NamedOption } from '../packages/options.js';
import type { Hit } from './introduced.js';
import type { Snapshot } from './snapshot.js';
import { textHits } from './text-hits.js';

/** What the engine needs to know of a decision. */
export type Enforced = Pick<Decision, 'id' | 'paths' | 'rules' | 'rejected' | 'chosen' | 'waivers'>;

export interface Check {
  decision: Enforced;
  rule: Rule;
  /** Set where nobody wrote the rule: it stands for a rejected option. */
  named?: NamedOption;
}

/** A decision's rules, then a warning for each rejected option that could be a package. */
export async function checksOf(decision: Enforced): Promise<Check[]> {
  const written = decision.rules.map((rule) => ({ decision, rule }));
  if (decision.rejected.length === 0) return written;
  const { ruleFor, unruledOptions } = await import('../packages/options.js');
  const implied = unruledOptions(decision).map((named) => ({
    decision,
    rule: { ...ruleFor(named), level: 'warn' as const },
    named,
  }));
  return [...written, ...implied];
}

export async function hitsOf(check: Check, file: Snapshot, tree: Tree): Promise<Hit[]> {
  const { kind } = check.rule;
  if (kind === 'FORBID_LITERAL' || kind === 'FORBID_PATTERN') return textHits(check.rule, file);
  const { importHits, packageHits } = await import('./module-hits.js');
  return kind === 'FORBID_IMPORT' ? importHits(check, file, tree) : packageHits(check, file);
}
