import fs from 'node:fs';
import path from 'node:path';
import { writeChecked } from '../../system/checked-file.js';
import { uniqueName, writeAtomically } from '../../system/files.js';
import { CacheFile } from '../../system/paged-file/cache-file.js';
import { statePath } from '../../system/state-files.js';
import type { Log } from '../log.js';
import type { CacheManifest, UnsavedFile } from './format.js';
import type { Segment } from './segment.js';
import { indexFolderPath, loadSnapshot, manifestFile, Snapshot } from './snapshot.js';

// An unused segment is kept this long, since another process may be about to name it in its own
// manifest.
const SEGMENT_GRACE_MS = 60_000;
const UNUSED_CACHE_MS = 14 * 24 * 3600_000;

/**
 * Saves the snapshot if possible. On a full or read-only disk, the snapshot exists only in memory.
 */
export function saveSnapshot(
  log: Log,
  head: Omit<CacheManifest, 'segments'>,
  segments: Segment[],
): Snapshot {
  const manifest = { ...head, segments: segments.map(({ info }) => info) };
  const folder = indexFolderPath(log);
  const named = manifest.segments.flatMap(({ file, index }) => (index ? [file, index.file] : file));
  // A missing file was removed by a quicker writer. That writer's manifest is then the better one,
  // and is kept.
  const onDisk = named.every((file) => fs.existsSync(path.join(folder, file)));
  const unfinished = head.progress !== undefined;
  if (onDisk && writeChecked(manifestFile(log, { unfinished }), manifest) && !unfinished) {
    removeOld(folder, SEGMENT_GRACE_MS, ['manifest', ...named]);
    if (segments.length <= 1) removeOld(statePath(log.repo, 'cache'), UNUSED_CACHE_MS, []);
  }
  return new Snapshot(manifest, segments);
}

/**
 * Returns the partial snapshot that a process saved for `job` before it was ended, as when a host
 * ends a hook that takes too long.
 */
export function takeUnfinished(log: Log, job: string): Snapshot | null {
  const snapshot = loadSnapshot(log, manifestFile(log, { unfinished: true }));
  // The manifest is removed now, so that if the snapshot is damaged the next attempt does not start
  // from it again.
  dropUnfinished(log);
  if (snapshot?.manifest.progress?.job === job) return snapshot;
  snapshot?.close();
  return null;
}

export function dropUnfinished(log: Log): void {
  try {
    fs.rmSync(manifestFile(log, { unfinished: true }), { force: true });
  } catch {
    // On a read-only disk the manifest stays, and is still valid.
  }
}

/** Removes everything derived from the log, with no grace period, since it may hold purged text. */
export function dropCaches({ repo }: Log): void {
  removeOld(statePath(repo, 'cache'), Number.NEGATIVE_INFINITY, []);
}

/** No other process sees the file until a manifest names it. */
export function saveFile<Layout extends { bytes: number }>(
  log: Log,
  { layout, pages }: UnsavedFile<Layout>,
): [Layout & { file: string }, CacheFile] {
  const info = { ...layout, file: uniqueName() };
  const file = path.join(indexFolderPath(log), info.file);
  try {
    writeAtomically(file, pages);
    return [info, new CacheFile(fs.openSync(file, 'r'), layout.bytes)];
  } catch {
    return [info, new CacheFile(Buffer.concat(pages), layout.bytes)];
  }
}

function removeOld(folder: string, ageMs: number, spared: string[]): void {
  try {
    for (const name of fs.readdirSync(folder).filter((entry) => !spared.includes(entry))) {
      const file = path.join(folder, name);
      const changed = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Date.now() - changed > ageMs) fs.rmSync(file, { recursive: true, force: true });
    }
  } catch {
    // Tidying is optional, and the next write tries again.
  }
}
