// Tells whether the cache was made from the ruling files that are here now. It starts no program.

import fs from 'node:fs';
import path from 'node:path';
import type { Repository } from '../../git/repository.js';
import type { FilesStamp } from '../../store/cache/format.js';
import type { Tips } from '../../store/log.js';
import { checksumOfText } from '../../system/checked-file.js';
import { formatFileStamp } from '../../system/files.js';
import type { RulingPlaces } from './places.js';

export function takeFilesStamp(
  repo: Repository,
  places: RulingPlaces,
  tips: Tips,
  thorough: boolean,
): FilesStamp {
  const folder = places.own.kind === 'disk' ? path.join(repo.cwd, places.folder) : null;
  const stats = folder && fs.existsSync(folder) ? fs.lstatSync(folder) : null;
  const names = folder && stats?.isDirectory() ? fs.readdirSync(folder) : [];
  const stampFile = (name: string): string =>
    formatFileStamp(fs.lstatSync(`${folder}/${name}`, { throwIfNoEntry: false }));
  // The files that a sparse checkout leaves off the disk are read from git's index.
  const index =
    folder && mayBeSparse(repo)
      ? fs.statSync(path.join(repo.gitDir, 'index'), { throwIfNoEntry: false })
      : null;
  return {
    place: JSON.stringify([
      places,
      tips.tracking === null,
      formatFileStamp(stats),
      checksumOfText(`${names}`),
      formatFileStamp(index),
    ]),
    disk: thorough ? checksumOfText(`${names.map((name) => name + stampFile(name))}`) : null,
  };
}

/** Every sparse checkout has this file of patterns, which stays after `sparse-checkout disable`. */
export function mayBeSparse({ gitDir }: Repository): boolean {
  return fs.existsSync(path.join(gitDir, 'info/sparse-checkout'));
}

export function isStampCurrent(saved: FilesStamp | undefined, now: FilesStamp): boolean {
  return saved?.place === now.place && (now.disk === null || saved.disk === now.disk);
}
