import { posix } from 'node:path';
import type { Tree } from '../domain/change.js';

/** Joins repository paths. The root is ''. */
export function joinPath(...parts: string[]): string {
  return posix.join('.', ...parts).replace(/^\.\/?$|\/$/, '');
}

/** The folders that hold `path`, the nearest first and the root last. */
export function foldersOf(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, index) => parts.slice(0, index).join('/')).reverse();
}

export function isUnder(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** True if `part` stands in `path` as whole segments. */
export function holdsSegments(path: string, part: string): boolean {
  return `/${path}/`.includes(`/${part}/`);
}

/** True for a module or package that is `wanted` or is under it. A final `*` stands for the rest. */
export function fallsUnder(name: string, wanted: string): boolean {
  return wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : isUnder(name, wanted);
}

/** Each of `names` in each folder above `path`, nearest first. */
export function filesAbove(path: string, names: string[]): string[] {
  return foldersOf(path).flatMap((folder) => names.map((name) => joinPath(folder, name)));
}

/** The file with one of `names` in the nearest folder above `path` that has one. */
export async function nearest(path: string, names: string[], tree: Tree): Promise<string | null> {
  const files = filesAbove(path, names);
  const texts = await Promise.all(files.map((file) => tree.read(file)));
  return files[texts.findIndex((text) => text !== null)] ?? null;
}
