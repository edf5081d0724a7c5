import { UserError } from '../domain/errors.js';
import { excerpt } from '../prose/text.js';
import { holdsSegments, isUnder } from './paths.js';

type Matcher = (path: string) => boolean;

const WILDCARD = /[*?[\]{}\\]/;
const ESCAPED = /\\([()[\]{}?])/g;

// picomatch backtracks, so the wildcards of one glob are bounded.
const FAULTS: [(glob: string) => boolean, string][] = [
  [(glob) => glob === '', 'is empty'],
  [(glob) => glob.length > 1024, 'is longer than 1024 characters'],
  [(glob) => /[\0\n\r]/.test(glob), 'holds a control character'],
  [(glob) => /^\s/.test(glob), 'starts with a space'],
  [(glob) => glob.startsWith('!'), 'is negated: use exclude_paths instead'],
  [(glob) => glob.split('/').includes('..'), 'leaves the repository'],
  [(glob) => /\\(?![()[\]{}?])/.test(glob), 'has a backslash where a slash belongs'],
  [(glob) => !isBalanced(glob, '{', '}') || !isBalanced(glob, '[', ']'), 'has an open bracket'],
  [(glob) => count(glob, /\*\*/g) > 4 || count(glob, /\{/g) > 8, 'has too many wildcards'],
  [(glob) => glob.split('/').some((part) => count(part, /\*+/g) > 3), 'has too many wildcards'],
];

/** A path as a glob. A glob has no way to escape `*`, so that stays a wildcard. */
export function globFor(path: string): string {
  return path.replace(/[[\]{}?]/g, '\\$&');
}

/** The glob as it is stored, or a UserError. */
export function requireGlob(text: string): string {
  const glob = fromRoot(text.trim());
  const fault = FAULTS.find(([applies]) => applies(glob));
  if (!fault) return glob;
  throw new UserError('bad-rule', `The path "${excerpt(text, 80)}" ${fault[1]}.`, {
    hint: 'Write a glob from the repository root, such as src/handlers/** or **/*.sql.',
  });
}

/** The first of `globs` that matches. A glob with no wildcard also matches what is under it. */
export async function matchingGlob(
  globs: readonly string[],
  path: string,
): Promise<string | undefined> {
  for (const glob of globs) if ((await matcherOf(glob))(path)) return glob;
  return undefined;
}

const matchers = new Map<string, Matcher>();

async function matcherOf(glob: string): Promise<Matcher> {
  const matcher = matchers.get(glob) ?? (await anyReading(bare(glob)));
  matchers.set(glob, matcher);
  return matcher;
}

/** Brackets are a set of characters, and also part of a name, as in `app/[locale]`. */
async function anyReading(glob: string): Promise<Matcher> {
  const matcherFor = async (one: string): Promise<Matcher> => plainMatcher(one) ?? compile(one);
  const named = glob.replace(/(?<!\\)[[\]]/g, '\\$&');
  if (named === glob) return matcherFor(glob);
  const [asSet, asName] = [await matcherFor(glob), await matcherFor(named)];
  return (path) => asName(path) || asSet(path);
}

/** Finds among `paths` those that a glob matches, without trying each glob on each path. */
export function globFinder(paths: string[]): (glob: string) => Promise<string[]> {
  const byAnchor = new Map<string, string[]>();
  for (const path of paths) {
    for (const anchor of new Set(anchorsOf(path))) {
      if (!byAnchor.get(anchor)?.push(path)) byAnchor.set(anchor, [path]);
    }
  }
  return async (glob) => (byAnchor.get(anchorOf(glob)) ?? []).filter(await matcherOf(glob));
}

/** Something that every path which matches `glob` has among its `anchorsOf`. */
export function anchorOf(glob: string): string {
  const parts = bare(glob)
    .replace(/[{[].*[\]}]/s, '?')
    .split('/');
  const wild = parts.findIndex((part) => WILDCARD.test(part));
  if (wild !== 0) return `/${(wild < 0 ? parts : parts.slice(0, wild)).join('/')}`;
  const segment = parts.findLast((part) => !WILDCARD.test(part));
  return segment ?? /\.\w+$/.exec(parts.at(-1) ?? '')?.[0] ?? '*';
}

/** Each folder that leads to `path`, each of its segments, its extension, and a catch-all. */
export function anchorsOf(path: string): string[] {
  const parts = path.split('/');
  const folders = parts.map((_, index) => `/${parts.slice(0, index + 1).join('/')}`);
  return [...folders, ...parts, ...(/\.\w+$/.exec(path) ?? []), '*'];
}

/** True if no path can match both globs. False does not prove that one can. */
export function areDisjoint(a: string, b: string): boolean {
  const one = anchorOf(a);
  const other = anchorOf(b);
  const areFolders = one.startsWith('/') && other.startsWith('/');
  if (areFolders && !isUnder(one, other) && !isUnder(other, one)) return true;
  const mine = listExtensions(a);
  const theirs = listExtensions(b);
  return !!mine && !!theirs && !mine.some((extension) => theirs.includes(extension));
}

/** True if `outer` matches every path that `inner` does. False does not prove that it does not. */
export function contains(outer: string, inner: string): boolean {
  if (outer === inner) return true;
  const [, folder] = /^([^*?{[]*?)\*\*(?:\/\*(?:\.(?:\w+|\{[\w,]+\}))?)?$/.exec(outer) ?? [];
  if (folder === undefined || !inner.startsWith(folder)) return false;
  const allowed = listExtensions(outer);
  return !allowed || !!listExtensions(inner)?.every((extension) => allowed.includes(extension));
}

/** Returns a glob for everything in the folder that `glob` starts in, to compare globs by folder alone. */
export function widenToFolder(glob: string): string {
  const anchor = anchorOf(glob);
  return anchor.startsWith('/') ? `${anchor.slice(1)}/**` : '**';
}

function listExtensions(glob: string): string[] | undefined {
  const [, one, many] =
    /\*[^/]*\.(?:(\w+)|\{([\w,]+)\})$/.exec(glob) ?? /\w\.(json|md|ya?ml|lock)$/.exec(glob) ?? [];
  return (one ?? many)?.split(',');
}

/** Most globs are a folder, a name or an extension, and need no compiler. */
function plainMatcher(glob: string): Matcher | undefined {
  if (glob === '**' || glob === '**/*') return () => true;
  const [, anywhere, star, name = '', under] = /^(\*\*\/(\*)?)?(.+?)(\/\*\*)?$/s.exec(glob) ?? [];
  const text = name.replace(ESCAPED, '$1');
  if (WILDCARD.test(name.replace(ESCAPED, '')) || (star && (under || text.includes('/'))))
    return undefined;
  if (star) return (path) => path.endsWith(text);
  return anywhere ? (path) => holdsSegments(path, text) : (path) => isUnder(path, text);
}

async function compile(glob: string): Promise<Matcher> {
  const { default: picomatch } = await import('picomatch');
  // Parentheses and the like are common in folder names, and picomatch reads them as a regex.
  const escaped = glob.replace(/(?<!\\)[()|+"]/g, '\\$&');
  const options = { dot: true, nonegate: true, noextglob: true, windows: false, flags: 's' };
  const matches = picomatch(escaped, options);
  return (path) => matches(path);
}

function fromRoot(glob: string): string {
  return glob === '.' || glob === './' ? '**' : glob.replace(/^(?:\.?\/)+/, '');
}

function bare(glob: string): string {
  return fromRoot(glob).replace(/\/$/, '/**');
}

function isBalanced(glob: string, open: string, close: string): boolean {
  return glob.split(open).length === glob.split(close).length;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
