import type { Tree } from '../../domain/change.js';
import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import type { Occurrence } from '../engine/occurrences.js';
import { getSource } from '../engine/source.js';
import { getFirstSegment, type Import, type SourceLanguage } from '../languages/language.js';
import { hasModule } from '../languages/own-files.js';
import { parseModuleName } from '../languages.js';
import { hasSegments, isUnder, matchesNameOrChild } from '../paths.js';
import {
  findImportedPackage,
  findMatchingImports,
  type ImportMatcher,
  listImportNames,
  matchesModule,
} from './matching.js';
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
export async function findForbiddenImports(
  applied: AppliedRule,
  file: FileVersion,
): Promise<Occurrence[]> {
  const { language, path, text } = getSource(file);
  const { rule, included, tree } = applied;
  const spellings = [parseModuleName(rule.value).module];
  if (!language) {
    reportUnreadSource(applied, file, spellings);
    return [];
  }
  const target = parseTarget(rule.value, language, rule.exact);
  // A module's own files may import one another, unless the rule is aimed inside it.
  const isInside = (place: string): boolean => getPathWithinTarget(target, place) !== undefined;
  if (!target.exact && isInside(path) && !included.some(isInside)) return [];
  const excepted = [
    ...(rule.except ?? []).map((value) => parseTarget(value, language)),
    ...listOwnSubmodule(target, path, applied),
  ];
  const isPlace = target.isPath && !target.module.endsWith('*');
  const matcher: ImportMatcher = {
    async findForbiddenModule(found) {
      if (rule.value === '*') return findImportedPackage(applied, file, language, found);
      const module = await findModuleUnder(target, found, tree);
      return module && target.exact && (await isSubmoduleImport(target, found, tree))
        ? undefined
        : module;
    },
    async isExcepted(found) {
      const answers = excepted.map((exception) => isCoveredByException(exception, found, tree));
      return (await Promise.all(answers)).includes(true);
    },
    shouldFollowUses: (found) => rule.value !== '*' && mayLeadTo(target, found),
    explainDoubt: (found) =>
      isPlace
        ? language.explainUnreadAlias?.(found, target.module, { path, text, tree })
        : undefined,
  };
  return findMatchingImports(applied, file, language, spellings, matcher);
}

export function parseTarget(value: string, language: SourceLanguage, exact = false): Target {
  const { module, isFile } = parseModuleName(value);
  const isPath = value.includes('/');
  const { ownRoot } = language;
  return {
    module: isPath ? module : language.toSlashed(module),
    isPath,
    ownRoot,
    exact: exact || isFile,
  };
}

/** An exception covers its members. One that names a file leaves out the modules under that file. */
async function isCoveredByException(
  exception: Target,
  found: Import,
  tree: Tree,
): Promise<boolean> {
  const { through } = found;
  const isCovered =
    (await findModuleUnder(exception, found, tree)) !== undefined ||
    (!!through &&
      isMemberOf(found, through) &&
      (await isCoveredByException(exception, through, tree)));
  return isCovered && !(exception.exact && (await isSubmoduleImport(exception, found, tree)));
}

/** Not every use is a member of its import: after Python's `import a.b`, a file can use `a.c`. */
function isMemberOf(use: Import, { names, paths }: Import): boolean {
  const owner = names.at(-1) ?? paths.at(-1);
  return [...use.names, ...use.paths].some(
    (name) => name.startsWith(`${owner}.`) || name.startsWith(`${owner}/`),
  );
}

