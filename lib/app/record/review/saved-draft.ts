// Keeps unsaved answers on disk, so that they survive a killed terminal. Each running review has
// its own file.
import fs from 'node:fs';
import path from 'node:path';
import { openRepository } from '../../../git/repository.js';
import type { Workspace } from '../../../project/workspace.js';
import { readChecked, writeChecked } from '../../../system/checked-file.js';
import { statePath } from '../../../system/state-files.js';
import type { ReviewAnswer } from './answers.js';

/** The answers of each key press, oldest first: one undo takes back one step. */
export type Steps = ReviewAnswer[][];

export interface SavedDraft {
  /** The steps that were left by reviews that are no longer running. */
  steps: Steps;
  /** Replaces the draft. Returns false if it could not be written. */
  keep(steps: Steps): boolean;
}

/**
 * Loads the drafts of reviews that have ended and merges them into this review's draft. The drafts
 * of running reviews are left alone.
 */
export function openSavedDraft(workspace: Workspace): SavedDraft {
  const folder = statePath(openRepository(workspace.cwd, workspace.env), 'review');
  const own = path.join(folder, `draft-${process.pid}`);
  const orphans = listOrphanedDrafts(folder);
  const steps = orphans.flatMap((file) => readChecked<Steps>(file) ?? []);
  const keep = (kept: Steps): boolean => {
    if (kept.length > 0 && !writeChecked(own, kept)) return false;
    const obsolete = orphans.splice(0).filter((file) => file !== own);
    for (const file of kept.length > 0 ? obsolete : [...obsolete, own])
      fs.rmSync(file, { force: true });
    return true;
  };
  if (steps.length > 0) keep(steps);
  return { steps, keep };
}

function listOrphanedDrafts(folder: string): string[] {
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .filter((name) => /^draft-\d+$/.test(name) && !isAnotherProcess(Number(name.slice(6))))
    .map((name) => path.join(folder, name))
    .sort((a, b) => fs.statSync(a).mtimeMs - fs.statSync(b).mtimeMs);
}

function isAnotherProcess(pid: number): boolean {
  try {
    // Signal 0 is never sent: it only asks whether the process exists.
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
