// Looks for evidence that a name is a package. Prose alone cannot tell: "was" and "chalk" are both
// lower-case words.
import type { Tree } from '../domain/change.js';
import { FileVersion } from './engine/file-version.js';
import { getSource } from './engine/source.js';
import { listDependencies, matchesPackage, normalizePackageName } from './manifests.js';
import { matchesNameOrChild } from './paths.js';
import { CannotCheck } from './unchecked.js';

const HOSTED = /^(?:@[a-z\d][\w.-]*|[a-z][a-z\d.-]*\.(?:com|org|io|in|dev|net))(?:\/[\w.-]+)+$/;
const COORDINATES = /^[a-z]+(?:\.[a-z][\w-]*)+:[a-z][\w.-]*$/;
const PLAIN = /^[a-z][a-z\d]+(?:-[a-z\d]+)*$/;

// Words that any project's documents format as code: keywords, types and the values of settings.
const CODE_WORDS = new Set(
  `all any array as async auto await bool boolean break byte bytes case catch char class const
  continue default defer delete do double dyn dynamic else enum except export extends false final finally
  float fn for func function global goto if impl import in instanceof int interface internal latest
  let loop main map master match new nil none null number object of off on override panic private
  protected public raise readonly record require return self set static stderr stdin stdout str
  string struct super switch then this throw throws trait true try type typeof undefined union
  unknown unsafe unwrap var void while with yield`.split(/\s+/),
);

/**
 * Returns true if the record writes `name`, which comes from `option`, as a package: either in an
 * example's import, or in backticks and nowhere as another kind of code.
 */
export function isSpeltAsPackage(name: string, option: string, body: string): boolean {
  const text = `${option}\n${body}`;
  const isQuoted = text.includes(`\`${name}\``);
  if (HOSTED.test(name) || COORDINATES.test(name)) return isQuoted;
  if (!PLAIN.test(name) || name.split('-').every((word) => CODE_WORDS.has(word))) return false;
  if (new RegExp(`(?:^import .*|\\brequire\\()["']${name}["']`, 'm').test(text)) return true;
  // If the option goes on as a sentence after the word, the word is a setting or a term.
  if (!isQuoted || new RegExp(`\\b${name}\`? (?!for |or |[(/–—-])`, 'i').test(option)) return false;
  const flagOrMember = `(?:--|\\w\\.)${name}(?![\\w-])`;
  const keyOrFolder = `\`${name}(?:[:=]|/\`)`;
  const described = `\`${name}\` (?:field|flag|key|option|method|function|folder|directory|file|branch|type|property|attribute|parameter|command|column|table|tag|label)`;
  return !new RegExp([flagOrMember, keyOrFolder, described].join('|')).test(text);
}

/** Returns the `names` that a manifest declares, each with the rule value that would forbid it. */
export async function findDeclaredNames(
  names: string[],
  path: string,
  text: string,
): Promise<[name: string, value: string][]> {
  const declared = await listDependencies(path, text).catch(ignoreCannotCheck);
  return names.flatMap((name): [string, string][] => {
    if (declared.some((pkg) => matchesPackage(name, pkg))) return [[name, name]];
    const nicknamed = declared.find((pkg) => pkg.ecosystem.nickname?.(pkg.name) === name);
    return nicknamed ? [[name, normalizePackageName(nicknamed)]] : [];
  });
}

/**
 * Returns true if the file imports `name` as a package. Case matters, since `Mutex::new` refers to
 * a type.
 */
export async function importsPackage(name: string, path: string, tree: Tree): Promise<boolean> {
  const file = getSource(new FileVersion(path, (await tree.read(path)) ?? '', tree));
  const { language } = file;
  if (!language) return false;
  const imports = await file.imports(language).then((read) => read.imports, ignoreCannotCheck);
  return imports.some(
    (found) =>
      !(found.builtin || found.maybeOwn || found.implicit || found.doubt) &&
      language
        .listModules(name, found)
        .some((module) => found.names.some((imported) => matchesNameOrChild(imported, module))),
  );
}

function ignoreCannotCheck(error: unknown): never[] {
  if (error instanceof CannotCheck) return [];
  throw error;
}
