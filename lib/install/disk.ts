import { lstatSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../domain/errors.js';

/** What is at a path: a file, a symbolic link, or nothing. */
export type DiskEntry = { bytes: Buffer; mode: number } | { link: string } | null;

export function readEntry(path: string): DiskEntry {
  const stats = lstatOrNull(path);
  if (!stats) return null;
  if (stats.isSymbolicLink()) return { link: readlinkSync(path) };
  if (stats.isFile()) return { bytes: readFileSync(path), mode: stats.mode & 0o777 };
  throw new UserError('bad-input', `${path} is not a file.`, { hint: 'Move it out of the way.' });
}

export function isSameEntry(a: DiskEntry, b: DiskEntry): boolean {
  if (!a || !b) return a === b;
  if ('link' in a) return 'link' in b && a.link === b.link;
  return 'bytes' in b && a.mode === b.mode && a.bytes.equals(b.bytes);
}

/**
 * Returns where a write to `path` would land, even if the file or a link's target does not exist.
 */
export function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if (!isNotFoundError(error) || dirname(path) === path) throw error;
    const folder = realPath(dirname(path));
    const isLink = lstatOrNull(path)?.isSymbolicLink();
    return isLink ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
}

export function isInside(folder: string, path: string): boolean {
  const relativePath = relative(realPath(folder), realPath(path));
  return relativePath.split(sep)[0] !== '..' && !isAbsolute(relativePath);
}

function lstatOrNull(path: string) {
  try {
    return lstatSync(path);
  } catch (error) {
    if (isNotFoundError(error)) return null;
    throw error;
  }
}

function isNotFoundError(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}
