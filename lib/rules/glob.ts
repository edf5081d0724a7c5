import { UserError } from '../domain/errors.js';
import { excerpt } from '../prose/text.js';
import { hasSegments, isUnder } from './paths.js';

type Matcher = (path: string) => boolean;

/** A glob that a decision or one of its rules names, with any exceptions. */
export interface NamedPlace {
  glob: string;
  except?: string[] | undefined;
}

const WILDCARD = /[*?[\]{}\\]/;
const ESCAPED = /\\([()[\]{}?])/g;

// picomatch backtracks, so the number of wildcards in a glob is limited.
const FAULTS: [(glob: string) => boolean, string][] = [
  [(glob) => glob === '', 'is empty'],
  [(glob) => glob.length > 1024, 'is longer than 1024 characters'],
  [(glob) => /[\0\n\r]/.test(glob), 'holds a control character'],
  [(glob) => /^\s/.test(glob), 'starts with a space'],
  [(glob) => glob.startsWith('!'), 'is negated: use exclude_paths instead'],
  [(glob) => glob.split('/').includes('..'), 'leaves the repository'],
  [(glob) => /\\(?![()[\]{}?])/.test(glob), 'has a backslash where a slash belongs'],
  [(glob) => !isBalanced(glob, '{', '}') || !isBalanced(glob, '[', ']'), 'has an open bracket'],
  [
    (glob) => countMatches(glob, /\*\*/g) > 4 || countMatches(glob, /\{/g) > 8,
    'has too many wildcards',
  ],
  [
    (glob) => glob.split('/').some((part) => countMatches(part, /\*+/g) > 3),
    'has too many wildcards',
  ],
];

/** Escapes a path for use as a glob. A glob cannot escape `*`, so a `*` stays a wildcard. */
export function escapeAsGlob(path: string): string {
  return path.replace(/[[\]{}?]/g, '\\$&');
}

/** Returns the glob in its stored form. Throws a UserError if the glob is invalid. */
export function requireGlob(text: string): string {
  const glob = stripRootPrefix(text.trim());
  const fault = FAULTS.find(([applies]) => applies(glob));
  if (!fault) return glob;
  throw new UserError('bad-rule', `The path "${excerpt(text, 80)}" ${fault[1]}.`, {
    hint: 'Write a glob from the repository root, such as src/handlers/** or **/*.sql.',
  });
}

/**
 * Returns the first of `globs` that matches `path`. A glob with no wildcard also matches everything
 * under the path that it names.
 */
export async function findMatchingGlob(
  globs: readonly string[],
  path: string,
): Promise<string | undefined> {
  for (const glob of globs) if ((await getMatcher(glob))(path)) return glob;
  return undefined;
}

/** Returns true if a file in `folder`, at any depth, could be in the place. The root is ''. */
export async function governsFolder(
  { glob, except = [] }: NamedPlace,
  folder: string,
): Promise<boolean> {
  if (await findMatchingGlob(except, folder)) return false;
  // A glob with no star may name a folder, and then holds all that is under it.
  if (!glob.includes('*') && (await findMatchingGlob([glob], folder))) return true;
  return leadsThrough(normalizeGlob(glob), folder.split('/').filter(Boolean));
}

/** Returns true if `glob` matches each of `names` in turn, and has more left to match below them. */
async function leadsThrough(glob: string, names: string[]): Promise<boolean> {
  const [head = '', ...rest] = glob.split('/');
  const [name, ...below] = names;
  if (name === undefined || head === '**') return true;
  if (isBalanced(head, '{', '}'))
    return rest.length > 0 && (await getMatcher(head))(name) && leadsThrough(rest.join('/'), below);
  // The braces hold a slash, so each of their choices is tried as a glob of its own.
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(glob) ?? [];
  for (const choice of choices?.split(',') ?? [])
    if (await leadsThrough(`${before}${choice}${after}`, names)) return true;
  return false;
}

const matchers = new Map<string, Matcher>();

async function getMatcher(glob: string): Promise<Matcher> {
  const matcher = matchers.get(glob) ?? (await buildMatcher(normalizeGlob(glob)));
  matchers.set(glob, matcher);
  return matcher;
}

/**
 * Builds a matcher that reads brackets both as a character set and as part of a name, as in
 * `app/[locale]`.
 */
async function buildMatcher(glob: string): Promise<Matcher> {
  const buildFor = async (pattern: string): Promise<Matcher> =>
    buildPlainMatcher(pattern) ?? compileGlob(pattern);
  const escaped = glob.replace(/(?<!\\)[[\]]/g, '\\$&');
  if (escaped === glob) return buildFor(glob);
  const asSet = await buildFor(glob);
  const asName = await buildFor(escaped);
  return (path) => asName(path) || asSet(path);
}

/**
 * Returns a function that lists the `paths` that a glob matches, without trying each glob on each
 * path.
 */
export function createGlobFinder(paths: string[]): (glob: string) => Promise<string[]> {
  const byAnchor = new Map<string, string[]>();
  for (const path of paths) {
    for (const anchor of new Set(listPathAnchors(path))) {
      if (!byAnchor.get(anchor)?.push(path)) byAnchor.set(anchor, [path]);
    }
  }
  return async (glob) => (byAnchor.get(getGlobAnchor(glob)) ?? []).filter(await getMatcher(glob));
}

/**
 * Returns the glob's anchor: a key that `listPathAnchors` returns for every path that matches the glob.
 */
export function getGlobAnchor(glob: string): string {
  const parts = normalizeGlob(glob)
    .replace(/[{[].*[\]}]/s, '?')
    .split('/');
  const firstWildcard = parts.findIndex((part) => WILDCARD.test(part));
  if (firstWildcard !== 0)
    return `/${(firstWildcard < 0 ? parts : parts.slice(0, firstWildcard)).join('/')}`;
  const segment = parts.findLast((part) => !WILDCARD.test(part));
  return segment ?? /\.\w+$/.exec(parts.at(-1) ?? '')?.[0] ?? '*';
}

/**
 * Returns a path's anchors: each leading part of it, each segment, its extension, and a catch-all.
 */
export function listPathAnchors(path: string): string[] {
  const parts = path.split('/');
  const folders = parts.map((_, index) => `/${parts.slice(0, index + 1).join('/')}`);
  return [...folders, ...parts, ...(/\.\w+$/.exec(path) ?? []), '*'];
}

/**
 * Returns true if no path can match both globs. A result of false does not prove that a path can.
 */
export function areDisjoint(a: string, b: string): boolean {
  const anchorA = getGlobAnchor(a);
  const anchorB = getGlobAnchor(b);
  const areFolders = anchorA.startsWith('/') && anchorB.startsWith('/');
  if (areFolders && !isUnder(anchorA, anchorB) && !isUnder(anchorB, anchorA)) return true;
  const extensionsA = listExtensions(a);
  const extensionsB = listExtensions(b);
  return (
    !!extensionsA &&
    !!extensionsB &&
    !extensionsA.some((extension) => extensionsB.includes(extension))
  );
}

/**
 * Returns true if `outer` matches every path that `inner` matches. A result of false proves
 * nothing.
 */
export function containsGlob(outer: string, inner: string): boolean {
  if (outer === inner) return true;
  const [, folder] = /^([^*?{[]*?)\*\*(?:\/\*(?:\.(?:\w+|\{[\w,]+\}))?)?$/.exec(outer) ?? [];
  if (folder === undefined || !inner.startsWith(folder)) return false;
  const allowed = listExtensions(outer);
  return !allowed || !!listExtensions(inner)?.every((extension) => allowed.includes(extension));
}

/** Returns a glob for everything in the folder that `glob` starts in, to compare globs by folder alone. */
export function widenToFolder(glob: string): string {
  const anchor = getGlobAnchor(glob);
  return anchor.startsWith('/') ? `${anchor.slice(1)}/**` : '**';
}

function listExtensions(glob: string): string[] | undefined {
  const [, single, several] =
    /\*[^/]*\.(?:(\w+)|\{([\w,]+)\})$/.exec(glob) ?? /\w\.(json|md|ya?ml|lock)$/.exec(glob) ?? [];
  return (single ?? several)?.split(',');
}

/**
 * Builds a matcher without picomatch, if the glob is only a folder, a name or an extension, as most
 * are.
 */
function buildPlainMatcher(glob: string): Matcher | undefined {
  if (glob === '**' || glob === '**/*') return () => true;
  const [, anywhere, star, name = '', under] = /^(\*\*\/(\*)?)?(.+?)(\/\*\*)?$/s.exec(glob) ?? [];
  const text = name.replace(ESCAPED, '$1');
  if (WILDCARD.test(name.replace(ESCAPED, '')) || (star && (under || text.includes('/'))))
    return undefined;
  if (star) return (path) => path.endsWith(text);
  return anywhere ? (path) => hasSegments(path, text) : (path) => isUnder(path, text);
}

async function compileGlob(glob: string): Promise<Matcher> {
  const { default: picomatch } = await import('picomatch');
  // Parentheses and the like are common in folder names, and picomatch reads them as a regex.
  const escaped = glob.replace(/(?<!\\)[()|+"]/g, '\\$&');
  const options = { dot: true, nonegate: true, noextglob: true, windows: false, flags: 's' };
  const matches = picomatch(escaped, options);
  return (path) => matches(path);
}

function stripRootPrefix(glob: string): string {
  return glob === '.' || glob === './' ? '**' : glob.replace(/^(?:\.?\/)+/, '');
}

function normalizeGlob(glob: string): string {
  return stripRootPrefix(glob).replace(/\/$/, '/**');
}

function isBalanced(glob: string, open: string, close: string): boolean {
  return glob.split(open).length === glob.split(close).length;
}

function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Measures how narrow a glob is. A segment such as `*.sql` counts as half. */
export function countFixedSegments(glob: string): number {
  const fixed = glob.split('/').filter((segment) => /[^*]/.test(segment));
  return fixed.length - fixed.filter((segment) => segment.includes('*')).length / 2;
}