/** Returns the module of `found` that is the target or is under it, if there is one. */
export async function findModuleUnder(
  { module, isPath, ownRoot, exact }: Target,
  found: Import,
  tree: Tree,
): Promise<string | undefined> {
  const findName = (names: string[], wanted: string): string | undefined =>
    names.find((name) => matchesModule(found, name, wanted, exact));
  const direct = findName(
    [...(await listLikelyPaths(found, module, tree)), ...listImportNames(found, exact)],
    module,
  );
  if (direct !== undefined || isPath || !module.includes('/')) return direct;
  if (ownRoot) return findName(found.names, `${ownRoot}/${module}`);
  // A module name does not say which folder its package is in: src/app/db is `app.db` too.
  if (found.names.length > 0) return undefined;
  const paths = found.paths.filter((path) => hasSegments(path, module));
  const tails = paths.map((path) => path.slice(`/${path}`.indexOf(`/${module}`)));
  return findName(tails, module);
}

/**
 * Returns the import's possible paths under `module`. Any name could be under a source root, so if
 * `module` contains that root, the name must really exist there.
 */
export async function listLikelyPaths(
  { names, paths }: Import,
  module: string,
  tree: Tree,
): Promise<string[]> {
  const likely: string[] = [];
  for (const path of paths.filter((candidate) => matchesNameOrChild(candidate, module))) {
    const name = names.findLast((candidate) => path.endsWith(`/${candidate}`));
    const root = name === undefined ? '' : path.slice(0, -name.length);
    if (!root.startsWith(`${module}/`) || (await hasModule(tree, root + getFirstSegment(name))))
      likely.push(path);
  }
  return likely;
}

/**
 * Returns false for an import that is unrelated to the target, which saves searching for its uses.
 */
function mayLeadTo({ module, ownRoot }: Target, { names, paths }: Import): boolean {
  const [top = ''] = module.split(/[./]/, 1);
  // An alias may hide the start of a path, but not the file that the member is in.
  const [, owner = top] = /([^./]+)\.[^/]*$/.exec(module) ?? [];
  const isRelated = (name: string): boolean =>
    name === '' || name.includes(top) || name.includes(owner);
  return (ownRoot !== null && paths.length > 0) || [...names, ...paths].some(isRelated);
}

/**
 * In `from a import b`, only the repository's files show whether b is a member of a or a module
 * under it.
 */
async function isSubmoduleImport({ module }: Target, found: Import, tree: Tree): Promise<boolean> {
  const last = `/${module.split('/').at(-1)}/`;
  const mayHaveMembers = found.members !== undefined || found.through !== undefined;
  for (const path of mayHaveMembers ? found.paths : []) {
    const childStart = `/${path}`.lastIndexOf(last) + last.length - 1;
    const child = path.slice(0, `${path}/`.indexOf('/', childStart));
    const isSelf = `/${path}/`.endsWith(last);
    if (!isSelf && `/${path}`.includes(last) && (await hasModule(tree, child))) return true;
  }
  return false;
}

/**
 * Returns the submodule that the file belongs to, as an exception. Under `apps.*`, or `apps` aimed
 * at apps/config, the files in apps/config may import one another.
 */
function listOwnSubmodule(target: Target, path: string, { rule, included }: AppliedRule): Target[] {
  const findPart = (place: string): string | undefined =>
    getPathWithinTarget(target, place)?.split('/')[1];
  const part = findPart(path);
  if (!part || !(rule.value.endsWith('*') || included.map(findPart).includes(part))) return [];
  return [{ ...target, module: `${target.module}/${part}`, exact: false }];
}

/**
 * Returns the part of `path` after the target, if the file is one of the target's own. Otherwise
 * returns undefined.
 */
function getPathWithinTarget(
  { module, isPath, ownRoot }: Target,
  path: string,
): string | undefined {
  const isOwn = ownRoot !== null && module.startsWith(`${ownRoot}/`);
  const place = isOwn ? `src${module.slice(ownRoot.length)}` : module;
  const file = path.replace(/\.\w+$/, '');
  if (isUnder(file, place)) return file.slice(place.length);
  if (isPath || !place.includes('/') || !hasSegments(file, place)) return undefined;
  return file.slice(`/${file}/`.indexOf(`/${place}/`) + place.length);
}
