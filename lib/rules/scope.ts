import type { Content } from '../domain/decision.js';
import { isMessageRule, RULE_VALUE_TYPES, type Rule } from '../domain/rule.js';
import {
  areDisjoint,
  containsGlob,
  findMatchingGlob,
  type NamedPlace,
  widenToFolder,
} from './glob.js';
import { parseLayers } from './layers.js';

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

/** Returns the globs to which a rule's own value confines it. Most values name no place. */
export function listValueGlobs(rule: Rule): string[] {
  if (isPathRule(rule)) return [rule.value];
  const layers = rule.kind === 'REQUIRE_LAYERS' ? parseLayers(rule.value) : [];
  // The top layer may import anything.
  return layers.flatMap(({ rank, globs }) => (rank > 0 ? globs : []));
}

/** Returns true for a rule that only the agent hook enforces, since no file or commit breaks it. */
export function isAgentOnlyRule(rule: Rule): boolean {
  return isCommandRule(rule) || rule.by === 'agent';
}

/** Returns true for a rule about a package that an import does not break. */
export function isManifestOnlyRule(rule: Rule): boolean {
  return rule.in === 'manifest' || rule.versions !== undefined;
}

/**
 * Returns false for a rule that only a change or a command can break, and never an unchanged file.
 */
export function canUnchangedFileBreak(rule: Rule): boolean {
  if (isMessageRule(rule)) return false;
  return (
    rule.on !== 'added' && !isAgentOnlyRule(rule) && RULE_VALUE_TYPES[rule.kind] !== 'companion'
  );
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
  if (isAgentOnlyRule(rule) || isMessageRule(rule)) return false;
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
  const named = listValueGlobs(rule);
  if (named.length > 0 && !(await findMatchingGlob(named, path))) return false;
  if (isPathRule(rule) && (await findMatchingGlob(rule.except ?? [], path))) return false;
  return !(await findMatchingGlob(rule.exclude_paths ?? [], path));
}

/** Returns the narrowest globs that say where a rule applies. */
export function listRulePlaces(rule: Rule, decision: Pick<Content, 'paths'>): string[] {
  const named = listValueGlobs(rule);
  return named.length > 0 ? named : listIncludedGlobs(rule, decision);
}

/** Returns true if `globs` contain every place where the decision's rules apply. */
export function coversEveryRule(
  globs: string[],
  decision: Pick<Content, 'paths' | 'rules'>,
): boolean {
  const isCovered = (rule: Rule): boolean => {
    const places = listRulePlaces(rule, decision);
    return containsScope(globs, places.length > 0 ? places : ['**']);
  };
  return globs.length > 0 && decision.rules.length > 0 && decision.rules.every(isCovered);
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
