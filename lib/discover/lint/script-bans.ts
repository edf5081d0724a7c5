// Converts the bans that ESLint, oxlint and Biome share to rules.
import { builtinModules } from 'node:module';
import type { JsonObject } from '../../domain/json.js';
import { asText, asTexts } from '../../domain/json.js';
import type { Allowance, Rule } from '../../domain/rule.js';
import { escapeRegex } from '../../prose/text.js';
import { parseModuleName } from '../../rules/languages.js';
import { matchesNameOrChild } from '../../rules/paths.js';
import type { LintBan, Linter } from './ban.js';
import { type ConfigFile, type Configs, findEvidence, isSetTo } from './configs.js';

export const SCRIPT_EXTENSIONS: Linter['extensions'] = {
  usual: ['js', 'jsx', 'ts', 'tsx'],
  rare: ['mjs', 'cjs', 'mts', 'cts', 'vue', 'svelte', 'astro'],
};

const QUOTE = `["']`;
const SPECIFIER_CHAR = `[^"'\\n]`;
const ANY_IMPORT = String.raw`^[ \t]*(?:import|(?:import|export|\})[^"'\n]*\bfrom)\s*`;
const TEXT_MATCH_CAVEAT = 'The rule matches text, so it also stops an import that a string holds.';
const VALUE_IMPORT = String.raw`^[ \t]*(?:import|export)\s*(?:[\w$]+\s*,\s*)?(?:\{[^}]*\}|\*[\w$\s]*|\s[\w$]+\s)\s*from\s*`;

/** One check of one config. */
export interface ScriptCheck {
  file: ConfigFile;
  configs: Configs;
  /** The linter's name for the check. */
  name: string;
  /** The ways of loading a module that the check looks at. */
  sees: 'import' | 'require' | 'both';
}

/**
 * Builds bans on modules by their exact names. Each entry has a `name`, and may have members and a
 * message.
 */
export function buildModuleBans(entries: JsonObject[], check: ScriptCheck): LintBan[] {
  const names = entries.map(({ name }) => asText(name));
  return entries.flatMap((entry) => {
    const name = asText(entry.name);
    const members = asTexts(entry.importNames);
    const allowed = asTexts(entry.allowImportNames).map((member) => `${name}.${member}`);
    if (name === '') return [];
    if (members.length > 0)
      return members.map((member) => buildMemberBan(name, member, entry, check));
    if (isResolvedAlike(name, names, check))
      return [
        buildImportBan(
          name,
          { value: name.replace(/^node:/, ''), exact: true, except: allowed },
          entry,
          check,
        ),
      ];
    if (allowed.length === 0) return [buildTextBan(name, escapeRegex(name), entry, check)];
    return skipBanWithExceptions(name, entry, check);
  });
}

/**
 * Builds the bans for a `regex`, or for a `group` of patterns as in .gitignore. Both match the text
 * of an import's specifier.
 */
