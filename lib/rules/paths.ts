import { posix } from 'node:path';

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
