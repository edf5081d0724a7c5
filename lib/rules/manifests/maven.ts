import { isObject } from '../../domain/json.js';
import { blankComments } from '../syntax/comments.js';
import {
  type Declaration,
  type Ecosystem,
  lowerCaseName,
  matchesName,
  type NamedDeclaration,
} from './ecosystem.js';
import { getStringField, getVersionField, parseToml, selectEntries } from './tables.js';
import { createPropertyExpander, findChild, parseXmlElements, possibleValuesText } from './xml.js';

const COORDINATES =
  /["'](\w[\w.-]{0,199}:[\w.-]{1,200}?)(?:_\$\{?scala\w*\}?)?(?:[:@]([^"'\n]{0,200}))?["']/g;
const NAMED =
  /\b(group|name)\s{0,9}[:=]\s{0,9}["']([\w.-]+)["']\s{0,99},\s{0,99}(?:group|name)\s{0,9}[:=]\s{0,9}["']([\w.-]+)["'](?:\s{0,99},\s{0,99}version\s{0,9}[:=]\s{0,9}["']([^"'\n]*))?/g;
const POSITIONAL =
  /\(\s{0,9}"([\w.-]{1,200}[.-]\w{1,80})",\s{0,9}"([\w.-]{1,200})",\s{0,9}"([\d$][^"\n]*)/g;
const CONSTANT = /\b(\w{1,80}) {0,9}= {0,9}["'](\d[^"'\n]{0,80})["']/g;
const NOT_DECLARING = /\b(?:exclude|force|substitute|because|println|dependsOn)\b/;
// Matches a configuration followed by a variable, a catalog entry, or a string with a variable in
// the package's name.
const COMPUTED =
  /^[ \t]*\w*(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[pP]rocessor|classpath|kapt|ksp)[ (]{1,9}(?!(?:projects?|files|fileTree|gradleApi|localGroovy|group|name)\b|\w+\(\s*(?:project\b|["'][\w.-]+:))(?:[A-Za-z]|"[^":\n]*(?::[^":\n]*)?\$).*/gm;

/** A package's name is `group:artifact`, and either half names it too. */
export const maven: Ecosystem = {
  name: 'maven',
  manifests: [
    { files: /(?:^|\/)pom\.xml$/, read: readPomDependencies },
    { files: /\.gradle(?:\.kts)?$/, read: readGradleDependencies },
    { files: /\.versions\.toml$/, read: readCatalogDependencies },
  ],
  managers: [],
  installers: [],
  identity: (name) => lowerCaseName(stripScalaVersion(name)),
  isNamed: (value, name, exact) =>
    [name, stripScalaVersion(name)]
      .flatMap((whole) => [whole, ...whole.split(':')])
      .some((spelling) => matchesName(spelling.toLowerCase(), value.toLowerCase(), exact)),
  nickname: null,
};

/** A Scala library is published once for each version of the compiler: `cats-core_2.13`. */
function stripScalaVersion(name: string): string {
  return name.replace(/_(?:2\.1\d|3)$/, '');
}

/** An exclusion adds nothing to the build. A parent and dependencyManagement only set versions. */
function readPomDependencies(text: string): Declaration[] {
  const elements = parseXmlElements(text);
  const properties = elements.filter(({ parent }) => parent?.name === 'properties');
  const expandProperties = createPropertyExpander(elements, 'properties');
  return elements.flatMap((element): Declaration[] => {
    const artifact =
      /^(?:dependency|parent)$/.test(element.name) && findChild(element, 'artifactId');
    if (!artifact) return [];
    const { start } = artifact;
    const [group, id, version] = ['groupId', 'artifactId', 'version'].map((field) =>
      expandProperties(findChild(element, field)?.text),
    );
    const name = `${group}:${id?.replace(/_\$\{scala[\w.]*\}$/, '')}`;
    const isPin =
      element.name === 'parent' || element.parent?.parent?.name === 'dependencyManagement';
    if (isPin) return [{ name, start, version, role: 'pinned' }];
    if (!name.includes('${')) return [{ name, start, version }];
    const computed = { start, clues: `${name}\n${possibleValuesText(properties)}` };
    // If only the group is unknown, the artifact still identifies the package.
    return /:.*\$/.test(name) ? [computed] : [{ name, start, version }, computed];
  });
}

type LocatedDeclaration = NamedDeclaration & { start: number };

/** Reads the coordinates that are written out, in Groovy or Kotlin. The script is not run. */
function readGradleDependencies(text: string): Declaration[] {
  const code = blankComments('build.gradle', text);
  const constants = new Map(Array.from(code.matchAll(CONSTANT), ([, key, value]) => [key, value]));
  const resolveVersion = (given = ''): string =>
    given.replace(/\$\{?(\w+)\}?/g, (use, key) => constants.get(key) ?? use).replace(/[:@!].*/, '');
  // Each pattern captures the version last.
  const find = (pattern: RegExp, toName: (match: string[]) => string): LocatedDeclaration[] =>
    [...code.matchAll(pattern)].map((match) => ({
      name: toName(match),
      start: match.index,
      version: resolveVersion(match.at(-1)),
    }));
  const written = [
    ...find(COORDINATES, ([, name = '']) => name),
    ...find(NAMED, ([, first, a, b]) => (first === 'group' ? `${a}:${b}` : `${b}:${a}`)),
    ...find(POSITIONAL, ([, group, artifact]) => `${group}:${artifact}`),
  ].filter(({ start }) => {
    const before = code.slice(Math.max(start - 200, 0), start);
    return !NOT_DECLARING.test(before.split(/[\n{};]/).at(-1) ?? '');
  });
  const clues = code.replace(/.+/g, (line) => (NOT_DECLARING.test(line) ? '' : line));
  const computed = Array.from(code.matchAll(COMPUTED), ({ 0: line, index: start }) => ({
    start,
    clues: /\w\.\w|\(["']/.test(line) && !line.includes('$') ? line : clues,
  }));
  return [...written, ...computed];
}

/** Reads a Gradle version catalog. */
async function readCatalogDependencies(text: string): Promise<NamedDeclaration[]> {
  const toml = await parseToml(text);
  const versions = new Map(selectEntries(toml, 'versions'));
  return selectEntries(toml, 'libraries').map(([, spec]) => {
    const apart = `${getStringField(spec, 'group')}:${getStringField(spec, 'name')}`;
    const coordinates = typeof spec === 'string' ? spec : (getStringField(spec, 'module') ?? apart);
    const [group, artifact, written] = coordinates.split(':');
    const field = isObject(spec) ? spec.version : written;
    const version = getVersionField(versions.get(getStringField(field, 'ref') ?? '') ?? field);
    return { name: `${group}:${artifact}`, version };
  });
}
