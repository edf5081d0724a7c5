// Decides whether a bare specifier is a package, the repository's own code, or an alias that cannot
// be read.
import { isBuiltin } from 'node:module';
import { foldersOf, holdsSegments, joinPath } from '../paths.js';
import { aliasesOf, resolveAlias, workspacePackages } from './javascript-aliases.js';
import type { Import, PlacedText } from './language.js';
import { holdsModule } from './own-files.js';

const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;
const BUNDLER_CONFIG =
  /^(?:[\w.-]+\.(?:config|conf)\.(?:\w+\.)?(?:[cm]?[jt]s|json)|\.babelrc|deno\.jsonc?)$/;

export async function isNpmPackage(found: Import, file: PlacedText): Promise<boolean> {
  const [specifier = ''] = found.names;
  if (/^https?:/.test(specifier)) return true;
  const name = PACKAGE.exec(specifier)?.[0];
  return name !== undefined && !isBuiltin(specifier) && !(await isOwn(found, name, file));
}

/**
 * Returns a reason for doubt if the specifier has the last part of `place`, and no known alias,
 * file or dependency explains the specifier.
 */
export async function unreadNpmAlias(
  found: Import,
  place: string,
  file: PlacedText,
): Promise<string | undefined> {
  const [specifier] = found.names;
  if (specifier === undefined || found.builtin || isBuiltin(specifier)) return undefined;
  const bare = specifier.replace(/^\W+/, '');
  if (!holdsSegments(bare, place.split('/').at(-1) ?? '') || bare.includes(':')) return undefined;
  const name = PACKAGE.exec(specifier)?.[0];
  if (await isOwn(found, name ?? '', file)) return undefined;
  const above = foldersOf(file.path).map((folder) => joinPath(folder, 'package.json'));
  const manifests = await Promise.all(above.map((path) => file.tree.read(path)));
  if (name && manifests.some((text) => text?.includes(`"${name}"`))) return undefined;
  const startsLikePlace = bare.includes('/') && holdsSegments(place, bare.replace(/\/.*/, ''));
  const mayBeAlias = !name || startsLikePlace || (await hasUnreadAliases(file));
  return mayBeAlias
    ? `"${specifier}" may be an alias, and what it stands for is unknown`
    : undefined;
}

async function isOwn(found: Import, name: string, { path, tree }: PlacedText): Promise<boolean> {
  // The pattern `*`, which a baseUrl produces, would match every package as well.
  const aliases = (await aliasesOf(path, tree)).filter(({ pattern }) => pattern !== '*');
  const targets = resolveAlias(aliases, found.names[0] ?? '');
  if (targets.some((target) => !target.includes('node_modules')) && found.paths.length > 0)
    return true;
  return (await holdsModule(tree, ...found.paths)) || (await workspacePackages(tree)).has(name);
}

async function hasUnreadAliases({ path, tree }: PlacedText): Promise<boolean> {
  if ((await aliasesOf(path, tree)).some(({ isUnread }) => isUnread)) return true;
  const folders = foldersOf(path);
  const configs = (await tree.paths()).filter(
    (file) =>
      BUNDLER_CONFIG.test(file.replace(/.*\//, '')) && folders.includes(joinPath(file, '..')),
  );
  const texts = await Promise.all(configs.map((file) => tree.read(file)));
  return texts.some((text) => /alias|moduleNameMapper|"imports"/i.test(text ?? ''));
}
