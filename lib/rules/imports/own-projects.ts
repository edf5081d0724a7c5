// In a monorepo, one project imports another by a name that does not say which folder it is in.

import type { Tree } from '../../domain/change.js';
import { isVendored } from '../../domain/places.js';
import { GO_MODULE_LINE } from '../languages/go.js';
import { listWorkspacePackages, SCRIPT_FILES } from '../languages/javascript-aliases.js';
import type { FileInTree, Import } from '../languages/language.js';
import { cachePerTree, hasModule, readMatchingFiles } from '../languages/own-files.js';
import { joinPath, listParentFolders } from '../paths.js';

/** Maps each name that can be imported to its folder, or to its file without the extension. */
type PlacesByName = Map<string, string>;

const OWN_NAMES: [importers: RegExp, listNames: (tree: Tree) => Promise<PlacesByName>][] = [
  [SCRIPT_FILES, listWorkspacePackages],
  [/\.go$/, cachePerTree((tree) => listProjects(tree, /go\.mod$/, GO_MODULE_LINE))],
  [/\.rs$/, cachePerTree(listCrates)],
  [/\.pyi?$/, cachePerTree(listPythonPackages)],
  [/\.(?:java|kt)$/, cachePerTree(listJvmClasses)],
];

/** Returns the import with the paths that it has in another project of this repository, if any. */
export async function resolveAcrossProjects(found: Import, file: FileInTree): Promise<Import> {
  const name = found.names.at(-1);
  const [, listNames] = OWN_NAMES.find(([importers]) => importers.test(file.path)) ?? [];
  if (!name || !listNames || found.builtin || (await hasModule(file.tree, ...found.paths)))
    return found;
  const places = await listNames(file.tree);
  const known = [name, ...listParentFolders(name)].find((start) => places.has(start));
  if (known === undefined) return found;
  const rest = name.slice(known.length);
  const paths = ['', 'src'].map((source) => joinPath(places.get(known) ?? '', source, rest));
  return { ...found, paths };
}

async function listProjects(tree: Tree, manifests: RegExp, ownName: RegExp): Promise<PlacesByName> {
  const named = (await readMatchingFiles(manifests, tree)).flatMap(([path, text]) => {
    const name = ownName.exec(text)?.[1];
    return name && !isVendored(path) ? [[name, joinPath(path, '..')] as const] : [];
  });
  return new Map(named);
}

async function listCrates(tree: Tree): Promise<PlacesByName> {
  const crates = await listProjects(tree, /Cargo\.toml$/, /^name\s*=\s*"([\w-]+)"/m);
  return new Map(Array.from(crates, ([name, folder]) => [name.replaceAll('-', '_'), folder]));
}

async function listPythonPackages(tree: Tree): Promise<PlacesByName> {
  const paths = new Set(await tree.paths());
  const named = [...paths].flatMap((path) => {
    const [, project, name] = /^(.+?)\/(?:src\/)?(\w+)\/__init__\.py$/.exec(path) ?? [];
    const isTop = ['pyproject.toml', 'setup.py'].some((file) => paths.has(`${project}/${file}`));
    return name && isTop ? [[name, joinPath(path, '..')] as const] : [];
  });
  return new Map(named);
}

async function listJvmClasses(tree: Tree): Promise<PlacesByName> {
  const named = (await tree.paths()).flatMap((path) => {
    const [, place, name] = /^(.+\/src\/main\/(?:java|kotlin)\/(.+))\.\w+$/.exec(path) ?? [];
    return place && name ? [[name, place] as const] : [];
  });
  return new Map(named);
}
