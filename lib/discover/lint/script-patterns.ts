// Converts the patterns of ESLint, oxlint and Biome to rules. Each matches the text of an import's specifier.
import { asText, asTexts, type JsonObject } from '../../domain/json.js';
import { escapeRegex } from '../../prose/text.js';
import type { LintBan } from './ban.js';
import { isSetTo } from './configs.js';
import {
  addCaveats,
  buildImportBan,
  buildModuleBans,
  buildTextBan,
  isResolvedAlike,
  QUOTE,
  type ScriptCheck,
  skipBan,
} from './script-bans.js';

const SPECIFIER_CHAR = `[^"'\\n]`;
const WILDCARD = /[*?[]/;
const WILDCARD_REGEXES: Record<string, string> = {
  '**/': `(?:${SPECIFIER_CHAR}*/)?`,
  '**': `${SPECIFIER_CHAR}+`,
  '*': `[^"'/]*`,
  '/*': `/[^"'/]+`,
  '?': `[^"'/]`,
};
const LOOSE_MATCH_CAVEAT =
  'The linter may also stop the name in another case, or within a longer or relative path. The rule does not.';

const DIALECTS = {
  // ESLint reads a group as git reads .gitignore.
  eslint: { coversContents: true, isLoose: true },
  oxlint: { coversContents: false, isLoose: true },
  biome: { coversContents: false, isLoose: false },
  n: { coversContents: false, isLoose: false },
} satisfies Record<ScriptCheck['dialect'], Dialect>;

interface Dialect {
  /** True if a pattern also covers everything under what it matches. */
  coversContents: boolean;
  /** True if case is ignored, and a pattern with no slash matches at any depth. */
  isLoose: boolean;
}

/** Builds the bans for an entry that has a `regex`, or a `group` of patterns. */
export function buildPatternBans(entry: JsonObject, check: ScriptCheck): LintBan[] {
  const group = asTexts(entry.group);
  const regex = asText(entry.regex);
  if (Object.keys(entry).some((key) => /importName/i.test(key))) {
    const isByPattern = entry.importNamePattern || entry.allowImportNamePattern;
    const banned = group.filter((item) => !item.startsWith('!'));
    const plain = banned.filter((name) => !isByPattern && !WILDCARD.test(name));
    const others = [regex, ...banned].filter((item) => item && !plain.includes(item));
    const modules = plain.map((name) => ({ ...entry, name }));
    return [
      ...buildModuleBans(modules, check).map((ban) => addCaveats(ban, LOOSE_MATCH_CAVEAT)),
      ...others.flatMap((item) => skipBan(item, entry, check)),
    ];
  }
  if (regex) {
    const body = confineRegex(regex);
    const cased = check.dialect === 'eslint' ? ignoreCase(body, entry) : body;
    return [buildTextBan(regex, cased, entry, check, '')];
  }
  return group.flatMap((pattern, index) => {
    if (pattern.startsWith('!')) return [];
    if (check.dialect === 'eslint' && pattern.startsWith('#'))
      return skipBan(pattern, entry, check, 'is a comment to ESLint, so it matches no import');
    if (/[{(]/.test(pattern))
      return skipBan(pattern, entry, check, 'has globs that a rule cannot express');
    const exempt = listExemptions(pattern, group.slice(index + 1), DIALECTS[check.dialect]);
    return buildGlobBans(pattern, exempt, entry, check);
  });
}

/** Returns the negated patterns among `later` that may take back some of what `pattern` bans. */
function listExemptions(pattern: string, later: string[], { coversContents }: Dialect): string[] {
  const getHead = (glob: string): string => glob.split(WILDCARD, 1)[0] ?? '';
  const countParts = (glob: string): number => glob.split('/').length;
  // As in .gitignore, nothing can be taken back from under a folder that stays banned.
  const hasFixedDepth = coversContents && !pattern.includes('**');
  return later
    .flatMap((item) => (item.startsWith('!') ? [item.slice(1)] : []))
    .filter((item) => item.startsWith(getHead(pattern)) || pattern.startsWith(getHead(item)))
    .filter(
      (item) => !hasFixedDepth || item.includes('**') || countParts(item) <= countParts(pattern),
    );
}

/** A pattern that means one module, or a whole package or scope, gives an import rule. Any other is matched as text. */
function buildGlobBans(
  pattern: string,
  exempt: string[],
  entry: JsonObject,
  check: ScriptCheck,
): LintBan[] {
  const dialect = DIALECTS[check.dialect];
  const group = asTexts(entry.group);
  const stem = pattern.replace(dialect.coversContents ? /\/\*\*?$/ : /\/\*\*$/, '');
  const exact = stem === pattern && !dialect.coversContents;
  const isScope = !exact && /^@[^/*]+$/.test(stem);
  const except = exempt.map((item) => item.replace(/\/\*\*?$/, ''));
  // An import rule takes a star only at the end of a name, where it also matches slashes.
  const isName = (name: string): boolean =>
    !WILDCARD.test(dialect.coversContents ? name.replace(/(?<=[^/*])\*$/, '') : name);
  // An import rule covers `a` along with `a/b`, and the pattern `a/**` does not.
  const sparesStem = stem !== pattern && !isScope && !group.includes(stem);
  const canBeImportRule =
    [stem, ...except].every(isName) && !stem.endsWith('/') && isResolvedAlike(stem, group, check);
  if (!canBeImportRule || (sparesStem && except.length === 0)) {
    if (exempt.length > 0) return skipBan(pattern, entry, check);
    const regex = globToRegex(pattern, dialect);
    return [
      buildTextBan(pattern, dialect.isLoose ? ignoreCase(regex, entry) : regex, entry, check),
    ];
  }
  const value = isScope ? `${stem}/*` : stem.replace(/^node:/, '');
  const ban = buildImportBan(pattern, exact ? { value, exact } : { value, except }, entry, check);
  const caveats = [
    ...(dialect.isLoose ? [LOOSE_MATCH_CAVEAT] : []),
    ...(sparesStem ? [`The rule also stops ${stem} itself, which the linter passes.`] : []),
    ...(except.length > 0 && pattern.endsWith('**')
      ? ['The rule also allows the submodules of an exception, which the linter may not.']
      : []),
  ];
  return [{ ...addCaveats(ban, ...caveats), rough: sparesStem }];
}

function globToRegex(pattern: string, { coversContents, isLoose }: Dialect): string {
  const bare = coversContents ? pattern.replace(/^\\|\/$/g, '') : pattern;
  const anywhere = isLoose && !bare.includes('/') ? '**/' : '';
  const glob = anywhere + (coversContents ? bare.replace(/^\//, '') : bare);
  const body = (glob.match(/\*\*\/|\*\*|\/\*$|\[[\w-]+\]|./g) ?? [])
    .map((token) => WILDCARD_REGEXES[token] ?? (token.length > 1 ? token : escapeRegex(token)))
    .join('');
  if (!coversContents) return body;
  return pattern.endsWith('/') ? `${body}/${SPECIFIER_CHAR}*` : `${body}(?:/${SPECIFIER_CHAR}*)?`;
}

/** Converts a regex for a specifier to one that starts after the specifier's opening quote, and stays within it. */
function confineRegex(regex: string): string {
  const body = regex
    .replaceAll('[^', `[^"'\\n`)
    .replace(/(?<!\\)\.(?=[*+])/g, SPECIFIER_CHAR)
    .replace(/(?<!\\)\$(?=$|[|)])/g, QUOTE);
  const atStart = body.replace(/(?<![[\\])\^/g, '');
  // A `^` that is left in matches nothing after the quote, so only the unanchored choices count here.
  const anywhere = `${SPECIFIER_CHAR}*(?:${body})`;
  if (atStart === body) return anywhere;
  return /^\^[^|]*$/.test(regex) ? atStart : `(?:${atStart}|${anywhere})`;
}

function ignoreCase(regex: string, entry: JsonObject): string {
  return isSetTo(entry.caseSensitive, true) ? regex : `(?i:${regex})`;
}
