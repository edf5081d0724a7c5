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
  return {
    place: JSON.stringify([
      places,
      tips.tracking === null,
      formatFileStamp(stats),
      checksumOfText(`${names}`),
    ]),
    disk: thorough ? checksumOfText(`${names.map((name) => name + stampFile(name))}`) : null,
  };
}

export function isStampCurrent(saved: FilesStamp | undefined, now: FilesStamp): boolean {
  return saved?.place === now.place && (now.disk === null || saved.disk === now.disk);
}
