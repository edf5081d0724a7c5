// Code shared by Java and Kotlin: packages, the artifacts that provide them, and the form of an
// import.
import { isUnder, joinPath } from '../paths.js';
import { splitKeyWords } from '../words.js';
import {
  countClassParts,
  type FileInTree,
  type Import,
  isUnderAny,
  toSlashedName,
} from './language.js';
import { listModulePaths } from './own-files.js';
import { appendMembers, isInvoked, Uses } from './uses.js';

/**
 * An import statement. `local` is the name that it binds in the file, or `*` for a wildcard import.
 */
export interface JvmImport extends Pick<Import, 'start' | 'statement'> {
  name: string;
  local?: string | undefined;
}

const QUALIFIED =
  /(?<![\w.])(?:(?:[a-z]\w{0,80}\.){2,30}[A-Z]|[a-z]\w{0,80}\.[A-Z][a-z])\w*(?:\.\w+){0,9}|(?<![\w.])(?:com|org|io|net|kotlinx?)(?:\.[a-z]\w{0,80}){2,30}(?= ?[({<])/g;
const ROOTS = ['', 'src', 'src/main/java', 'src/test/java', 'src/main/kotlin', 'src/test/kotlin'];
const STANDARD = `java jdk sun kotlin android dalvik com/sun/management com/sun/net com/sun/nio
  com/sun/security com/sun/source com/sun/tools javax/accessibility javax/annotation/processing
  javax/crypto javax/imageio javax/lang javax/management javax/naming javax/net javax/print
  javax/rmi javax/script javax/security javax/smartcardio javax/sound javax/sql javax/swing
  javax/tools javax/transaction/xa javax/xml org/ietf/jgss org/w3c/dom org/xml/sax`;

// Well-known artifacts whose packages follow no convention.
const PACKAGES: Record<string, string> = {
  'commons-codec': 'org.apache.commons.codec',
  'commons-collections': 'org.apache.commons.collections',
  'commons-collections4': 'org.apache.commons.collections4',
  'commons-io': 'org.apache.commons.io',
  'commons-lang': 'org.apache.commons.lang',
  'commons-lang3': 'org.apache.commons.lang3',
  'commons-logging': 'org.apache.commons.logging',
  fastjson: 'com.alibaba.fastjson',
  gson: 'com.google.gson',
  guava: 'com.google.common',
  guice: 'com.google.inject',
  h2: 'org.h2',
  httpclient: 'org.apache.http',
  'jackson-databind': 'com.fasterxml.jackson.databind',
  'joda-time': 'org.joda.time',
  junit: 'org.junit',
  'kotlinx-coroutines-core': 'kotlinx.coroutines',
  'kotlinx-datetime': 'kotlinx.datetime',
  'kotlinx-serialization-json': 'kotlinx.serialization.json',
  log4j: 'org.apache.log4j',
  'log4j-api': 'org.apache.logging.log4j',
  'log4j-core': 'org.apache.logging.log4j.core',
  log4j2: 'org.apache.logging.log4j',
  'logback-classic': 'ch.qos.logback',
  lombok: 'lombok',
  mockk: 'io.mockk',
  moshi: 'com.squareup.moshi',
  okhttp: 'okhttp3',
  okio: 'okio',
  retrofit: 'retrofit2',
  rxjava: 'io.reactivex',
  snakeyaml: 'org.yaml.snakeyaml',
  timber: 'timber.log',
};

/** `code` is the file with its comments, strings, imports and package blanked. */
export function buildJvmImports(path: string, code: string, declared: JvmImport[]): Import[] {
  const uses = new Uses(() => ({ code }));
  const getLocalName = ({ name, local }: JvmImport): string => local ?? name.replace(/.*\./, '');
  const taken = declared.map(getLocalName);
  const toImport = (declaration: JvmImport): Import => {
    const base = resolveDottedName(declaration.name, path);
    const isWildcard = declaration.local === '*';
    const listUses = (): Import[] =>
      isWildcard
        ? uses.findByWildcard(
            base,
            taken,
            (chain) => /^[A-Z]/.test(chain.head) || isInvoked(chain, code),
          )
        : uses.findByName(getLocalName(declaration), base, ({ rest }) => rest.length > 0);
    const members = Math.max(countClassParts(base.names[0] ?? ''), isWildcard ? 0 : 1);
    return {
      start: declaration.start,
      statement: declaration.statement,
      ...base,
      members,
      uses: listUses,
    };
  };
  // A class that is written out in full needs no import.
  const inline = [...code.matchAll(QUALIFIED)].map(({ 0: name, index }): Import => {
    const [statement = name] = /^.*?\.[A-Z]\w*/.exec(name) ?? [];
    const type = resolveDottedName(statement, path);
    const rest = name.slice(statement.length).split('.').slice(1);
    const member = { start: index, statement: name, ...appendMembers(type, rest) };
    return {
      start: index,
      statement,
      ...type,
      members: 1,
      maybeOwn: statement.split('.').length < 3,
      uses: () => [member],
    };
  });
  const javaLang = toImport({ start: 0, statement: '', name: 'java.lang', local: '*' });
  return [...declared.map(toImport), ...inline, { ...javaLang, implicit: true }];
}

export function listJvmModules(name: string, found?: Import): string[] {
  // JUnit 5 lives under the package of JUnit 4, and is another dependency.
  const isJunit5 = /^org\/junit\/(?:jupiter|platform)/.test(found?.names[0] ?? '');
  return isJunit5 && /^(?:junit:)?junit$/.test(name)
    ? []
    : guessJavaPackages(name).map(toSlashedName);
}

/**
 * A package is the repository's own if it shares three parts with the file's package, or has a
 * folder in the repository. Two shared parts prove nothing: many parties are under io.github.
 */
export async function isJvmPackage(
  found: Import,
  { path, text, tree }: FileInTree,
): Promise<boolean | { doubt: string }> {
  const [name = ''] = found.names;
  // Outside an import statement, `a.b.C` may be a field of a variable, unless it starts like a
  // domain name.
  const isInline = !/\s/.test(found.statement);
  if (
    isUnderAny(name, STANDARD) ||
    (isInline && !/^(?:com|org|io|net|javax|jakarta)\/.*\/[A-Z]/.test(name))
  )
    return false;
  const own = /^[ \t]*(?:package|(?:open )?module)\s+([\w.]+)/m.exec(text)?.[1]?.split('.') ?? [];
  if (own.length > 0 && isUnder(name, own.slice(0, 3).join('/'))) return false;
  const folder = found.members ? name.replace(/\/[A-Z].*|\/\w+$/, '') : name;
  const inSource = new RegExp(
    `(?:^|(?:^|/)(?:src|java|kotlin)/)${folder.replace(/[^\w/]/g, '.')}$`,
  );
  const modules = await listModulePaths(tree);
  if ([...modules].some((module) => inSource.test(module))) return false;
  const domain = own.slice(0, 2).join('/');
  if (own.length !== 3 || !isUnder(name, domain)) return true;
  // Kotlin's folders may leave out the parts that all of a project's packages share.
  const sibling = name.split('/')[2] ?? '';
  if (/^[A-Z]/.test(sibling) || modules.has(joinPath(path, '../..', sibling))) return false;
  return { doubt: `${name.replaceAll('/', '.')} may be the project's own, or another party's` };
}

function resolveDottedName(dotted: string, importer: string): Pick<Import, 'names' | 'paths'> {
  const name = dotted.replace(/[\s`]/g, '').replaceAll('.', '/');
  const module = /^(.*?)\bsrc\//.exec(importer)?.[1] ?? '';
  return { names: [name], paths: ROOTS.map((root) => joinPath(module, root, name)) };
}

/**
 * Returns the packages that a Maven `group:artifact`, artifact or group provides, by convention.
 */
function guessJavaPackages(name: string): string[] {
  const [artifact = '', group] = name.split(':').reverse();
  const known = Object.hasOwn(PACKAGES, artifact) && PACKAGES[artifact];
  if (known) return [known];
  if (group === undefined && /^\w+\.\w[\w.]*$/.test(artifact)) return [artifact];
  const words = splitKeyWords(artifact).filter((word) => word !== 'core' && word !== 'api');
  if (!group?.includes('.')) return words.length > 0 ? [['org', ...words].join('.')] : [];
  return [[group, ...words.filter((word) => !group.includes(word))].join('.')];
}
