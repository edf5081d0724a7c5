import { isVendored } from '../../domain/places.js';
import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import type { Import, SourceLanguage } from '../languages/language.js';
import { isUnder, matchesNameOrChild } from '../paths.js';
import { CannotCheck } from '../unchecked.js';
import { mayBeImportLine, reportUnread } from './unread.js';

/** What a rule looks for among the imports of one language. */
export interface ImportMatcher {
  /** Returns the forbidden module that `found` imports, if any. */
  findForbiddenModule(found: Import): Promise<string | undefined>;
  isExcepted(found: Import): boolean | Promise<boolean>;
  /** Returns true if the file's uses of `found` may break the rule, or may excuse the import. */
  shouldFollowUses(found: Import): boolean;
  /** Returns the reason why `found` may be forbidden although it does not seem to be. */
  explainDoubt?(found: Import): Promise<string | undefined> | undefined;
}

/**
 * Returns the imports of a file that break a rule. `spellings` are used to tell which unparsed
 * lines may hide such an import.
 */
export async function findMatchingImports(
  applied: AppliedRule,
  file: FileVersion,
  language: SourceLanguage,
  spellings: string[],
  matcher: ImportMatcher,
): Promise<Occurrence[]> {
  if (isVendored(file.path)) return [];
  const mentions = spellings.map((name) => toMentionPattern(language.toSlashed(name)));
  const quick = await matchInExcerpt(applied, file, language, mentions, matcher);
  if (quick) return quick;
  const { imports, garbled } = await getSource(file).imports(language);
  const { occurrences } = await matchImports(applied, file, imports, matcher);
  const isUnread = (line: string): boolean =>
    mayBeImportLine(line, spellings) && !imports.some(({ statement }) => statement === line.trim());
  if (occurrences.length > 0 || !garbled.some(isUnread)) return occurrences;
  throw new CannotCheck('syntax', 'a syntax error hides what may be a forbidden import');
}

/**
 * Reads only the statements that import something, or in which one of `mentions` matches. Returns
 * null if the rest of the file could change the answer.
 */
async function matchInExcerpt(
  applied: AppliedRule,
  file: FileVersion,
  language: SourceLanguage,
  mentions: string[],
  matcher: ImportMatcher,
): Promise<Occurrence[] | null> {
  const { text } = file;
  const excerpt = await getSource(file).excerpt((find) => {
    const declarations = language.findImportAnchor?.(text);
    if (!declarations || mentions.includes('')) return null;
    const mention = new RegExp(`(?<![\\w'"])(?:${mentions.join('|')})`, 'gi');
    return { deep: find(declarations), shallow: find(mention) };
  });
  if (!excerpt) return null;
  const relocate = (found: Import): Import => ({
    ...found,
    start: excerpt.locate(found.start),
    uses: () => found.uses?.().map(relocate) ?? [],
  });
  const imports = (await getSource(excerpt.file).imports(language)).imports.map(relocate);
  const { occurrences, forbidden } = await matchImports(applied, file, imports, matcher);
  // Any use in the file may decide whether an import is excepted.
  if (applied.rule.except && forbidden.some(matcher.shouldFollowUses)) return null;
  // A use starts with a name, which a declaration outside the excerpt may shadow.
  const unread = forbidden
    .filter(({ through }) => through)
    .map(({ start }) => toMentionPattern(/^[\w$]*/.exec(text.slice(start))?.[0] ?? ''))
    .filter((mention) => !mentions.includes(mention));
  if (unread.length === 0) return occurrences;
  return matchInExcerpt(applied, file, language, [...new Set([...mentions, ...unread])], matcher);
}

/**
 * Returns a pattern for the last name in `module`, or '' if it has none. Code that reaches a module
 * without importing it has that name.
 */
function toMentionPattern(module: string): string {
  const name = module.match(/\w+/g)?.at(-1) ?? '';
  return name === '' || module.endsWith('*') ? name : `${name}\\b`;
}

/** `forbidden` lists the imports and uses that name a forbidden module, even if they are excused. */
async function matchImports(
  applied: AppliedRule,
  file: FileVersion,
  imports: Import[],
  matcher: ImportMatcher,
): Promise<{ occurrences: Occurrence[]; forbidden: Import[] }> {
  const occurrences = new Map<string, Occurrence>();
  const forbidden: Import[] = [];
  const isAllowed = ({ ways = [] }: Import): boolean =>
    ways.some((way) => applied.rule.allow?.includes(way));
  const visit = async (found: Import, isForTypes: boolean): Promise<void> => {
    if (isAllowed(found)) return;
    const isType = isForTypes || !!found.ways?.includes('type');
    const counts = !found.implicit && !(await matcher.isExcepted(found));
    const module = counts ? await matcher.findForbiddenModule(found) : undefined;
    const uses = (): Import[] => (matcher.shouldFollowUses(found) ? listUses(found) : []);
    if (module !== undefined) forbidden.push(found);
    if (module === undefined) {
      const why = counts && (await matcher.explainDoubt?.(found));
      if (why) reportUnread(applied, file, [found.statement], why);
      for (const use of uses()) await visit(use, isType);
    } else if (found.doubt) reportUnread(applied, file, [found.statement], found.doubt);
    else if (!applied.rule.except || !(await areExcepted(uses(), matcher, isAllowed))) {
      // A run-time import gets a second key, so that it counts as new where only types were
      // imported before.
      for (const key of isType ? [module] : [module, `${module}/`]) {
        const place = { ...file.findLine(found.start), context: found.statement };
        occurrences.set(`${found.start} ${key}`, { ...place, key, divisible: true });
      }
    }
  };
  for (const found of imports) await visit(found, false);
  return { occurrences: [...occurrences.values()], forbidden };
}

/**
 * Returns true if `name`, one of the names or paths of `found`, is `module` or, unless `exact`, is
 * under it.
 */
export function matchesModule(found: Import, name: string, module: string, exact = false): boolean {
  if (!exact || module.endsWith('*')) return matchesNameOrChild(name, module);
  const depth = name.slice(module.length).split('/').length - 1;
  return isUnder(name, module) && depth <= (found.members ?? 0);
}

/** Returns an import's names and, unless `exact`, its name without the major version. */
export function listImportNames({ names, unversioned }: Import, exact = false): string[] {
  return exact || unversioned === undefined ? names : [...names, unversioned];
}

/**
 * Returns the name of an import if it is a package. A rule of `*` forbids packages and nothing
 * else.
 */
export async function findImportedPackage(
  applied: AppliedRule,
  file: FileVersion,
  language: SourceLanguage,
  found: Import,
): Promise<string | undefined> {
  if (found.builtin || found.maybeOwn || found.names.length === 0) return undefined;
  const answer = await language.isPackage(found, file);
  if (typeof answer === 'object') reportUnread(applied, file, [found.statement], answer.doubt);
  return answer === true ? found.names[0] : undefined;
}

function listUses(found: Import): Import[] {
  return found.uses?.().map((use) => ({ ...use, through: found })) ?? [];
}

async function areExcepted(
  uses: Import[],
  { isExcepted }: ImportMatcher,
  isAllowed: (use: Import) => boolean,
): Promise<boolean> {
  const answers = await Promise.all(uses.map((use) => isAllowed(use) || isExcepted(use)));
  return uses.length > 0 && answers.every(Boolean);
}
