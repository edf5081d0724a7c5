// Converts the bans that ESLint, oxlint and Biome share to rules.
import { builtinModules } from 'node:module';
import type { JsonObject } from '../../domain/json.js';
import { asText, asTexts } from '../../domain/json.js';
import type { Allowance, Rule } from '../../domain/rule.js';
import { escapeRegex } from '../../prose/text.js';
import { parseModuleName } from '../../rules/languages.js';
import type { LintBan, Linter } from './ban.js';
import { type ConfigFile, type Configs, findEvidence, isSetTo } from './configs.js';

export const SCRIPT_EXTENSIONS: Linter['extensions'] = {
  usual: ['js', 'jsx', 'ts', 'tsx'],
  rare: ['mjs', 'cjs', 'mts', 'cts', 'vue', 'svelte', 'astro'],
};

export const QUOTE = `["']`;
const ANY_IMPORT = String.raw`^[ \t]*(?:import|(?:import|export|\})[^"'\n]*\bfrom)\s*`;
const TEXT_MATCH_CAVEAT =
  'The rule matches text, so it also stops an import that a string holds, and may miss a require().';
const WHOLE_MODULE_CAVEAT =
  'The linter stops any `import * as` or `export *` of the module, which the rule may pass.';
const BARE_IMPORT_CAVEAT =
  'The rule also stops a require() of the module, and an import that takes no names.';
const VALUE_IMPORT = String.raw`^[ \t]*(?:import|(?:import|export)\s*(?:[\w$]+\s*,\s*)?(?:\{[^}]*\}|\*[\w$\s]*|\s[\w$]+\s)\s*from)\s*`;

/** One check of one config. */
export interface ScriptCheck {
  file: ConfigFile;
  configs: Configs;
  /** The linter's name for the check. */
  name: string;
  /** The program whose reading of a pattern applies. `n` is eslint-plugin-n. */
  dialect: 'eslint' | 'oxlint' | 'biome' | 'n';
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
    if (name.includes('*'))
      return skipBan(name, entry, check, 'is listed as a plain name, so it matches no import');
    const isResolved = isResolvedAlike(name, names, check);
    if (members.length > 0)
      return members.map((member) => buildMemberBan(name, member, isResolved, entry, check));
    if (isResolved) {
      const fields = { value: name.replace(/^node:/, ''), exact: true as const, except: allowed };
      const ban = buildImportBan(name, fields, entry, check);
      return [allowed.length > 0 ? addCaveats(ban, WHOLE_MODULE_CAVEAT, BARE_IMPORT_CAVEAT) : ban];
    }
    if (allowed.length === 0) return [buildTextBan(name, escapeRegex(name), entry, check)];
    return skipBan(name, entry, check);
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
export function isResolvedAlike(name: string, all: string[], { configs }: ScriptCheck): boolean {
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

export function buildImportBan(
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
  isResolved: boolean,
  entry: JsonObject,
  check: ScriptCheck,
): LintBan {
  const isDefault = member === 'default';
  const name = isDefault ? `the default export of ${module}` : `${module}.${member}`;
  const { evidence, family } = buildCommonFields(module, entry, check);
  if (!isDefault && isResolved) {
    const caveat =
      'The rule also stops a member that is reached through a default import or require(), and a module of that name.';
    const ban = buildImportBan(name, { value: name.replace(/^node:/, '') }, entry, check);
    return { ...ban, evidence, family, caveats: [caveat, WHOLE_MODULE_CAVEAT] };
  }
  const type = isSetTo(entry.allowTypeImports, true) ? '' : String.raw`(?:type\s+)?`;
  const named = String.raw`(?:[\w$]+\s*,\s*)?\{(?:[^}]*,)?\s*${type}${escapeRegex(member)}\b[^}]*\}\s*`;
  const importClause = isDefault ? String.raw`(?:[\w$]+\s*(?:,[^;"']*)?\s|${named})` : named;
  const value = String.raw`^[ \t]*(?:import|export)\s+${type}${importClause}from\s*${QUOTE}${escapeRegex(module)}${QUOTE}`;
  const rule: Rule = { kind: 'FORBID_PATTERN', value, in: 'code' };
  return {
    ...buildCommonFields(name, entry, check),
    evidence,
    family,
    rule,
    caveats: [TEXT_MATCH_CAVEAT, WHOLE_MODULE_CAVEAT],
  };
}

/** Builds a ban on how an import is written, not on the module that it resolves to. */
export function buildTextBan(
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

export function addCaveats(ban: LintBan, ...caveats: string[]): LintBan {
  return { ...ban, caveats: [...(ban.caveats ?? []), ...caveats] };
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

export function skipBan(
  name: string,
  entry: JsonObject,
  check: ScriptCheck,
  why = 'has exceptions that a rule cannot express',
): LintBan[] {
  const { evidence } = buildCommonFields(name, entry, check);
  check.configs.noteSkipped(evidence, `The ban on ${name}`, why);
  return [];
}
