import type { Tree } from '../../domain/change.js';
import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { sourceOf } from '../engine/source.js';
import { type Import, type SourceLanguage, topOf } from '../languages/language.js';
import { holdsModule } from '../languages/own-files.js';
import { moduleNamed } from '../languages.js';
import { fallsUnder, holdsSegments, isUnder } from '../paths.js';
import { anyPackage, importNames, matchingImports, namesModule, type Sought } from './matching.js';
import { reportUnreadSource } from './unread.js';

/** A value of FORBID_IMPORT, as one language reads it. */
interface Target extends Pick<SourceLanguage, 'ownRoot'> {
  module: string;
  isPath: boolean;
  exact: boolean;
}

/**
 * Returns the places where a file imports the module, path or member that a FORBID_IMPORT names.
 */
export async function forbiddenImports(
  applied: AppliedRule,
  file: FileVersion,
): Promise<Occurrence[]> {
  const { language, path, text } = sourceOf(file);
  const { rule, included, tree } = applied;
  const spellings = [moduleNamed(rule.value).module];
  if (!language) {
    reportUnreadSource(applied, file, spellings);
    return [];
  }
  const target = targetOf(rule.value, language, rule.exact);
  // A module's own files may import one another, unless the rule is aimed inside it.
  const isInside = (place: string): boolean => restWithin(target, place) !== undefined;
  if (!target.exact && isInside(path) && !included.some(isInside)) return [];
  const excepted = [
    ...(rule.except ?? []).map((value) => targetOf(value, language)),
    ...ownPart(target, path, applied),
  ];
  const isPlace = target.isPath && !target.module.endsWith('*');
  const matcher: Sought = {
    async moduleIn(found) {
      if (rule.value === '*') return anyPackage(applied, file, language, found);
      const module = await moduleUnder(target, found, tree);
      return module && target.exact && (await goesDeeper(target, found, tree)) ? undefined : module;
    },
    isExcepted: async (found) =>
      (await Promise.all(excepted.map((exception) => moduleUnder(exception, found, tree)))).some(
        Boolean,
      ),
    leadsOn: (found) => rule.value !== '*' && mayLeadTo(target, found),
    doubtOf: (found) =>
      isPlace ? language.unreadAlias?.(found, target.module, { path, text, tree }) : undefined,
  };
  return matchingImports(applied, file, language, spellings, matcher);
}

function targetOf(value: string, language: SourceLanguage, exact = false): Target {
  const { module, isFile } = moduleNamed(value);
  const isPath = value.includes('/');
  const { ownRoot } = language;
  return {
    module: isPath ? module : language.slashed(module),
    isPath,
    ownRoot,
    exact: exact || isFile,
  };
}

/** Returns the module of `found` that is the target or is under it, if there is one. */
async function moduleUnder(
  { module, isPath, ownRoot, exact }: Target,
  found: Import,
  tree: Tree,
): Promise<string | undefined> {
  const findName = (names: string[], wanted: string): string | undefined =>
    names.find((name) => namesModule(found, name, wanted, exact));
  const direct = findName(
    [...(await likelyPaths(found, module, tree)), ...importNames(found, exact)],
    module,
  );
  if (direct !== undefined || isPath || !module.includes('/')) return direct;
  if (ownRoot) return findName(found.names, `${ownRoot}/${module}`);
  // A module name does not say which folder its package is in: src/app/db is `app.db` too.
  if (found.names.length > 0) return undefined;
  const paths = found.paths.filter((path) => holdsSegments(path, module));
  const tails = paths.map((path) => path.slice(`/${path}`.indexOf(`/${module}`)));
  return findName(tails, module);
}

/**
 * Returns the import's possible paths under `module`. Any name could be under a source root, so if
 * `module` contains that root, the name must really exist there.
 */
async function likelyPaths(
  { names, paths }: Import,
  module: string,
  tree: Tree,
): Promise<string[]> {
  const likely: string[] = [];
  for (const path of paths.filter((candidate) => fallsUnder(candidate, module))) {
    const name = names.findLast((candidate) => path.endsWith(`/${candidate}`));
    const root = name === undefined ? '' : path.slice(0, -name.length);
    if (!root.startsWith(`${module}/`) || (await holdsModule(tree, root + topOf(name))))
      likely.push(path);
  }
  return likely;
}

/**
 * Returns false for an import that is unrelated to the target, which saves searching for its uses.
 */
function mayLeadTo({ module, ownRoot }: Target, { names, paths }: Import): boolean {
  const [top = ''] = module.split(/[./]/, 1);
  const isOwn = ownRoot !== null && paths.length > 0;
  return (
    isOwn || [...names, ...paths].some((candidate) => candidate === '' || candidate.includes(top))
  );
}

/**
 * In `from a import b`, only the repository's files show whether b is a member of a or a module
 * under it.
 */
async function goesDeeper({ module }: Target, found: Import, tree: Tree): Promise<boolean> {
  const last = `/${module.split('/').at(-1)}/`;
  for (const path of found.members === undefined ? [] : found.paths) {
    const childStart = `/${path}`.lastIndexOf(last) + last.length - 1;
    const child = path.slice(0, `${path}/`.indexOf('/', childStart));
    const isSelf = `/${path}/`.endsWith(last);
    if (!isSelf && `/${path}`.includes(last) && (await holdsModule(tree, child))) return true;
  }
  return false;
}

/**
 * Returns the submodule that the file belongs to, as an exception. Under `apps.*`, or `apps` aimed
 * at apps/config, the files in apps/config may import one another.
 */
function ownPart(target: Target, path: string, { rule, included }: AppliedRule): Target[] {
  const findPart = (place: string): string | undefined => restWithin(target, place)?.split('/')[1];
  const part = findPart(path);
  if (!part || !(rule.value.endsWith('*') || included.map(findPart).includes(part))) return [];
  return [{ ...target, module: `${target.module}/${part}`, exact: false }];
}

/**
 * Returns the part of `path` after the target, if the file is one of the target's own. Otherwise
 * returns undefined.
 */
function restWithin({ module, isPath, ownRoot }: Target, path: string): string | undefined {
  const isOwn = ownRoot !== null && module.startsWith(`${ownRoot}/`);
  const place = isOwn ? `src${module.slice(ownRoot.length)}` : module;
  const file = path.replace(/\.\w+$/, '');
  if (isUnder(file, place)) return file.slice(place.length);
  if (isPath || !place.includes('/') || !holdsSegments(file, place)) return undefined;
  return file.slice(`/${file}/`.indexOf(`/${place}/`) + place.length);
}
