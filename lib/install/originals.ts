import { isObject, type JsonObject } from '../domain/json.js';
import { sha256 } from '../system/hash.js';
import { type DiskEntry, isSameEntry } from './disk.js';
import type { Plan } from './plan.js';

const PURPOSE = 'what uninstall restores';

/**
 * Saves the original of each file that an uninstall would not restore exactly. `undo` plans an
 * uninstall, and is tried on a copy of `plan` to find those files.
 */
export function saveOriginals(plan: Plan, store: string, undo: (trial: Plan) => void): void {
  const trial = plan.copy();
  undo(trial);
  const originals = readOriginals(plan, store);
  for (const { path, before, after } of plan.edits) {
    const earlier = findOriginal(originals[path], before);
    const isFirstEdit = before && 'bytes' in before && !before.bytes.includes('git-decide');
    const undone = trial.entry(path);
    const isInexact = isFirstEdit && !isSameEntry(undone, after) && !isSameEntry(undone, before);
    const original = earlier ?? (isInexact ? before.bytes : null);
    if (original)
      originals[path] = { edited: hashEntry(after), original: original.toString('base64') };
  }
  writeStore(plan, store, originals);
}

/** Restores each file that `plan` edits, provided that nobody has changed it since our edit. */
export function restoreOriginals(plan: Plan, store: string): void {
  const originals = readOriginals(plan, store);
  for (const { path, before, after, purpose } of plan.edits) {
    if (after && 'bytes' in after && after.bytes.includes('git-decide')) continue;
    const bytes = findOriginal(originals[path], before);
    if (bytes && before && 'mode' in before) plan.put(path, { bytes, mode: before.mode }, purpose);
    delete originals[path];
  }
  writeStore(plan, store, originals);
}

function writeStore(plan: Plan, store: string, originals: JsonObject): void {
  const entry = { bytes: Buffer.from(JSON.stringify(originals)), mode: 0o600 };
  plan.put(store, Object.keys(originals).length > 0 ? entry : null, PURPOSE);
}

function findOriginal(record: unknown, now: DiskEntry): Buffer | null {
  if (!isObject(record) || record.edited !== hashEntry(now)) return null;
  return typeof record.original === 'string' ? Buffer.from(record.original, 'base64') : null;
}

function hashEntry(entry: DiskEntry): string {
  return entry && 'bytes' in entry ? sha256(entry.bytes) : '';
}

function readOriginals(plan: Plan, store: string): JsonObject {
  try {
    const originals: unknown = JSON.parse(plan.text(store) ?? '{}');
    return isObject(originals) ? originals : {};
  } catch {
    return {};
  }
}
