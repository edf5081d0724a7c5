// Reads the `rules` of one block of an ESLint or oxlint config.

import { asList, asTable, asText, asTexts, isObject, type JsonObject } from '../../domain/json.js';
import { excerpt, formatNameList } from '../../prose/text.js';
import { containsGlob } from '../../rules/glob.js';
import { joinPath } from '../../rules/paths.js';
import type { FileSet, LintBan, LintLayer } from './ban.js';
import { type ConfigFile, type Configs, findEvidence, getConfigFolder } from './configs.js';
import { toRootGlob } from './globs.js';
import { addCaveats, buildGlobalBan, buildModuleBans, type ScriptCheck } from './script-bans.js';
import { buildPatternBans } from './script-patterns.js';
import { findUnknownValue, UnknownValue } from './unknown-values.js';

/** Matches the text of every config that sets one of the checks that this file reads. */
export const RESTRICTION =
  /no-restricted-(?:imports?|modules|require|globals|properties|paths|syntax)\b/;

const LEVELS: Record<string, LintLayer['level']> = {
  0: 'off',
  off: 'off',
  allow: 'off',
  1: 'warn',
  warn: 'warn',
  2: 'block',
  error: 'block',
  deny: 'block',
};

const OXLINT_CAVEAT = 'oxlint also stops an import(), which the rule passes.';

type Reader = (options: unknown[], check: ScriptCheck) => LintBan[];

const READERS: Record<string, [Reader, ScriptCheck['sees']]> = {
  imports: [readImportBans, 'import'],
  modules: [readImportBans, 'require'],
  import: [readNodeBans, 'import'],
  require: [readNodeBans, 'require'],
  globals: [readGlobalBans, 'both'],
  properties: [readPropertyBans, 'both'],
  syntax: [skipSelectorBans, 'both'],
};

