import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import {
  createResetLayer,
  type FileSet,
  type LintBan,
  type Linter,
  type LintLayer,
} from './ban.js';
import { type ConfigFile, type Configs, getConfigFolder, isSetTo } from './configs.js';
import { narrowFileSet } from './eslintrc.js';
import { toRootGlob, toRootGlobAtAnyDepth } from './globs.js';
import {
  buildGlobalBan,
  buildModuleBans,
  SCRIPT_EXTENSIONS,
  type ScriptCheck,
} from './script-bans.js';
import { buildPatternBans } from './script-patterns.js';
import { resolveOwnModule } from './scripts.js';

const LEVELS: Record<string, LintLayer['level']> = {
  error: 'block',
  warn: 'warn',
  info: 'warn',
  on: 'warn',
};

const CHECKS: Record<string, (options: JsonObject, check: ScriptCheck) => LintBan[]> = {
  noRestrictedImports: ({ paths, patterns }, check) => [
    ...buildModuleBans(
      Object.entries(asTable(paths)).map(([name, entry]) => ({
        name,
        message: entry,
        ...asTable(entry),
      })),
      check,
    ),
    ...asList(patterns).flatMap((pattern) => buildPatternBans(asTable(pattern), check)),
  ],
  noRestrictedGlobals: ({ deniedGlobals }, check) => [
    ...asTexts(deniedGlobals).map((name) => buildGlobalBan(name, '', check)),
    ...Object.entries(asTable(deniedGlobals)).map(([name, why]) =>
      buildGlobalBan(name, asText(why), check),
    ),
  ],
};

export const biome: Linter = {
  name: 'Biome',
  configs: /(?:^|\/)biome\.jsonc?$/,
  extensions: SCRIPT_EXTENSIONS,
  comment: 'biome-ignore',
  async readLayers(path, configs) {
    const folder = getConfigFolder(path);
    const own = await configs.readTable(path);
    const bases = asTexts(asTable(own.data).extends);
    const files: ConfigFile[] = [];
    for (const base of bases) {
      const found =
        (await resolveOwnModule(`./${base}`, path, configs)) ??
        (await resolveOwnModule(base, path, configs));
      if (found) files.push(await configs.readTable(found));
    }
    files.push(own);
    const linted = files
      .flatMap(({ data }) => [asTable(data, 'files'), asTable(data, 'linter')])
      .reduce<FileSet | null>((fileSet, table) => narrowByTable(fileSet, table, folder), {
        include: [toRootGlob(folder)],
        exclude: [],
      });
    if (!linted) throw new Error('its globs cannot be followed');
    const layers = [
      ...files.flatMap((file) => readBlockLayers(file.data, linted, file, configs)),
      ...files.flatMap((file) =>
        asList(asTable(file.data).overrides).flatMap((block) => {
          const fileSet = narrowByTable(linted, asTable(block), folder);
          return fileSet ? readBlockLayers(block, fileSet, file, configs) : [];
        }),
      ),
    ];
    // `//` names the root config, whose layers have been added already.
    return bases.includes('//') ? layers : [createResetLayer(toRootGlob(folder)), ...layers];
  },
};

/**
 * Narrows `outer` by a table's globs. Biome 2 has `includes`, in which `!` marks an exclusion.
 * Biome 1 has two lists, whose globs match at any depth.
 */
function narrowByTable(outer: FileSet | null, table: JsonObject, folder: string): FileSet | null {
  const expandFolders = (globs: unknown): string[] =>
    asTexts(globs).map((glob) =>
      /^[^!*]*\/?[^!*.]+$/.test(glob) && !/\.\w+$/.test(glob)
        ? `${glob}/**`
        : glob.replace(/^!!/, '!'),
    );
  return table.includes
    ? narrowFileSet(outer, expandFolders(table.includes), [], folder, toRootGlob)
    : narrowFileSet(outer, expandFolders(table.include), table.ignore, folder, (from, glob) =>
        toRootGlobAtAnyDepth(from, /^(?:\.\/|\*\*)/.test(glob) ? glob : `**/${glob}`),
      );
}

function readBlockLayers(
  block: unknown,
  fileSet: FileSet,
  file: ConfigFile,
  configs: Configs,
): LintLayer[] {
  const { enabled, rules } = asTable(block, 'linter');
  const { style, nursery } = asTable(rules);
  if (isSetTo(enabled, false) || style === 'off') return [{ ...fileSet, level: 'off', bans: [] }];
  return Object.entries(CHECKS).flatMap(([name, read]): LintLayer[] => {
    const setting = asTable(style)[name] ?? asTable(nursery)[name];
    if (!setting) return [];
    const { level = setting, options } = asTable(setting);
    const layer = { ...fileSet, check: name, level: LEVELS[asText(level)] ?? 'off' };
    if (!options) return [layer];
    const check: ScriptCheck = { file, configs, name, dialect: 'biome', sees: 'both' };
    return [{ ...layer, bans: read(asTable(options), check) }];
  });
}
