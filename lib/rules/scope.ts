import type { Content } from '../domain/decision.js';
import type { Rule } from '../domain/rule.js';
import { matchingGlob } from './glob.js';

/** The globs that a rule is confined to. None means everywhere. */
export function includedBy(rule: Rule, { paths }: Pick<Content, 'paths'>): string[] {
  // A path rule names its own place, which need not lie within its decision's paths.
  return rule.include_paths ?? (isPathRule(rule) ? [] : paths);
}

export function isPathRule({ kind }: Rule): boolean {
  return kind === 'FORBID_PATH' || kind === 'REQUIRE_PATH';
}

/** True if `rule` has a say about the file at `path`. */
export async function covers(
  rule: Rule,
  decision: Pick<Content, 'paths'>,
  path: string,
): Promise<boolean> {
  const included = includedBy(rule, decision);
  if (included.length > 0 && !(await matchingGlob(included, path))) return false;
  if (isPathRule(rule) && !(await matchingGlob([rule.value], path))) return false;
  return !(await matchingGlob(rule.exclude_paths ?? [], path));
}

/** The globs that say where a rule applies: the narrowest that it has. */
export function placesOf(rule: Rule, decision: Pick<Content, 'paths'>): string[] {
  return isPathRule(rule) ? [rule.value] : includedBy(rule, decision);
}
