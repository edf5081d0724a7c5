import { findPattern } from '../../rules/directives/forbid-pattern.js';
import { elementsOf, type XmlElement } from '../../rules/manifests/xml.js';
import { foldersOf, isUnder, joinPath } from '../../rules/paths.js';
import type { Linter, LintLayer, LintReach } from './ban.js';
import { checkstyleBans, moduleName, propertiesOf, xmlValue } from './checkstyle-modules.js';
import { type Configs, evidenceAt, folderOfConfig } from './configs.js';
import { globIn, globsOfRegex } from './globs.js';

const BUILDS = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'build.xml'];
const LEVELS: Record<string, LintLayer['level']> = { ignore: 'off', info: 'warn', warning: 'warn' };

type Suppression = Partial<Record<'files' | 'checks' | 'id' | 'message', string>>;

export const checkstyle: Linter = {
  name: 'Checkstyle',
  configs: /(?:check-?style[^/]*(?:\/[^/]+)?|[-_]checks)\.xml$/i,
  extensions: { usual: ['java'] },
  comment: 'CHECKSTYLE:OFF',
  async layersOf(path, configs) {
    const text = await configs.text(path);
    if (!/<module\s+name\s*=\s*["'][\w.]*Checker["']/.test(text)) return [];
    const modules = elementsOf(text).filter(({ name }) => name === 'module');
    const folder = projectOf(path, configs);
    if (folder === undefined) return [];
    const suppressions = await suppressionsOf(modules, path, folder, configs);
    const layers: LintLayer[] = [];
    for (const module of modules) {
      if (moduleName(module) === 'ImportControl')
        configs.passOver(
          evidenceAt({ path, text }, module.start),
          'The file of ImportControl',
          'is not read',
        );
      const bans = checkstyleBans(module, { path, text });
      if (bans.length === 0) continue;
      const fileSet = await reachOf(module, bans[0]?.why ?? '', suppressions, folder);
      layers.push({ ...fileSet, check: `${path}:${module.start}`, level: levelOf(module), bans });
    }
    return layers;
  },
};

/**
 * Returns the nearest folder above the config that has a build file and Java code, or else the root
 * if there is any Java code. A build names its config, so the config may be kept anywhere.
 */
function projectOf(path: string, configs: Configs): string | undefined {
  const sources = configs.kept('java', () =>
    configs.paths.filter((file) => file.endsWith('.java')),
  );
  // A module that ships the config as a resource does so for the other modules, so start above it.
  const place = path.replace(/(?:[^/]+\/src\/main\/resources|buildSrc)\/.*/, '_');
  return foldersOf(place).find((folder) =>
    folder === ''
      ? sources.length > 0
      : BUILDS.some((name) => configs.has(joinPath(folder, name))) &&
        sources.some((file) => isUnder(file, folder)),
  );
}

function levelOf(module: XmlElement | undefined): LintLayer['level'] {
  if (!module) return 'block';
  const { severity } = propertiesOf(module);
  return severity ? (LEVELS[severity.toLowerCase()] ?? 'block') : levelOf(module.parent);
}

/**
 * Reads suppressions from the config's filters, and from the suppression files that the config
 * names or that are beside it.
 */
async function suppressionsOf(
  modules: XmlElement[],
  path: string,
  folder: string,
  configs: Configs,
): Promise<Suppression[]> {
  const found: Suppression[] = [];
  const named = new Set<string>();
  for (const module of modules) {
    const name = moduleName(module);
    const properties = propertiesOf(module);
    if (name === 'BeforeExecutionExclusionFileFilter')
      found.push({ files: properties.fileNamePattern });
    if (name === 'SuppressionSingleFilter') found.push(properties);
    if (name === 'SuppressionFilter') named.add(properties.file?.replace(/.*[/}]/, '') ?? '');
  }
  const files = configs.paths.filter((file) => {
    const name = file.slice(file.lastIndexOf('/') + 1);
    if (!name.endsWith('.xml')) return false;
    const isBeside = /suppress/i.test(name) && folderOfConfig(file) === folderOfConfig(path);
    return isBeside || (named.has(name) && file.startsWith(folder));
  });
  for (const file of files) {
    const elements = await configs.attempt(file, async () => elementsOf(await configs.text(file)));
    for (const element of elements.filter(({ name }) => name === 'suppress')) {
      const keys = ['files', 'checks', 'id', 'message'];
      found.push(Object.fromEntries(keys.map((key) => [key, xmlValue(element, key)])));
    }
  }
  return found;
}

async function reachOf(
  module: XmlElement,
  why: string,
  suppressions: Suppression[],
  folder: string,
): Promise<LintReach> {
  const { id = '' } = propertiesOf(module);
  const matches = async (regex: string | undefined, text: string): Promise<boolean> =>
    !regex || (await findPattern(regex, text, 1).catch(() => [])).length > 0;
  const exclude: string[] = [];
  const caveats = ['The build tells Checkstyle which files to read. The rule covers tests too.'];
  for (const suppression of suppressions) {
    const isForModule =
      (!suppression.id || suppression.id === id) &&
      (await matches(suppression.checks, `${moduleName(module)}Check`));
    if (!isForModule || !(await matches(suppression.message, why))) continue;
    const globs = globsOfRegex('', suppression.files ?? '.*', '/');
    if (globs) exclude.push(...globs);
    else
      caveats.push(
        `No glob can say \`${suppression.files}\`, so the rule covers files that the linter passes over.`,
      );
  }
  return { include: [globIn(folder)], exclude, caveats };
}
