import { posix } from 'node:path';
import type { Tree } from '../domain/change.js';

/** Joins repository paths. The root is ''. */
export function joinPath(...parts: string[]): string {
  return posix.join('.', ...parts).replace(/^\.\/?$|\/$/, '');
}

/** Returns the folders that contain `path`, the nearest first and the root last. */
export function listParentFolders(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, index) => parts.slice(0, index).join('/')).reverse();
}

export function isUnder(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** Returns true if `part` appears in `path` as whole segments. */
export function hasSegments(path: string, part: string): boolean {
  return `/${path}/`.includes(`/${part}/`);
}

/**
 * Returns true if a module or package is `wanted` or is under it. A final `*` in `wanted` matches
 * any ending.
 */
export function matchesNameOrChild(name: string, wanted: string): boolean {
  return wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : isUnder(name, wanted);
}

/** Returns the path of each of `names` in each folder above `path`, the nearest first. */
export function listPathsAbove(path: string, names: string[]): string[] {
  return listParentFolders(path).flatMap((folder) => names.map((name) => joinPath(folder, name)));
}

/** Returns the nearest file above `path` that has one of `names`, or null. */
export async function findNearestFile(
  path: string,
  names: string[],
  tree: Tree,
): Promise<string | null> {
  const files = listPathsAbove(path, names);
  const texts = await Promise.all(files.map((file) => tree.read(file)));
  return files[texts.findIndex((text) => text !== null)] ?? null;
}
