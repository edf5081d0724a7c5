import { findPattern } from '../../rules/directives/forbid-pattern.js';
import { parseXmlElements, type XmlElement } from '../../rules/manifests/xml.js';
import { isUnder, joinPath, listParentFolders } from '../../rules/paths.js';
import type { FileSet, Linter, LintLayer } from './ban.js';
import {
  readCheckstyleBans,
  readModuleName,
  readModuleProperties,
  readXmlAttribute,
} from './checkstyle-modules.js';
import { type Configs, getConfigFolder, quoteLine } from './configs.js';
import { regexToGlobs, toRootGlob } from './globs.js';

const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'build.xml'];
const LEVELS: Record<string, LintLayer['level']> = { ignore: 'off', info: 'warn', warning: 'warn' };

type Suppression = Partial<Record<'files' | 'checks' | 'id' | 'message', string>>;

export const checkstyle: Linter = {
  name: 'Checkstyle',
  configs: /(?:check-?style[^/]*(?:\/[^/]+)?|[-_]checks)\.xml$/i,
  extensions: { usual: ['java'] },
  comment: 'CHECKSTYLE:OFF',
  async readLayers(path, configs) {
    const text = await configs.readText(path);
    if (!/<module\s+name\s*=\s*["'][\w.]*Checker["']/.test(text)) return [];
    const modules = parseXmlElements(text).filter(({ name }) => name === 'module');
    const folder = findProjectFolder(path, configs);
    if (folder === undefined) return [];
    const suppressions = await readSuppressions(modules, path, folder, configs);
    const layers: LintLayer[] = [];
    for (const module of modules) {
      if (readModuleName(module) === 'ImportControl')
        configs.noteSkipped(
          quoteLine({ path, text }, module.start),
          'The file of ImportControl',
          'is not read',
        );
      const bans = readCheckstyleBans(module, { path, text });
      if (bans.length === 0) continue;
      const fileSet = await buildFileSet(module, bans[0]?.why ?? '', suppressions, folder);
      layers.push({ ...fileSet, check: `${path}:${module.start}`, level: readLevel(module), bans });
    }
    return layers;
  },
};

/**
 * Returns the nearest folder above the config that has a build file and Java code, or else the root
 * if there is any Java code. A build names its config, so the config may be kept anywhere.
 */
function findProjectFolder(path: string, configs: Configs): string | undefined {
  const sources = configs.memoize('java', () =>
    configs.paths.filter((file) => file.endsWith('.java')),
  );
  // A module that ships the config as a resource does so for the other modules, so start above it.
  const place = path.replace(/(?:[^/]+\/src\/main\/resources|buildSrc)\/.*/, '_');
  return listParentFolders(place).find((folder) =>
    folder === ''
      ? sources.length > 0
      : BUILD_FILES.some((name) => configs.has(joinPath(folder, name))) &&
        sources.some((file) => isUnder(file, folder)),
  );
}

function readLevel(module: XmlElement | undefined): LintLayer['level'] {
  if (!module) return 'block';
  const { severity } = readModuleProperties(module);
  return severity ? (LEVELS[severity.toLowerCase()] ?? 'block') : readLevel(module.parent);
}

/**
 * Reads suppressions from the config's filters, and from the suppression files that the config
 * names or that are beside it.
 */
async function readSuppressions(
  modules: XmlElement[],
  path: string,
  folder: string,
  configs: Configs,
): Promise<Suppression[]> {
  const found: Suppression[] = [];
  const named = new Set<string>();
  for (const module of modules) {
    const name = readModuleName(module);
    const properties = readModuleProperties(module);
    if (name === 'BeforeExecutionExclusionFileFilter')
      found.push({ files: properties.fileNamePattern });
    if (name === 'SuppressionSingleFilter') found.push(properties);
    if (name === 'SuppressionFilter') named.add(properties.file?.replace(/.*[/}]/, '') ?? '');
  }
  const files = configs.paths.filter((file) => {
    const name = file.slice(file.lastIndexOf('/') + 1);
    if (!name.endsWith('.xml')) return false;
    const isBeside = /suppress/i.test(name) && getConfigFolder(file) === getConfigFolder(path);
    return isBeside || (named.has(name) && file.startsWith(folder));
  });
  for (const file of files) {
    const elements = await configs.tryRead(file, async () =>
      parseXmlElements(await configs.readText(file)),
    );
    for (const element of elements.filter(({ name }) => name === 'suppress')) {
      const keys = ['files', 'checks', 'id', 'message'];
      found.push(Object.fromEntries(keys.map((key) => [key, readXmlAttribute(element, key)])));
    }
  }
  return found;
}

async function buildFileSet(
  module: XmlElement,
  why: string,
  suppressions: Suppression[],
  folder: string,
): Promise<FileSet> {
  const { id = '' } = readModuleProperties(module);
  const matches = async (regex: string | undefined, text: string): Promise<boolean> =>
    !regex || (await findPattern(regex, text, 1).catch(() => [])).length > 0;
  const exclude: string[] = [];
  const caveats = ['The build tells Checkstyle which files to read. The rule covers tests too.'];
  for (const suppression of suppressions) {
    const isForModule =
      (!suppression.id || suppression.id === id) &&
      (await matches(suppression.checks, `${readModuleName(module)}Check`));
    if (!isForModule || !(await matches(suppression.message, why))) continue;
    const globs = regexToGlobs('', suppression.files ?? '.*', '/');
    if (globs) exclude.push(...globs);
    else
      caveats.push(
        `\`${suppression.files}\` cannot be written as a glob, so the rule covers files that the linter skips.`,
      );
  }
  return { include: [toRootGlob(folder)], exclude, caveats };
}
