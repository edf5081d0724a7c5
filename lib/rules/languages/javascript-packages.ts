// Decides whether a bare specifier is a package, the repository's own code, or an alias that cannot
// be read.
import { isBuiltin } from 'node:module';
import { hasSegments, joinPath, listParentFolders } from '../paths.js';
import { getAliases, listWorkspacePackages, resolveAlias } from './javascript-aliases.js';
import type { FileInTree, Import } from './language.js';
import { hasModule } from './own-files.js';

const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;
const BUNDLER_CONFIG =
  /^(?:[\w.-]+\.(?:config|conf)\.(?:\w+\.)?(?:[cm]?[jt]s|json)|\.babelrc|deno\.jsonc?)$/;

export async function isNpmPackage(found: Import, file: FileInTree): Promise<boolean> {
  const [specifier = ''] = found.names;
  if (/^https?:/.test(specifier)) return true;
  const name = PACKAGE.exec(specifier)?.[0];
  return name !== undefined && !isBuiltin(specifier) && !(await isOwnModule(found, name, file));
}

/**
 * Returns a reason for doubt if the specifier has the last part of `place`, and no known alias,
 * file or dependency explains the specifier.
 */
export async function explainUnreadNpmAlias(
  found: Import,
  place: string,
  file: FileInTree,
): Promise<string | undefined> {
  // A member such as `a.b` is no specifier, so it is resolved as the import that it goes through.
  const imported = findImportOfUse(found);
  const [specifier] = imported.names;
  if (specifier === undefined || imported.builtin || isBuiltin(specifier)) return undefined;
  const bare = specifier.replace(/^\W+/, '');
  if (!hasLastPart(found, place) || bare.includes(':')) return undefined;
  const name = PACKAGE.exec(specifier)?.[0];
  if (await isOwnModule(imported, name ?? '', file)) return undefined;
  const above = listParentFolders(file.path).map((folder) => joinPath(folder, 'package.json'));
  const manifests = await Promise.all(above.map((path) => file.tree.read(path)));
  const isDeclared = (text: string | null): boolean =>
    [`"${name}"`, `"@types/${name}"`].some((key) => text?.includes(key));
  if (name && manifests.some(isDeclared)) return undefined;
  const startsLikePlace = bare.includes('/') && hasSegments(place, bare.replace(/\/.*/, ''));
  const mayBeAlias = !name || startsLikePlace || (await hasUnreadAliases(file));
  return mayBeAlias
    ? `"${specifier}" may be an alias, and what it stands for is unknown`
    : undefined;
}

function findImportOfUse(found: Import): Import {
  return found.through ? findImportOfUse(found.through) : found;
}

/** A scope that both share is left out, so @shop/cart does not have the last part of @shop/shop. */
function hasLastPart({ names }: Import, place: string): boolean {
  const scope = /^@[^/]+\//.exec(place)?.[0] ?? '';
  const last = place.split('/').at(-1) ?? '';
  return names.some((name) => hasSegments(name.replace(scope, '').replace(/^\W+/, ''), last));
}

async function isOwnModule(
  found: Import,
  name: string,
  { path, tree }: FileInTree,
): Promise<boolean> {
  // The pattern `*`, which a baseUrl produces, would match every package as well.
  const aliases = (await getAliases(path, tree)).filter(({ pattern }) => pattern !== '*');
  const targets = resolveAlias(aliases, found.names[0] ?? '');
  if (targets.some((target) => !target.includes('node_modules')) && found.paths.length > 0)
    return true;
  return (await hasModule(tree, ...found.paths)) || (await listWorkspacePackages(tree)).has(name);
}

async function hasUnreadAliases({ path, tree }: FileInTree): Promise<boolean> {
  if ((await getAliases(path, tree)).some(({ isUnread }) => isUnread)) return true;
  const folders = listParentFolders(path);
  const configs = (await tree.paths()).filter(
    (file) =>
      BUNDLER_CONFIG.test(file.replace(/.*\//, '')) && folders.includes(joinPath(file, '..')),
  );
  const texts = await Promise.all(configs.map((file) => tree.read(file)));
  return texts.some((text) => /alias|moduleNameMapper|"imports"/i.test(text ?? ''));
}
