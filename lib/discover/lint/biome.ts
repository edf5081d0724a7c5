import type { JsonObject } from '../../domain/json.js';
import { asList, asTable, asText, asTexts } from '../../domain/json.js';
import { freshStart, type LintBan, type Linter, type LintLayer, type LintReach } from './ban.js';
import { type ConfigFile, type Configs, folderOfConfig, isSetTo } from './configs.js';
import { narrowed } from './eslintrc.js';
import { globByName, globIn } from './globs.js';
import {
  banOnGlobal,
  bansOnModules,
  bansOnPatterns,
  SCRIPT_EXTENSIONS,
  type ScriptCheck,
} from './script-bans.js';
import { ownModule } from './scripts.js';

const LEVELS: Record<string, LintLayer['level']> = {
  error: 'block',
  warn: 'warn',
  info: 'warn',
  on: 'warn',
};

const CHECKS: Record<string, (options: JsonObject, check: ScriptCheck) => LintBan[]> = {
  noRestrictedImports: ({ paths, patterns }, check) => [
    ...bansOnModules(
      Object.entries(asTable(paths)).map(([name, entry]) => ({
        name,
        message: entry,
        ...asTable(entry),
      })),
      check,
    ),
    ...asList(patterns).flatMap((pattern) => bansOnPatterns(asTable(pattern), check)),
  ],
  noRestrictedGlobals: ({ deniedGlobals }, check) => [
    ...asTexts(deniedGlobals).map((name) => banOnGlobal(name, '', check)),
    ...Object.entries(asTable(deniedGlobals)).map(([name, why]) =>
      banOnGlobal(name, asText(why), check),
    ),
  ],
};

export const biome: Linter = {
  name: 'Biome',
  configs: /(?:^|\/)biome\.jsonc?$/,
  extensions: SCRIPT_EXTENSIONS,
  comment: 'biome-ignore',
  async layersOf(path, configs) {
    const folder = folderOfConfig(path);
    const own = await configs.table(path);
    const bases = asTexts(asTable(own.data).extends);
    const files: ConfigFile[] = [];
    for (const base of bases) {
      const found =
        (await ownModule(`./${base}`, path, configs)) ?? (await ownModule(base, path, configs));
      if (found) files.push(await configs.table(found));
    }
    files.push(own);
    const linted = files
      .flatMap(({ data }) => [asTable(data, 'files'), asTable(data, 'linter')])
      .reduce<LintReach | null>((fileSet, table) => within(fileSet, table, folder), {
        include: [globIn(folder)],
        exclude: [],
      });
    if (!linted) throw new Error('its globs cannot be followed');
    const layers = [
      ...files.flatMap((file) => blockLayers(file.data, linted, file, configs)),
      ...files.flatMap((file) =>
        asList(asTable(file.data).overrides).flatMap((block) => {
          const fileSet = within(linted, asTable(block), folder);
          return fileSet ? blockLayers(block, fileSet, file, configs) : [];
        }),
      ),
    ];
    // `//` names the root config, whose layers have been added already.
    return bases.includes('//') ? layers : [freshStart(globIn(folder)), ...layers];
  },
};

/**
 * Narrows `outer` by a table's globs. Biome 2 has `includes`, in which `!` marks an exclusion.
 * Biome 1 has two lists, whose globs match at any depth.
 */
function within(outer: LintReach | null, table: JsonObject, folder: string): LintReach | null {
  const expandFolders = (globs: unknown): string[] =>
    asTexts(globs).map((glob) =>
      /^[^!*]*\/?[^!*.]+$/.test(glob) && !/\.\w+$/.test(glob)
        ? `${glob}/**`
        : glob.replace(/^!!/, '!'),
    );
  return table.includes
    ? narrowed(outer, expandFolders(table.includes), [], folder, globIn)
    : narrowed(outer, expandFolders(table.include), table.ignore, folder, (from, glob) =>
        globByName(from, /^(?:\.\/|\*\*)/.test(glob) ? glob : `**/${glob}`),
      );
}

function blockLayers(
  block: unknown,
  fileSet: LintReach,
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
    return [{ ...layer, bans: read(asTable(options), { file, configs, name, sees: 'both' }) }];
  });
}
