import type { Tree } from '../../domain/change.js';
import { listParentFolders } from '../paths.js';

/** Wraps `read` so that it runs only once for each tree. */
export function cachePerTree<T>(read: (tree: Tree) => Promise<T>): (tree: Tree) => Promise<T> {
  const known = new WeakMap<Tree, Promise<T>>();
  return (tree) => {
    const value = known.get(tree) ?? read(tree);
    known.set(tree, value);
    return value;
  };
}

/** Returns every folder of a tree, and every file without its extension. */
export const listModulePaths = cachePerTree(async (tree) => {
  const paths = await tree.paths();
  return new Set(paths.flatMap((path) => [path.replace(/\.\w+$/, ''), ...listParentFolders(path)]));
});

/** Returns true if one of `paths` is a folder, or a file without its extension. */
export async function hasModule(tree: Tree, ...paths: string[]): Promise<boolean> {
  if (paths.length === 0) return false;
  const modules = await listModulePaths(tree);
  return paths.some((path) => modules.has(path));
}

/** Returns the path and text of each file that matches `pattern`. */
export async function readMatchingFiles(pattern: RegExp, tree: Tree): Promise<[string, string][]> {
  const paths = (await tree.paths()).filter((path) => pattern.test(path));
  return Promise.all(paths.map(async (path) => [path, (await tree.read(path)) ?? '']));
}
