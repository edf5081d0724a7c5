import type { JsonObject } from '../../domain/json.js';
import { asTable, asText, asTexts } from '../../domain/json.js';
import { joinPath } from '../../rules/paths.js';
import {
  createResetLayer,
  type FileSet,
  type LintBan,
  type Linter,
  type LintLayer,
} from './ban.js';
import { type ConfigFile, type Configs, findEvidence, getConfigFolder } from './configs.js';
import { addContentsGlob, toRootGlob, toRootGlobAtAnyDepth } from './globs.js';

/** If a folder has several of these files, Ruff reads only the first. */
const CONFIG_NAMES = ['.ruff.toml', 'ruff.toml', 'pyproject.toml'];
const MAX_DEPTH = 5;

interface RuffConfig extends ConfigFile {
  top: JsonObject;
  /** The lint settings, including those that older releases of Ruff had at the top level. */
  lint: JsonObject;
}

export const ruff: Linter = {
  name: 'Ruff',
  configs: /(?:^|\/)(?:\.?ruff|pyproject)\.toml$/,
  extensions: { usual: ['py'], rare: ['pyi'] },
  comment: 'noqa',
  async readLayers(path, configs) {
    const folder = getConfigFolder(path);
    const name = CONFIG_NAMES.find((candidate) => configs.has(joinPath(folder, candidate))) ?? '';
    if (joinPath(folder, name) !== path) return [];
    if (name === 'pyproject.toml' && !(await configs.readText(path)).includes('tool.ruff'))
      return [];
    const chain = await readConfigChain(path, configs);
    const readLayer = (code: string, key: string, read: typeof readApiBans): LintLayer[] => {
      const file = chain.findLast(({ lint }) => asTable(lint, 'flake8-tidy-imports')[key]);
      if (!file || !isSelected(code, chain)) return [];
      const bans = read(asTable(file.lint, 'flake8-tidy-imports')[key], file);
      return [{ ...buildFileSet(code, chain, folder), check: code, level: 'block', bans }];
    };
    return [
      createResetLayer(toRootGlob(folder)),
      ...readLayer('TID251', 'banned-api', readApiBans),
      ...readLayer('TID253', 'banned-module-level-imports', readTopLevelBans),
    ];
  },
};

/** Returns the configs that the config at `path` extends, followed by that config itself. */
async function readConfigChain(path: string, configs: Configs, depth = 0): Promise<RuffConfig[]> {
  const file = await configs.readTable(path);
  const top = asTable(file.data, ...(path.endsWith('pyproject.toml') ? ['tool', 'ruff'] : []));
  const base = joinPath(path, '..', asText(top.extend));
  const bases =
    configs.has(base) && depth < MAX_DEPTH ? await readConfigChain(base, configs, depth + 1) : [];
  return [...bases, { ...file, top, lint: { ...top, ...asTable(top.lint) } }];
}

function readApiBans(table: unknown, file: ConfigFile): LintBan[] {
  return Object.entries(asTable(table)).map(([name, entry]) => {
    const why = asText(asTable(entry).msg);
    const rule = { kind: 'FORBID_IMPORT' as const, value: name };
    const verb = name.includes('.') ? 'use' : 'import';
    return { name, verb, why, rule, evidence: findEvidence(file, name, why || 'banned-api') };
  });
}

function readTopLevelBans(names: unknown, file: ConfigFile): LintBan[] {
  return asTexts(names).map((name) => ({
    name,
    manner: ' at module level',
    verb: 'import',
    why: '',
    rule: { kind: 'FORBID_IMPORT', value: name, allow: ['type', 'dynamic'] },
    evidence: findEvidence(file, name, 'banned-module-level-imports'),
    caveats: ['The rule also stops an import under a top-level `if` or `try`, which Ruff passes.'],
    family: 'module level',
  }));
}

/**
 * The longest selector decides, and `ignore` wins between equals. A `select` discards what earlier
 * configs selected.
 */
function isSelected(code: string, chain: RuffConfig[]): boolean {
  return chain.reduce((wasOn, { lint }) => {
    const on = measureBestSelector(code, lint.select, lint['extend-select']);
    const off = measureBestSelector(code, lint.ignore, lint['extend-ignore']);
    return on < 0 && off < 0 ? wasOn && !lint.select : on > off;
  }, false);
}

/** Returns the length of the longest selector that covers `code`, or -1 if none does. */
function measureBestSelector(code: string, ...lists: unknown[]): number {
  const selectors = lists.flatMap(asTexts).map((selector) => (selector === 'ALL' ? '' : selector));
  const fitting = selectors.filter(
    (selector) => selector === '' || (selector.length > 2 && code.startsWith(selector)),
  );
  return Math.max(-1, ...fitting.map((selector) => selector.length));
}

function buildFileSet(code: string, chain: RuffConfig[], folder: string): FileSet {
  const setting = (key: string, place: 'top' | 'lint'): unknown[] => [
    chain.findLast((file) => file[place][key])?.[place][key],
    ...chain.map((file) => file[place][`extend-${key}`]),
  ];
  const ignored = setting('per-file-ignores', 'lint')
    .flatMap((table) => Object.entries(asTable(table)))
    .flatMap(([glob, codes]) => (measureBestSelector(code, codes) >= 0 ? [glob] : []));
  const excluded = [...setting('exclude', 'top'), ...setting('exclude', 'lint')].flatMap(asTexts);
  // Ruff's `*` matches slashes too.
  const toGlob = (glob: string): string =>
    toRootGlobAtAnyDepth(
      folder,
      glob.replace(/^\*\//, '**/').replace(/(?<!\*)\/\*(?=[^*/]*$)/, '/**/*'),
    );
  const [only, ...more] = ignored
    .filter((glob) => glob.startsWith('!'))
    .map((glob) => glob.slice(1));
  const exempt = [...ignored.filter((glob) => !glob.startsWith('!')), ...excluded];
  const include = only ? toGlob(only.replace(/\*\*\./, '**/*.')) : toRootGlob(folder);
  return {
    include: [include],
    exclude: exempt.flatMap((glob) => addContentsGlob(toGlob(glob.replace(/\*\*\./, '**/*.')))),
    caveats: more.map(
      (glob) => `Ruff checks only files that also match ${glob}. The rule does not.`,
    ),
  };
}
