// The exact signs by which a record is recognised. The team shares digests of them, so their spelling is fixed.
import type { Content, Evidence } from './decision.js';
import { getBanType, type Rule } from './rule.js';

export function spellName(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('_', '-')
    .replace(/^`|`$|^node:/g, '');
}

export function spellRule({ kind, value }: Rule): string {
  return `${kind} ${value}`;
}

/** Evidence is keyed by its commit, or by file and quote, so that a moved line still matches. */
export function spellEvidence({ source, commit, quote }: Evidence): string {
  return commit ?? `${source} ${quote}`;
}

export function listBannedModules(rules: Rule[]): string[] {
  const bans = rules.filter(
    ({ kind, value, versions }) => getBanType(kind) === 'module' && value !== '*' && !versions,
  );
  return bans.map(({ value }) => spellName(value));
}

/** Lists the options that a record or a lead rejects, and the modules that it bans. */
export function listSubjects({ rejected, rules }: Pick<Content, 'rejected' | 'rules'>): string[] {
  return [...rejected.map(({ option }) => spellName(option)), ...listBannedModules(rules)];
}

export function listSigns(
  record: Pick<Content, 'rejected' | 'rules'>,
  evidence: Evidence[],
): string[] {
  return [...listSubjects(record), ...record.rules.map(spellRule), ...evidence.map(spellEvidence)];
}
