import fs from 'node:fs';
import path from 'node:path';
import { pause } from './stdio.js';

const RENAME_WAITS_MS = [5, 20, 50, 125, 300, 500, 1000];

export function readOrNull(file: string): Buffer | null {
  // Checking first is cheaper than building an exception, and hooks look for many absent files.
  if (!fs.existsSync(file)) return null;
  try {
    return fs.readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EISDIR') return null;
    throw error;
  }
}

export function uniqueName(): string {
  return `${Date.now().toString(36)}-${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
}

/**
 * Renames with retries, because Windows refuses while a reader or a virus scanner has either file
 * open.
 */
export function renameOver(from: string, to: string): void {
  for (let attempt = 0; ; attempt++) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      const wait = RENAME_WAITS_MS[attempt];
      const { code = '' } = error as NodeJS.ErrnoException;
      if (wait === undefined || !['EPERM', 'EACCES', 'EBUSY'].includes(code)) throw error;
      pause(wait);
    }
  }
}

export interface WriteOptions {
  mode?: number;
  /** Flushes the data to disk before the file appears. */
  durable?: boolean;
}

/** A reader sees the old file or the whole new one, whenever the writer dies. */
export function writeAtomically(
  file: string,
  data: string | Uint8Array | Uint8Array[],
  { mode, durable }: WriteOptions = {},
): void {
  // `git prune` clears old files with this prefix from the object store.
  const temporary = path.join(path.dirname(file), `tmp_obj_${uniqueName()}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = fs.openSync(temporary, 'wx', mode);
  try {
    try {
      for (const part of Array.isArray(data) ? data : [data]) fs.writeFileSync(descriptor, part);
      if (durable) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    renameOver(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/**
 * Returns a text that changes whenever the file is written or replaced. It is empty for a missing
 * file.
 */
export function formatFileStamp(stats: fs.Stats | null | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}