export function buildPatternBans(entry: JsonObject, check: ScriptCheck): LintBan[] {
  const group = asTexts(entry.group);
  const banned = group.filter((item) => !item.startsWith('!'));
  const exempt = group.filter((item) => item.startsWith('!')).map((item) => item.slice(1));
  const regex = asText(entry.regex);
  const isByMember = Object.keys(entry).some((key) => /importName/i.test(key));
  if (isByMember) {
    const isPlain = (name: string): boolean =>
      !name.includes('*') && !entry.importNamePattern && !entry.allowImportNamePattern;
    const modules = banned.filter(isPlain).map((name) => ({ ...entry, name }));
    const others = [regex, ...banned.filter((name) => !isPlain(name))].filter(Boolean);
    return [
      ...buildModuleBans(modules, check),
      ...others.flatMap((item) => skipBanWithExceptions(item, entry, check)),
    ];
  }
  if (regex) {
    const inner = regex.replace(/(?<!\\)\.(?=[*+])/g, SPECIFIER_CHAR);
    const isAnchored = (edge: RegExp): boolean => edge.test(inner);
    const body = inner.replace(/(?<![[\\])\^|(?<!\\)\$$/g, '').replace(/(?<!\\)\$(?=[|)])/g, QUOTE);
    const head = isAnchored(/^\(*\^/) ? '' : `${SPECIFIER_CHAR}*`;
    const tail = isAnchored(/\$$/) ? QUOTE : '';
    return [buildTextBan(regex, `${head}(?:${body})`, entry, check, tail)];
  }
  return banned.flatMap((pattern) => {
    const [, stem = pattern, under] = /^(.+?)((?:\/\*+)+)$/.exec(pattern) ?? [];
    const isScope = /^@[^/]+$/.test(stem);
    const value = isScope ? `${stem}/*` : stem;
    const except = exempt.map((item) => item.replace(/(?:\/\*+)+$/, ''));
    const isPlain = [value, ...except].every((item) => !/[*?[{(]./.test(item));
    // In a rule, `a/*` covers `a` itself too. In the linter, it covers only what is under `a`.
    const allowsStem = !!under && !isScope && !banned.includes(stem);
    if (isPlain && isResolvedAlike(stem, banned, check) && (!allowsStem || except.length > 0)) {
      const own = except.filter((item) => matchesNameOrChild(item, value));
      const ban = buildImportBan(pattern, { value, except: own }, entry, check);
      if (allowsStem)
        ban.caveats?.push(`The rule also stops ${stem} itself, which the linter passes.`);
      return [ban];
    }
    if (exempt.length > 0) return skipBanWithExceptions(pattern, entry, check);
    return [buildTextBan(pattern, patternToRegex(pattern), entry, check)];
  });
}

/**
 * The rule only warns, because it knows nothing of scopes and would mistake a variable of the same
 * name for the global.
 */
export function buildGlobalBan(
  name: string,
  why: string,
  { file, name: near }: ScriptCheck,
): LintBan {
  return {
    name,
    verb: 'use',
    why,
    rule: { kind: 'FORBID_CODE', value: name, level: 'warn' },
    evidence: findEvidence(file, name, why || near),
    caveats: [
      'The rule cannot tell the global from a variable of the same name, so it only warns.',
    ],
    rough: /^[a-z]+$/.test(name),
    family: 'globals',
  };
}

/**
 * False if FORBID_IMPORT would also match other spellings of the module, one of which may be the
 * recommended spelling.
 */
function isResolvedAlike(name: string, all: string[], { configs }: ScriptCheck): boolean {
  const bare = name.replace(/^node:/, '');
  if (name !== bare || builtinModules.includes(bare))
    return all.includes(bare) && all.includes(`node:${bare}`);
  const tops = configs.memoize(
    'top names',
    () => new Set(configs.paths.map((path) => path.replace(/\/.*|\.[jt]sx?$/, ''))),
  );
  const isPath = /^[./]/.test(name) || tops.has(name.replace(/\/.*/, ''));
  return !isPath && !/[\s?!]/.test(name) && parseModuleName(name).module === name;
}

function buildImportBan(
  name: string,
  fields: Omit<Rule, 'kind'>,
  entry: JsonObject,
  check: ScriptCheck,
): LintBan {
  const allow: Allowance[] = [
    ...(isSetTo(entry.allowTypeImports, true) ? ['type' as const] : []),
    ...(check.sees === 'import' ? ['dynamic' as const] : []),
  ];
  const other = {
    import: `a top-level require()${allow.includes('type') ? '' : ' and an import() type'}`,
    require: 'an import',
    both: '',
  }[check.sees];
  return {
    ...buildCommonFields(name, entry, check),
    rule: { kind: 'FORBID_IMPORT', ...fields, allow },
    caveats: other ? [`The rule also stops ${other}, which the linter passes.`] : [],
  };
}

function buildMemberBan(
  module: string,
  member: string,
  entry: JsonObject,
  check: ScriptCheck,
): LintBan {
  const isDefault = member === 'default';
  const name = isDefault ? `the default export of ${module}` : `${module}.${member}`;
  const { evidence, family } = buildCommonFields(module, entry, check);
  if (!isDefault && !module.startsWith('.')) {
    const caveat =
      'The rule also stops a member that is reached through a default import or require().';
    const ban = buildImportBan(name, { value: name }, entry, check);
    return { ...ban, evidence, family, caveats: [caveat] };
  }
  const type = isSetTo(entry.allowTypeImports, true) ? '' : String.raw`(?:type\s+)?`;
  const importClause = isDefault
    ? String.raw`[\w$]+\s*(?:,[^;"']*)?\s`
    : String.raw`(?:[\w$]+\s*,\s*)?\{(?:[^}]*,)?\s*${type}${escapeRegex(member)}\b[^}]*\}\s*`;
  const value = String.raw`^[ \t]*import\s+${type}${importClause}from\s*${QUOTE}${escapeRegex(module)}${QUOTE}`;
  const rule: Rule = { kind: 'FORBID_PATTERN', value, in: 'code' };
  return {
    ...buildCommonFields(name, entry, check),
    evidence,
    family,
    rule,
    caveats: [TEXT_MATCH_CAVEAT],
  };
}

/** Builds a ban on how an import is written, not on the module that it resolves to. */
function buildTextBan(
  name: string,
  regex: string,
  entry: JsonObject,
  check: ScriptCheck,
  end = QUOTE,
): LintBan {
  const allowsTypes = isSetTo(entry.allowTypeImports, true);
  const imported = allowsTypes ? VALUE_IMPORT : ANY_IMPORT;
  const prefix = {
    import: imported,
    require: String.raw`\brequire\(\s*`,
    both: String.raw`(?:${imported}|\b(?:import|require)\(\s*)`,
  }[check.sees];
  return {
    ...buildCommonFields(name, entry, check),
    rule: { kind: 'FORBID_PATTERN', value: prefix + QUOTE + regex + end, in: 'code' },
    caveats: [
      TEXT_MATCH_CAVEAT,
      ...(allowsTypes ? ['The rule passes `import type { A }`, and not `import { type A }`.'] : []),
    ],
  };
}

function buildCommonFields(
  name: string,
  entry: JsonObject,
  check: ScriptCheck,
): Omit<LintBan, 'rule'> {
  const why = asText(entry.message);
  return {
    name,
    verb: 'import',
    why,
    evidence: findEvidence(check.file, name, why || check.name),
    family: name.startsWith('.') ? '.' : name.replace(/^node:|\/.*/g, ''),
  };
}

function skipBanWithExceptions(name: string, entry: JsonObject, check: ScriptCheck): LintBan[] {
  const { evidence } = buildCommonFields(name, entry, check);
  check.configs.noteSkipped(evidence, `The ban on ${name}`, 'has exceptions that no rule can hold');
  return [];
}

/**
 * As in .gitignore, a pattern with no slash matches any part of a path, and covers what is under
 * that part.
 */
function patternToRegex(pattern: string): string {
  const parts: Record<string, string> = {
    '**/': `(?:${SPECIFIER_CHAR}*/)?`,
    '**': `${SPECIFIER_CHAR}+`,
    '*': `[^"'/]*`,
    '/*': `/[^"'/]+`,
    '?': `[^"'/]`,
  };
  const bare = pattern.replace(/^\\|\/$/g, '');
  const anywhere = bare.includes('/') || builtinModules.includes(bare) ? '' : '**/';
  const tokens = (anywhere + bare).match(/\*\*\/|\*\*|\/\*$|\[[\w-]+\]|./g) ?? [];
  const body = tokens
    .map((token) => parts[token] ?? (token.length > 1 ? token : escapeRegex(token)))
    .join('');
  return pattern.endsWith('/') ? `${body}/${SPECIFIER_CHAR}*` : `${body}(?:/${SPECIFIER_CHAR}*)?`;
}
