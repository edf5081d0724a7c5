import { asTable, asTexts } from '../../domain/json.js';
import { joinPath } from '../../rules/paths.js';
import { createResetLayer, type FileSet, type Linter, type LintLayer } from './ban.js';
import {
  type ConfigFile,
  type Configs,
  findEvidence,
  getConfigFolder,
  isSetTo,
} from './configs.js';
import { RESTRICTION, readRuleLayers } from './eslint-rules.js';
import { applyIgnores, narrowFileSet, readRcLayers } from './eslintrc.js';
import { toRootGlob, toRootGlobAtAnyDepth } from './globs.js';
import { SCRIPT_EXTENSIONS } from './script-bans.js';
import { readConfigOrScript } from './scripts.js';
import { UNKNOWN_KEY, UnknownValue } from './unknown-values.js';

const FLAT_CONFIG_NAMES = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map(
  (extension) => `eslint.config.${extension}`,
);
const RC_CONFIG_NAMES = ['.js', '.cjs', '.yaml', '.yml', '.json', ''].map(
  (extension) => `.eslintrc${extension}`,
);
/** If a folder has several of these files, ESLint reads only the first. */
const CONFIG_NAMES = [...FLAT_CONFIG_NAMES, ...RC_CONFIG_NAMES, 'package.json'];
const MAX_BLOCKS = 2000;

export const eslint: Linter = {
  name: 'ESLint',
  configs: /(?:^|\/)(?:eslint\.config\.[cm]?[jt]s|\.eslintrc(?:\.\w+)?|package\.json)$/,
  extensions: SCRIPT_EXTENSIONS,
  comment: 'eslint-disable',
  async readLayers(path, configs) {
    const folder = getConfigFolder(path);
    const name = CONFIG_NAMES.find((candidate) => configs.has(joinPath(folder, candidate))) ?? '';
    if (joinPath(folder, name) !== path) return [];
    const isManifest = name === 'package.json';
    if (isManifest && !(await configs.readText(path)).includes('"eslintConfig"')) return [];
    const file = await readConfigOrScript(path, configs);
    const data = isManifest ? asTable(file.data).eslintConfig : file.data;
    const everything = { include: [toRootGlob(folder)], exclude: [] };
    const isFlat = FLAT_CONFIG_NAMES.includes(name);
    const layers = isFlat
      ? await readFlatLayers(file, everything, configs)
      : await readRcLayers(
          data,
          file,
          folder,
          await applyEslintIgnore(everything, path, configs),
          configs,
        );
    noteUnreadChecks(file, layers, configs);
    const isRoot = isFlat || isSetTo(asTable(data).root, true);
    return isRoot ? [createResetLayer(toRootGlob(folder)), ...layers] : layers;
  },
};

/**
 * `.eslintignore` applies in the folder where ESLint is run, which is beside a config or at the
 * root.
 */
async function applyEslintIgnore(
  fileSet: FileSet,
  path: string,
  configs: Configs,
): Promise<FileSet> {
  let result = fileSet;
  for (const folder of new Set(['', getConfigFolder(path)])) {
    const lines = (await configs.readText(joinPath(folder, '.eslintignore'))).split('\n');
    const patterns = lines.map((line) => line.trim()).filter((line) => /^[^#]/.test(line));
    result = applyIgnores(result, patterns, folder, toRootGlobAtAnyDepth);
  }
  return result;
}

async function readFlatLayers(
  file: ConfigFile,
  all: FileSet,
  configs: Configs,
): Promise<LintLayer[]> {
  const folder = getConfigFolder(file.path);
  const layers: LintLayer[] = [];
  const ignored: string[] = [];
  let count = 0;
  const read = async (value: unknown, outer: FileSet | null): Promise<void> => {
    if (++count > MAX_BLOCKS) throw new Error(`it has over ${MAX_BLOCKS} blocks`);
    if (Array.isArray(value)) for (const item of value) await read(item, outer);
    else if (value instanceof UnknownValue) {
      // Helpers such as defineConfig() and .append() take blocks, and return them in order.
      const { name, receiver, args = [] } = value.call ?? {};
      if (name === 'globalIgnores') ignored.push(...asTexts(args[0]));
      else if (/compat/i.test(receiver instanceof UnknownValue ? receiver.text : '')) {
        const rc = name === 'extends' ? { extends: args } : args[0];
        layers.push(...(await readRcLayers(rc, file, folder, outer, configs)));
      } else if (!/^(?:map|flatMap|filter|slice|override)$/.test(name ?? ''))
        await read([receiver, args], outer);
    } else {
      const { files, ignores, basePath, name: _, ...rest } = asTable(value);
      const keys = Object.keys(rest);
      if (!files && keys.length === 0) return void ignored.push(...asTexts(ignores));
      const base = joinPath(folder, ...asTexts(basePath));
      const within = outer && basePath ? { ...outer, include: [toRootGlob(base)] } : outer;
      const fileSet = narrowFileSet(within, files, ignores, base, toRootGlob);
      if (!files && keys.includes(UNKNOWN_KEY) && fileSet)
        fileSet.caveats?.push(
          'This config block includes another with `...`, which may limit it to fewer files than the rule covers.',
        );
      await read(rest.extends ?? [], fileSet);
      layers.push(...readRuleLayers(rest.rules, fileSet, file, configs));
    }
  };
  await read(file.data, all);
  return layers.map((layer) => ({ ...layer, ...applyIgnores(layer, ignored, folder, toRootGlob) }));
}

/** Notes each check that the file sets in code that was not followed, such as under a condition. */
function noteUnreadChecks(file: ConfigFile, layers: LintLayer[], configs: Configs): void {
  const key = new RegExp(
    `^(?!\\s*(?://|/?\\*|#)).*?["']([@\\w/-]{0,40}${RESTRICTION.source})["']\\s*[:\\]]`,
    'gm',
  );
  const names = Array.from(file.texts[0]?.text.matchAll(key) ?? [], ([, name = '']) => name);
  for (const name of new Set(names)) {
    const readCount = layers.filter(({ check }) => check === name).length;
    if (readCount >= names.filter((other) => other === name).length) continue;
    const why = 'is set in code that could not be followed';
    configs.noteSkipped(findEvidence(file, name), readCount > 0 ? `One ${name}` : name, why);
    layers.push({ check: name, include: [], exclude: [], level: 'off', hasUnknownFiles: true });
  }
}
