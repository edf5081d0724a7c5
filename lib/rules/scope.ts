import type { Content } from '../domain/decision.js';
import { type Rule, TAKES } from '../domain/rule.js';
import { areDisjoint, contains, matchingGlob, widenToFolder } from './glob.js';

/** Returns the globs that a rule is confined to. An empty list means everywhere. */
export function includedBy(rule: Rule, { paths }: Pick<Content, 'paths'>): string[] {
  // A path rule would never fire if it were confined to paths that it cannot overlap.
  const isElsewhere =
    isPathRule(rule) && paths.every((glob) => areDisjoint(widenToFolder(glob), rule.value));
  return rule.include_paths ?? (isElsewhere ? [] : paths);
}

function isPathRule({ kind }: Rule): boolean {
  return TAKES[kind] === 'glob';
}

/**
 * Returns false for a rule that only a change or a command can break, and never an unchanged file.
 */
export function showsInFiles(rule: Rule): boolean {
  return rule.on !== 'added' && !['command', 'companion'].includes(TAKES[rule.kind]);
}

/**
 * Returns true if the globs of `outer` contain all the globs of `inner`. An empty list means
 * everywhere.
 */
export function containsScope(outer: string[], inner: string[]): boolean {
  if (outer.length === 0) return true;
  return (
    inner.length > 0 && inner.every((glob) => outer.some((outerGlob) => contains(outerGlob, glob)))
  );
}

/** Returns true if a change to the file at `path` can break `rule`, or satisfy it. */
export async function bearsOn(
  rule: Rule,
  decision: Pick<Content, 'paths'>,
  path: string,
): Promise<boolean> {
  if (isCommandRule(rule)) return false;
  const isCompanion = TAKES[rule.kind] === 'companion' && (await matchingGlob([rule.value], path));
  return Boolean(isCompanion) || covers(rule, decision, path);
}

export function isCommandRule({ kind }: Rule): boolean {
  return TAKES[kind] === 'command';
}

/**
 * Returns true if `rule` applies to the file at `path`, or to a command that runs in that folder. A
 * command that runs in a folder above the decision's paths acts on those paths too.
 */
export async function covers(
  rule: Rule,
  decision: Pick<Content, 'paths'>,
  path: string,
): Promise<boolean> {
  const included = includedBy(rule, decision);
  const isAbove =
    isCommandRule(rule) &&
    !rule.include_paths &&
    included.some((glob) => path === '.' || !areDisjoint(widenToFolder(glob), path));
  if (included.length > 0 && !isAbove && !(await matchingGlob(included, path))) return false;
  if (isPathRule(rule) && !(await matchingGlob([rule.value], path))) return false;
  if (isPathRule(rule) && (await matchingGlob(rule.except ?? [], path))) return false;
  return !(await matchingGlob(rule.exclude_paths ?? [], path));
}

/** Returns the narrowest globs that say where a rule applies. */
export function placesOf(rule: Rule, decision: Pick<Content, 'paths'>): string[] {
  return isPathRule(rule) ? [rule.value] : includedBy(rule, decision);
}
