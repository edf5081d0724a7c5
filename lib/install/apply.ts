import fs from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../domain/errors.js';
import { renameOver } from '../system/files.js';
import { type DiskEntry, isSameEntry, readEntry, realPath } from './disk.js';
import type { PlannedEdit } from './plan.js';

/** Makes every edit or none. Removes any folder that is left empty, unless it is in `roots`. */
export function applyEdits(edits: readonly PlannedEdit[], roots: readonly string[]): void {
  const started: PlannedEdit[] = [];
  try {
    for (const edit of edits) {
      if (!isPending(edit)) continue;
      started.push(edit);
      replaceEntry(edit.path, edit.after);
    }
  } catch (error) {
    for (const edit of started.toReversed()) undoEdit(edit);
    throw error;
  } finally {
    const kept = roots.map(realPath);
    for (const { path } of started) removeEmptyFolders(dirname(path), kept);
  }
}

function isPending({ path, before, after }: PlannedEdit): boolean {
  const now = readEntry(path);
  if (isSameEntry(now, after)) return false;
  if (isSameEntry(now, before)) return true;
  throw new UserError('changed', `${path} changed while it was being edited.`, {
    hint: 'Nothing was written. Run the command again.',
  });
}

function undoEdit({ path, before, after }: PlannedEdit): void {
  if (isSameEntry(readEntry(path), after)) replaceEntry(path, before);
}

// The file is renamed into place, so that a hook or a host never reads a partly written file.
function replaceEntry(path: string, entry: DiskEntry): void {
  if (!entry) {
    fs.rmSync(path);
    return;
  }
  const draft = `${path}.${process.pid}.tmp`;
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    createEntry(draft, entry);
    renameOver(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function createEntry(path: string, entry: NonNullable<DiskEntry>): void {
  if ('link' in entry) {
    fs.symlinkSync(entry.link, path);
    return;
  }
  fs.writeFileSync(path, entry.bytes, { mode: entry.mode, flag: 'wx', flush: true });
  fs.chmodSync(path, entry.mode);
}

function removeEmptyFolders(folder: string, roots: readonly string[]): void {
  try {
    for (let current = folder; !roots.includes(current); current = dirname(current))
      fs.rmdirSync(current);
  } catch {
    // Removal stops at the first folder that is not empty.
  }
}
