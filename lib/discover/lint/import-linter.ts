import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import type { Rule } from '../../domain/rule.js';
import { formatNameList } from '../../prose/text.js';
import { joinPath } from '../../rules/paths.js';
import type { Linter, LintLayer } from './ban.js';
import {
  type ConfigFile,
  type Configs,
  findEvidence,
  getConfigFolder,
  isSetTo,
} from './configs.js';
import { toRootGlob } from './globs.js';

/** The modules in `importers`, except those in `exempt`, may not import `module`. */
interface ForbiddenImport {
  module: string;
  importers: string[];
  exempt?: string[];
}

const CONTRACT_READERS: Record<
  string,
  (contract: JsonObject, roots: string[]) => ForbiddenImport[]
> = {
  forbidden: ({ source_modules, forbidden_modules }) =>
    splitLines(forbidden_modules).map((module) => ({
      module,
      importers: splitLines(source_modules),
    })),
  independence: ({ modules }) =>
    splitLines(modules).map((module, _, all) => ({
      module,
      importers: all.filter((other) => other !== module),
    })),
  protected: ({ protected_modules, allowed_importers }, roots) =>
    splitLines(protected_modules).map((module) => ({
      module,
      importers: roots,
      exempt: splitLines(allowed_importers),
    })),
  layers: ({ layers, containers }) =>
    (containers ? splitLines(containers) : ['']).flatMap((container) => {
      const rows = splitLines(layers).map((row) => ({
        // `a | b` are independent, and `a : b` may import each other.
        areIndependent: row.includes('|'),
        modules: (row.match(/[\w.]+/g) ?? []).map((name) =>
          container ? `${container}.${name}` : name,
        ),
      }));
      return rows.flatMap(({ areIndependent, modules }, index) =>
        modules.map((module) => ({
          module,
          importers: [
            ...modules.filter((other) => areIndependent && other !== module),
            ...rows.slice(index + 1).flatMap((row) => row.modules),
          ],
        })),
      );
    }),
};

export const importLinter: Linter = {
  name: 'import-linter',
  configs: /(?:^|\/)(?:\.importlinter|setup\.cfg|pyproject\.toml)$/,
  extensions: { usual: ['py'] },
  async readLayers(path, configs) {
    const text = await configs.readText(path);
    if (!/\[(?:tool\.)?importlinter/.test(text)) return [];
    const settings = path.endsWith('.toml')
      ? asTable((await configs.readTable(path)).data, 'tool', 'importlinter')
      : parseIniSettings(text);
    const file = { path, data: settings, texts: [{ path, text }] };
    return asList(settings.contracts).flatMap((contract) =>
      readContractLayers(asTable(contract), file, configs),
    );
  },
};

function readContractLayers(contract: JsonObject, file: ConfigFile, configs: Configs): LintLayer[] {
  const settings = asTable(file.data);
  const title = asText(contract.name);
  const type = asText(contract.type);
  const evidence = findEvidence(file, title);
  const read = Object.hasOwn(CONTRACT_READERS, type) ? CONTRACT_READERS[type] : undefined;
  if (!read)
    configs.noteSkipped(evidence, `The contract "${title}"`, 'is of a type that is not read');
  const isExact = isSetTo(contract.as_packages, false);
  const toGlobs = (module: string, alone = isExact): string[] =>
    listModuleGlobs(module, alone, getConfigFolder(file.path), configs);
  const ignored = splitLines(contract.ignore_imports).map((line) => line.split(/\s*->\s*/));
  const roots = splitLines(settings.root_packages ?? settings.root_package);
  return (read?.(contract, roots) ?? []).flatMap(({ module, importers, exempt = [] }, index) => {
    const include = importers.flatMap((importer) => toGlobs(importer));
    if (include.length === 0) return [];
    const excused = ignored
      .filter(([, to = '']) => mayOverlap(to, module))
      .map(([from = '']) => from);
    const rule: Rule = { kind: 'FORBID_IMPORT', value: module.replace(/\.\*\*$/, '.*') };
    if (isExact) rule.exact = true;
    if (isSetTo(settings.exclude_type_checking_imports, true)) rule.allow = ['type'];
    const caveats = [
      ...(isSetTo(contract.allow_indirect_imports, true) || type === 'protected'
        ? []
        : ['import-linter also follows chains of imports. The rule sees only a direct one.']),
      ...(excused.length > 0
        ? ['A file with an ignored import is left out of that rule as a whole.']
        : []),
    ];
    // The ban is not on the module itself, but only on importing it from those modules.
    const manner = ` from ${type === 'protected' ? 'other modules' : formatNameList(importers, 3)}`;
    return {
      check: `${file.path}:${evidence.line}:${index}`,
      include,
      exclude: [
        ...exempt.flatMap((importer) => toGlobs(importer)),
        ...excused.flatMap((importer) => toGlobs(importer, true)),
      ],
      level: 'block',
      bans: [{ name: module, manner, verb: 'import', why: title, title, rule, evidence, caveats }],
    };
  });
}

/**
 * Returns the globs of a module's files, or no globs if its package is not in the repository.
 * `alone` leaves out its submodules.
 */
function listModuleGlobs(
  module: string,
  alone: boolean,
  folder: string,
  configs: Configs,
): string[] {
  const [top = ''] = module.split('.');
  const root = configs.memoize(`python root ${folder} ${top}`, () => {
    const sources = configs.paths.filter((path) => path.endsWith('.py') && path.startsWith(folder));
    const roots = sources.flatMap((path) => {
      const offset = `/${path}`.indexOf(`/${top}/`, folder.length);
      return offset < 0 ? [] : [path.slice(0, offset)];
    });
    const isPackage = (parent: string): boolean => configs.has(`${parent}${top}/__init__.py`);
    const nearest = [...new Set(roots)].sort((a, b) => a.length - b.length);
    return nearest.find(isPackage) ?? nearest[0];
  });
  if (root === undefined) return top.includes('*') ? [toRootGlob(folder)] : [];
  const stem = module.replaceAll('.', '/');
  if (stem.endsWith('**')) return [toRootGlob(root, stem)];
  const file = `${stem}.py`;
  const inner = joinPath(stem, alone ? '__init__.py' : '**');
  const globs = stem.includes('*') ? [file, inner] : [configs.has(root + file) ? file : inner];
  return globs.map((glob) => toRootGlob(root, glob));
}

/** True unless the two names differ before either of them reaches a wildcard or ends. */
function mayOverlap(a: string, b: string): boolean {
  const toPrefix = (name: string): string => `${name}.`.replace(/\*.*/, '');
  const first = toPrefix(a);
  const second = toPrefix(b);
  return first.startsWith(second) || second.startsWith(first);
}

function splitLines(value: unknown): string[] {
  return asTexts(value).flatMap((text) =>
    text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  );
}

/** Returns the settings in the shape that they have in pyproject.toml. */
function parseIniSettings(text: string): JsonObject {
  const [, ...sections] = text.replace(/^\s*[#;].*/gm, '').split(/^\[/m);
  const parseSection = (section: string): JsonObject =>
    Object.fromEntries(
      Array.from(
        section.matchAll(/^(\w+)[ \t]*[=:](.*(?:\r?\n(?:[ \t].*)?)*)/gm),
        ([, key, value]) => [key, value?.trim()],
      ),
    );
  return {
    ...parseSection(sections.find((section) => section.startsWith('importlinter]')) ?? ''),
    contracts: sections.filter((section) => section.startsWith('importlinter:')).map(parseSection),
  };
}
