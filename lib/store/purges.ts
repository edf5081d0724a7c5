// The purges that a log holds, found without folding it.
import { isUserError } from '../domain/errors.js';
import { readObjects } from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { cachePath } from '../system/state-files.js';
import { decodeEvent } from './codec.js';
import { examineBlobs, readLogTrees } from './event-files.js';
import type { Log } from './log.js';

/** By event id, the blob of each event that calls itself a purge, whether or not it counts. */
export type PurgeFiles = Map<string, string>;

export interface Purge {
  id: string;
  events: string[];
  counts: boolean;
}

interface Remembered {
  tip: string;
  files: [string, string][];
}

/** Reads only the events that came since it was last asked. */
export function purgeFilesOf(repo: Repository, tip: string | null): PurgeFiles {
  if (tip === null) return new Map();
  const known = readChecked<Remembered>(cachePath(repo, 'cache/purges'));
  if (known?.tip === tip) return new Map(known.files);
  try {
    return scan(repo, known, tip);
  } catch (error) {
    // The commit that was remembered is gone.
    if (known === null || !isUserError(error)) throw error;
    return scan(repo, null, tip);
  }
}

export function rememberPurgeFiles(repo: Repository, tip: string, files: PurgeFiles): void {
  writeChecked(cachePath(repo, 'cache/purges'), { tip, files: [...files] } satisfies Remembered);
}

function scan(repo: Repository, known: Remembered | null, tip: string): PurgeFiles {
  const [then, now] = readLogTrees(repo, [known?.tip ?? null, tip]);
  const added = [...now.names].flatMap(([id, oids]) =>
    oids.filter((oid) => !then.names.get(id)?.includes(oid)),
  );
  const { purges, missing } = examineBlobs(repo, added);
  const wasKept = ([id]: [string, string]): boolean =>
    now.names.has(id) || (then.tidy && !then.names.has(id));
  const files = new Map([
    ...(known?.files ?? []).filter(wasKept),
    ...[...purges].filter(([id]) => now.names.has(id)),
  ]);
  if (missing.size === 0) rememberPurgeFiles(repo, tip, files);
  return files;
}

export async function readPurges(log: Log, files: PurgeFiles): Promise<Purge[]> {
  const { repo, trust } = log;
  const allowed = files.size > 0 ? await log.rulings.listCountingPurges() : null;
  const blobs = readObjects(repo, [...files.values()]);
  const purges = [...files.keys()].flatMap((id, at) => {
    const { logged } = decodeEvent(id, blobs[at] ?? null, trust);
    return logged?.event.type === 'purged'
      ? {
          id,
          events: logged.event.events,
          counts: logged.counts && (allowed?.includes(id) ?? true),
        }
      : [];
  });
  // One that counts is never purged itself, or what it removed could come back.
  const kept = new Set(purges.flatMap(({ id, counts }) => (counts ? id : [])));
  return purges.map((one) => ({ ...one, events: one.events.filter((id) => !kept.has(id)) }));
}
