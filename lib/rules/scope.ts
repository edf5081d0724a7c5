import type { Content } from '../domain/decision.js';
import { type Rule, TAKES } from '../domain/rule.js';
import { areDisjoint, contains, matchingGlob, widenToFolder } from './glob.js';

/** The globs that a rule is confined to. None means everywhere. */
export function includedBy(rule: Rule, { paths }: Pick<Content, 'paths'>): string[] {
  // Confined to paths that it cannot overlap, a path rule would never fire.
  const isElsewhere =
    isPathRule(rule) && paths.every((glob) => areDisjoint(widenToFolder(glob), rule.value));
  return rule.include_paths ?? (isElsewhere ? [] : paths);
}

function isPathRule({ kind }: Rule): boolean {
  return TAKES[kind] === 'glob';
}

/** False for a rule that only a change or a command can break, and never a file as it stands. */
export function showsInFiles(rule: Rule): boolean {
  return rule.on !== 'added' && !['command', 'companion'].includes(TAKES[rule.kind]);
}

/** True if the globs of `outer` contain all those of `inner`. No globs means everywhere. */
export function containsScope(outer: string[], inner: string[]): boolean {
  if (outer.length === 0) return true;
  return inner.length > 0 && inner.every((glob) => outer.some((one) => contains(one, glob)));
}

/** True if a change to the file at `path` can break `rule`, or satisfy it. */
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
 * True if `rule` has a say about the file at `path`, or about a command that runs in that folder.
 * A command in a folder above its decision's paths acts on them too.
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

/** The globs that say where a rule applies: the narrowest that it has. */
export function placesOf(rule: Rule, decision: Pick<Content, 'paths'>): string[] {
  return isPathRule(rule) ? [rule.value] : includedBy(rule, decision);
}
