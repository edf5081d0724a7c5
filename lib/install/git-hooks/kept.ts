// A hook that we cannot add a line of shell to is moved to a folder beside the hooks folder. It
// keeps its name and its directory depth there, and hooks/kept-hook.sh runs it.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { UserError } from '../../domain/errors.js';
import { type DiskEntry, isSameEntry } from '../disk.js';
import type { Plan } from '../plan.js';
import { HOOK_PURPOSE, MOVED_MARK, scriptText } from './script.js';

const PURPOSE = 'your own hook';

export function moveHookAside(plan: Plan, hookFile: string, wrapper: Buffer): void {
  const kept = keptPath(hookFile);
  const hook = plan.entry(hookFile);
  const earlier = plan.entry(kept);
  if (earlier && !isNeighbourLink(kept, earlier) && !isSameEntry(earlier, hook)) {
    throw new UserError('changed', `${hookFile} has replaced the hook that is kept in ${kept}.`, {
      hint: 'Delete the one that you no longer want, then run the command again.',
    });
  }
  plan.put(kept, hook, PURPOSE);
  plan.put(hookFile, { bytes: wrapper, mode: 0o755 }, HOOK_PURPOSE);
}

export function isWrapper(entry: DiskEntry): boolean {
  return scriptText(entry).includes(MOVED_MARK);
}

export function restoreMovedHook(plan: Plan, hookFile: string): void {
  const kept = keptPath(hookFile);
  plan.put(hookFile, plan.entry(kept), PURPOSE);
  plan.put(kept, null, HOOK_PURPOSE);
}

/**
 * Removes the links to neighbouring files, and moves back any file that the hooks wrote beside
 * themselves.
 */
export function clearKeptFolder(plan: Plan, folder: string): void {
  const kept = `${folder}.kept`;
  for (const found of existsSync(kept) ? readdirSync(kept, { withFileTypes: true }) : []) {
    const path = join(kept, found.name);
    const originalPath = join(folder, found.name);
    const entry = found.isDirectory() ? undefined : plan.entry(path);
    if (entry === null) continue;
    if (entry && isNeighbourLink(path, entry)) plan.put(path, null, HOOK_PURPOSE);
    else if (entry && !plan.entry(originalPath)) {
      plan.put(originalPath, entry, PURPOSE);
      plan.put(path, null, HOOK_PURPOSE);
    } else plan.warn(`${path} could not go back to ${folder}, so it stays where it is.`);
  }
}

function keptPath(hookFile: string): string {
  return join(`${dirname(hookFile)}.kept`, parse(hookFile).name);
}

function isNeighbourLink(path: string, entry: NonNullable<DiskEntry>): boolean {
  return (
    'link' in entry && entry.link === `../${basename(dirname(path), '.kept')}/${basename(path)}`
  );
}
