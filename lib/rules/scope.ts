import type { Content } from '../domain/decision.js';
import { RULE_VALUE_TYPES, type Rule } from '../domain/rule.js';
import {
  areDisjoint,
  containsGlob,
  findMatchingGlob,
  type NamedPlace,
  widenToFolder,
} from './glob.js';

/** Returns the globs that a rule is confined to. An empty list means everywhere. */
export function listIncludedGlobs(rule: Rule, { paths }: Pick<Content, 'paths'>): string[] {
  // A path rule would never fire if it were confined to paths that it cannot overlap.
  const isElsewhere =
    isPathRule(rule) && paths.every((glob) => areDisjoint(widenToFolder(glob), rule.value));
  return rule.include_paths ?? (isElsewhere ? [] : paths);
}

function isPathRule({ kind }: Rule): boolean {
  return RULE_VALUE_TYPES[kind] === 'glob';
}

/**
 * Returns false for a rule that only a change or a command can break, and never an unchanged file.
 */
export function canUnchangedFileBreak(rule: Rule): boolean {
  return rule.on !== 'added' && !['command', 'companion'].includes(RULE_VALUE_TYPES[rule.kind]);
}

/**
 * Returns true if the globs of `outer` contain all the globs of `inner`. An empty list means
 * everywhere.
 */
export function containsScope(outer: string[], inner: string[]): boolean {
  if (outer.length === 0) return true;
  return (
    inner.length > 0 &&
    inner.every((glob) => outer.some((outerGlob) => containsGlob(outerGlob, glob)))
  );
}

/** Returns true if a change to the file at `path` can break `rule`, or satisfy it. */
export async function isRuleAffectedBy(
  rule: Rule,
  decision: Pick<Content, 'paths'>,
  path: string,
): Promise<boolean> {
  if (isCommandRule(rule)) return false;
  const isCompanion =
    RULE_VALUE_TYPES[rule.kind] === 'companion' && (await findMatchingGlob([rule.value], path));
  return Boolean(isCompanion) || isCoveredByRule(rule, decision, path);
}

export function isCommandRule({ kind }: Rule): boolean {
  return RULE_VALUE_TYPES[kind] === 'command';
}

/**
 * Returns true if `rule` applies to the file at `path`, or to a command that runs in that folder. A
 * command that runs in a folder above the decision's paths acts on those paths too.
 */
export async function isCoveredByRule(
  rule: Rule,
  decision: Pick<Content, 'paths'>,
  path: string,
): Promise<boolean> {
  const included = listIncludedGlobs(rule, decision);
  const isAbove =
    isCommandRule(rule) &&
    !rule.include_paths &&
    included.some((glob) => path === '.' || !areDisjoint(widenToFolder(glob), path));
  if (included.length > 0 && !isAbove && !(await findMatchingGlob(included, path))) return false;
  if (isPathRule(rule) && !(await findMatchingGlob([rule.value], path))) return false;
  if (isPathRule(rule) && (await findMatchingGlob(rule.except ?? [], path))) return false;
  return !(await findMatchingGlob(rule.exclude_paths ?? [], path));
}

/** Returns the narrowest globs that say where a rule applies. */
export function listRulePlaces(rule: Rule, decision: Pick<Content, 'paths'>): string[] {
  return isPathRule(rule) ? [rule.value] : listIncludedGlobs(rule, decision);
}

/** Lists the places that a decision and its rules name. */
export function listNamedPlaces(decision: Pick<Content, 'paths' | 'rules'>): NamedPlace[] {
  const fromRules = decision.rules.flatMap((rule) =>
    listRulePlaces(rule, decision)
      .filter((glob) => !decision.paths.includes(glob))
      .map((glob) => ({ glob, except: rule.exclude_paths })),
  );
  return [...decision.paths.map((glob) => ({ glob })), ...fromRules];
}