/** `fileSet` is null if the block's files are not known. */
export function readRuleLayers(
  rules: unknown,
  fileSet: FileSet | null,
  file: ConfigFile,
  configs: Configs,
  dialect: ScriptCheck['dialect'] = 'eslint',
): LintLayer[] {
  return Object.entries(asTable(rules)).flatMap(([name, setting]): LintLayer[] => {
    const [, kind = ''] = /(?:^|\/)no-restricted-(\w+)$/.exec(name) ?? [];
    if (!RESTRICTION.test(name)) return [];
    const [severity, ...options] = asList(setting);
    const level = severity instanceof UnknownValue ? undefined : LEVELS[String(severity)];
    const unknown = level === 'off' ? undefined : findUnknownValue(setting);
    if (unknown || !fileSet) {
      const what = unknown ? `\`${excerpt(unknown.text, 50)}\` in` : 'The list of files for';
      configs.noteSkipped(
        findEvidence(file, name),
        `${what} ${name}`,
        'is computed, and was not read',
      );
    }
    const check = name.replace(/^eslint\//, '');
    if (!fileSet) return [{ check, include: [], exclude: [], level: 'off', hasUnknownFiles: true }];
    const layer = { ...fileSet, check, level: level ?? 'off' };
    if (options.length === 0) return [layer];
    const known = options.filter((option) => !(option instanceof UnknownValue));
    const context = { file, configs, name, dialect };
    if (kind === 'paths') return [{ ...layer, bans: [] }, ...readZoneLayers(known, layer, context)];
    const [read, sees] = READERS[kind] ?? [];
    if (!read || !sees) return [];
    const caveats = dialect === 'oxlint' && kind === 'imports' ? [OXLINT_CAVEAT] : [];
    const bans = read(known, { ...context, sees }).map((ban) => addCaveats(ban, ...caveats));
    return [{ ...layer, bans }];
  });
}

function readImportBans(options: unknown[], check: ScriptCheck): LintBan[] {
  const { paths, patterns } = asTable(options[0]);
  if (!paths && !patterns) return buildModuleBans(options.map(toEntry), check);
  const groups = [{ group: asTexts(patterns) }, ...asList(patterns).filter(isKnownObject)];
  return [
    ...buildModuleBans(asList(paths).filter(isKnown).map(toEntry), check),
    ...groups.flatMap((group) => buildPatternBans(group, check)),
  ];
}

/** eslint-plugin-n takes one list, whose names may be globs. */
function readNodeBans([list]: unknown[], check: ScriptCheck): LintBan[] {
  const entries = asList(list).filter(isKnown).map(toEntry);
  const isPlain = ({ name }: JsonObject): boolean =>
    asTexts(name).every((pattern) => !/[*!]/.test(pattern));
  const plain = entries
    .filter(isPlain)
    .flatMap((entry) => asTexts(entry.name).map((name) => ({ ...entry, name })));
  const groups = entries.filter((entry) => !isPlain(entry));
  return [
    ...buildModuleBans(plain, check),
    ...groups.flatMap((entry) =>
      buildPatternBans({ ...entry, group: entry.name }, { ...check, dialect: 'n' }),
    ),
  ];
}

function readGlobalBans(options: unknown[], check: ScriptCheck): LintBan[] {
  const entries = asList(asTable(options[0]).globals ?? options).map(toEntry);
  return entries.flatMap(({ name, message }) =>
    asTexts(name).map((globalName) => buildGlobalBan(globalName, asText(message), check)),
  );
}

function readPropertyBans(
  options: unknown[],
  { file, configs, name: near }: ScriptCheck,
): LintBan[] {
  return options.filter(isKnownObject).flatMap((entry): LintBan[] => {
    const object = asText(entry.object);
    const property = asText(entry.property);
    const why = asText(entry.message);
    const name = object && property ? `${object}.${property}` : object || `.${property}`;
    const evidence = findEvidence(file, property || object, why || near);
    if (entry.allowObjects || entry.allowProperties) {
      configs.noteSkipped(
        evidence,
        `The ban on ${name}`,
        'has exceptions that a rule cannot express',
      );
      return [];
    }
    if (!object && !property) return [];
    const value = `${object || '$OBJECT'}.${property || '$PROPERTY'}`;
    return [
      { name, verb: 'use', why, rule: { kind: 'FORBID_CODE', value }, evidence, family: object },
    ];
  });
}

function skipSelectorBans(_: unknown[], { file, configs, name }: ScriptCheck): LintBan[] {
  configs.noteSkipped(
    findEvidence(file, name),
    name,
    'bans by selectors, which a rule cannot express',
  );
  return [];
}

/**
 * Reads the zones of eslint-plugin-import, in which the files of `target` may not import the files
 * of `from`.
 */
function readZoneLayers(
  [options]: unknown[],
  layer: LintLayer,
  { file, configs }: Pick<ScriptCheck, 'file' | 'configs'>,
): LintLayer[] {
  const { zones, basePath } = asTable(options);
  if (basePath instanceof UnknownValue) return [];
  const folder = joinPath(getConfigFolder(file.path), asText(basePath));
  const resolvePath = (path: string): string => joinPath(folder, path.replace(/(?:\/\*+)+$/, ''));
  return asList(zones)
    .filter(isKnownObject)
    .flatMap((zone) => {
      const targets = asTexts(zone.target).map((target) =>
        toRootGlob(folder, /\*|\.\w+$/.test(target) ? target : joinPath(target, '**')),
      );
      const why = asText(zone.message);
      const bans = asTexts(zone.from).flatMap((from): LintBan[] => {
        const value = resolvePath(from);
        const evidence = findEvidence(file, asTexts(zone.target)[0] ?? from, why || from);
        if (/[*{(]/.test([value, ...asTexts(zone.except)].join()) || targets.join().includes('(')) {
          configs.noteSkipped(
            evidence,
            `The ban on ${from}`,
            'has globs that a rule cannot express',
          );
          return [];
        }
        const except = asTexts(zone.except).map((path) => joinPath(value, path));
        const rule = { kind: 'FORBID_IMPORT' as const, value: `./${value}`, except };
        const manner = ` from ${formatNameList(asTexts(zone.target).map(resolvePath), 3)}`;
        const title = why ? undefined : `Imports keep to their zones${folder && ` in ${folder}`}`;
        return [{ name: value, manner, verb: 'import', why, rule, evidence, title }];
      });
      const isWithin = targets.every((target) =>
        layer.include.some((glob) => containsGlob(glob, target)),
      );
      const caveats = isWithin
        ? []
        : ['The rule covers the whole zone, and the linter maybe only some of its files.'];
      const check = `${layer.check} ${targets} ${zone.from}`;
      return [{ ...layer, check, include: targets, caveats, bans }];
    });
}

function toEntry(option: unknown): JsonObject {
  return typeof option === 'string' ? { name: option } : asTable(option);
}

/**
 * True if no part of `option` is computed. With a part missing, a rule could be wider than the ban.
 */
function isKnown(option: unknown): boolean {
  return !findUnknownValue(option);
}

function isKnownObject(option: unknown): option is JsonObject {
  return isObject(option) && isKnown(option);
}
