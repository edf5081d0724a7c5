import { asTable, asTexts } from '../../domain/json.js';
import { joinPath } from '../../rules/paths.js';
import { freshStart, type Linter, type LintLayer, type LintReach } from './ban.js';
import { type ConfigFile, type Configs, folderOfConfig, isSetTo, lineNaming } from './configs.js';
import { layersOfRules, RESTRICTION } from './eslint-rules.js';
import { ignoring, narrowed, rcLayers } from './eslintrc.js';
import { globByName, globIn } from './globs.js';
import { SCRIPT_EXTENSIONS } from './script-bans.js';
import { configOrScript } from './scripts.js';
import { UNKNOWN_KEY, Unsettled } from './unsettled.js';

const FLAT = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map(
  (extension) => `eslint.config.${extension}`,
);
const RC = ['.js', '.cjs', '.yaml', '.yml', '.json', ''].map(
  (extension) => `.eslintrc${extension}`,
);
/** If a folder has several of these files, ESLint reads only the first. */
const NAMES = [...FLAT, ...RC, 'package.json'];
const MOST_BLOCKS = 2000;

export const eslint: Linter = {
  name: 'ESLint',
  configs: /(?:^|\/)(?:eslint\.config\.[cm]?[jt]s|\.eslintrc(?:\.\w+)?|package\.json)$/,
  extensions: SCRIPT_EXTENSIONS,
  comment: 'eslint-disable',
  async layersOf(path, configs) {
    const folder = folderOfConfig(path);
    const name = NAMES.find((candidate) => configs.has(joinPath(folder, candidate))) ?? '';
    if (joinPath(folder, name) !== path) return [];
    const isManifest = name === 'package.json';
    if (isManifest && !(await configs.text(path)).includes('"eslintConfig"')) return [];
    const file = await configOrScript(path, configs);
    const data = isManifest ? asTable(file.data).eslintConfig : file.data;
    const everything = { include: [globIn(folder)], exclude: [] };
    const isFlat = FLAT.includes(name);
    const layers = isFlat
      ? await flatLayers(file, everything, configs)
      : await rcLayers(data, file, folder, await unignored(everything, path, configs), configs);
    noteUnreached(file, layers, configs);
    const isRoot = isFlat || isSetTo(asTable(data).root, true);
    return isRoot ? [freshStart(globIn(folder)), ...layers] : layers;
  },
};

/**
 * `.eslintignore` applies in the folder where ESLint is run, which is beside a config or at the
 * root.
 */
async function unignored(fileSet: LintReach, path: string, configs: Configs): Promise<LintReach> {
  let result = fileSet;
  for (const folder of new Set(['', folderOfConfig(path)])) {
    const lines = (await configs.text(joinPath(folder, '.eslintignore'))).split('\n');
    const patterns = lines.map((line) => line.trim()).filter((line) => /^[^#]/.test(line));
    result = ignoring(result, patterns, folder, globByName);
  }
  return result;
}

async function flatLayers(
  file: ConfigFile,
  all: LintReach,
  configs: Configs,
): Promise<LintLayer[]> {
  const folder = folderOfConfig(file.path);
  const layers: LintLayer[] = [];
  const ignored: string[] = [];
  let count = 0;
  const read = async (value: unknown, outer: LintReach | null): Promise<void> => {
    if (++count > MOST_BLOCKS) throw new Error(`it has over ${MOST_BLOCKS} blocks`);
    if (Array.isArray(value)) for (const item of value) await read(item, outer);
    else if (value instanceof Unsettled) {
      // Helpers such as defineConfig() and .append() take blocks, and return them in order.
      const { name, receiver, args = [] } = value.call ?? {};
      if (name === 'globalIgnores') ignored.push(...asTexts(args[0]));
      else if (/compat/i.test(receiver instanceof Unsettled ? receiver.text : '')) {
        const rc = name === 'extends' ? { extends: args } : args[0];
        layers.push(...(await rcLayers(rc, file, folder, outer, configs)));
      } else if (!/^(?:map|flatMap|filter|slice|override)$/.test(name ?? ''))
        await read([receiver, args], outer);
    } else {
      const { files, ignores, basePath, name: _, ...rest } = asTable(value);
      const keys = Object.keys(rest);
      if (!files && keys.length === 0) return void ignored.push(...asTexts(ignores));
      const base = joinPath(folder, ...asTexts(basePath));
      const within = outer && basePath ? { ...outer, include: [globIn(base)] } : outer;
      const fileSet = narrowed(within, files, ignores, base, globIn);
      if (!files && keys.includes(UNKNOWN_KEY) && fileSet)
        fileSet.caveats?.push(
          'The block spreads in another, which may limit it to fewer files than the rule covers.',
        );
      await read(rest.extends ?? [], fileSet);
      layers.push(...layersOfRules(rest.rules, fileSet, file, configs));
    }
  };
  await read(file.data, all);
  return layers.map((layer) => ({ ...layer, ...ignoring(layer, ignored, folder, globIn) }));
}

/** Notes each check that the file sets in code that was not followed, such as under a condition. */
function noteUnreached(file: ConfigFile, layers: LintLayer[], configs: Configs): void {
  const key = new RegExp(
    `^(?!\\s*(?://|/?\\*|#)).*?["']([@\\w/-]{0,40}${RESTRICTION.source})["']\\s*[:\\]]`,
    'gm',
  );
  const names = Array.from(file.texts[0]?.text.matchAll(key) ?? [], ([, name = '']) => name);
  for (const name of new Set(names)) {
    const readCount = layers.filter(({ check }) => check === name).length;
    if (readCount >= names.filter((other) => other === name).length) continue;
    const why = 'is set in code that could not be followed';
    configs.passOver(lineNaming(file, name), readCount > 0 ? `One ${name}` : name, why);
    layers.push({ check: name, include: [], exclude: [], level: 'off', isAstray: true });
  }
}
