import type { JsonObject } from '../../domain/json.js';
import { asTable, asText, asTexts } from '../../domain/json.js';
import { areDisjoint, containsGlob } from '../../rules/glob.js';
import { hasSegments, joinPath } from '../../rules/paths.js';
import {
  createResetLayer,
  type FileSet,
  type LintBan,
  type Linter,
  type LintLayer,
} from './ban.js';
import { type ConfigFile, type Configs, findEvidence, getConfigFolder } from './configs.js';
import { addContentsGlob, toRootGlob } from './globs.js';

/** If a folder has several of these files, Ruff reads only the first. */
const CONFIG_NAMES = ['.ruff.toml', 'ruff.toml', 'pyproject.toml'];
const MAX_DEPTH = 5;
/** The folders that Ruff passes over unless `exclude` is set. A rule lists a `rare` one only if it exists. */
const DEFAULT_EXCLUDES = {
  usual: ['.venv', 'venv', '.tox', 'dist', '_build'],
  rare: ['.eggs', '.nox', '.ipynb_checkpoints', '.vscode', '__pypackages__', 'buck-out'],
};
/** `per-file-ignores` is tried only on files, so the plain name of a folder exempts nothing. */
const NAMES_FOLDER = /^[\w/-]+$/;

interface RuffGlob {
  glob: string;
  /** The folder that the glob starts at. */
  base: string;
}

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
      return [{ ...buildFileSet(code, chain, folder, configs), check: code, level: 'block', bans }];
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

function buildFileSet(
  code: string,
  chain: RuffConfig[],
  folder: string,
  configs: Configs,
): FileSet {
  // A glob starts at the folder of the config that holds it, even if another config extends that one.
  const listGlobs = (key: string, place: 'top' | 'lint', read = asTexts): RuffGlob[] => {
    const last = chain.findLast((file) => file[place][key]);
    return chain.flatMap((file) =>
      [file === last ? file[place][key] : [], file[place][`extend-${key}`]]
        .flatMap(read)
        .map((glob) => ({ glob, base: getConfigFolder(file.path) })),
    );
  };
  const toGlobs = ({ glob, base }: RuffGlob): string[] =>
    toRootGlobs(glob.replace(/^!/, ''), base, folder);
  const ignored = listGlobs('per-file-ignores', 'lint', (table) =>
    Object.entries(asTable(table)).flatMap(([glob, codes]) =>
      measureBestSelector(code, codes) >= 0 && !NAMES_FOLDER.test(glob) ? [glob] : [],
    ),
  );
  const isNegated = ({ glob }: RuffGlob): boolean => glob.startsWith('!');
  const limits = [
    ...ignored.filter(isNegated).map((glob) => [glob]),
    ...(chain.some(({ top }) => top.include) ? [listGlobs('include', 'top')] : []),
  ];
  const [include = [toRootGlob(folder)], ...more] = limits.map((globs) => globs.flatMap(toGlobs));
  const exempt = [
    ...ignored.filter((glob) => !isNegated(glob)),
    ...listGlobs('exclude', 'top'),
    ...listGlobs('exclude', 'lint'),
  ];
  const defaults = chain.some(({ top }) => top.exclude) ? [] : listDefaultExcludes(configs);
  return {
    include: include.flatMap((glob) => confineToFolder(glob, folder)),
    exclude: [
      ...exempt.flatMap(toGlobs).flatMap(addContentsGlob),
      ...defaults.map((name) => toRootGlob(folder, `**/${name}/**`)),
    ],
    caveats: more.map(
      (globs) => `Ruff checks only files that also match ${globs.join(', ')}. The rule does not.`,
    ),
  };
}

/** Ruff tries a glob on a file's name, and on its path from `base`. In a path, `*` matches slashes too. */
function toRootGlobs(written: string, base: string, folder: string): string[] {
  const glob = written.replace(/\/$/, '').replace(/\*\*(?=[^/])|(?<=[^/])\*\*/g, '*');
  const fromStart = glob.replace(/(?<=^|\/)\*(?!\*)/g, '**/*').replaceAll('**/**', '**');
  const acrossFolders = fromStart.replace(/(?<=[^/*])\*(?=[^/])/, '*/**/*');
  return [
    ...(written.includes('/') ? [] : [toRootGlob(folder, `**/${glob}`)]),
    ...[fromStart, acrossFolders]
      .map((path) => toRootGlob(base, path))
      .filter(() => /[/*]/.test(written)),
  ];
}

/** A config covers only its own folder, whatever the globs of the config that it extends. */
function confineToFolder(glob: string, folder: string): string[] {
  if (containsGlob(toRootGlob(folder), glob)) return [glob];
  return areDisjoint(toRootGlob(folder), glob)
    ? []
    : [toRootGlob(folder, glob.replace(/^.*?(?=\*)/, ''))];
}

function listDefaultExcludes(configs: Configs): string[] {
  const isPresent = (name: string): boolean =>
    configs.paths.some((path) => hasSegments(path, name));
  return configs.memoize('Ruff excludes', () => [
    ...DEFAULT_EXCLUDES.usual,
    ...DEFAULT_EXCLUDES.rare.filter(isPresent),
  ]);
}
