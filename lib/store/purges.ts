// Finds the purges that a log holds, without folding the log.
import { isUserError } from '../domain/errors.js';
import { readObjects } from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { openMemo, type Saved } from '../system/memo.js';
import { decodeEvent } from './codec.js';
import { examineBlobs, readLogTrees } from './event-files.js';
import type { Log } from './log.js';

/** The blob of each event whose type is `purged`, by event id, whether or not the purge counts. */
export type PurgeFiles = Map<string, string>;

export interface Purge {
  id: string;
  events: string[];
  counts: boolean;
}

/** The memo's inputs are the tip of the log that held these files. */
type PurgeList = [id: string, blob: string][];

/** Reads only the events that were added since the last call. */
export function findPurgeFiles(repo: Repository, tip: string | null): PurgeFiles {
  if (tip === null) return new Map();
  const memo = openMemo<PurgeList>(repo, 'cache/purges');
  const fresh = memo.get(tip);
  if (fresh) return new Map(fresh);
  const [known] = memo.list();
  try {
    return scanForPurges(repo, tip, known);
  } catch (error) {
    // The commit that was remembered is gone.
    if (!known || !isUserError(error)) throw error;
    return scanForPurges(repo, tip);
  }
}

export function rememberPurgeFiles(repo: Repository, tip: string, files: PurgeFiles): void {
  openMemo<PurgeList>(repo, 'cache/purges').save(tip, [...files]);
}

function scanForPurges(repo: Repository, tip: string, known?: Saved<PurgeList>): PurgeFiles {
  const [then, now] = readLogTrees(repo, [known?.inputs ?? null, tip]);
  const added = [...now.names].flatMap(([id, oids]) =>
    oids.filter((oid) => !then.names.get(id)?.includes(oid)),
  );
  const { purges, missing } = examineBlobs(repo, added);
  const wasKept = ([id]: [string, string]): boolean =>
    now.names.has(id) || (then.tidy && !then.names.has(id));
  const files = new Map([
    ...(known?.value ?? []).filter(wasKept),
    ...[...purges].filter(([id]) => now.names.has(id)),
  ]);
  if (missing.size === 0) rememberPurgeFiles(repo, tip, files);
  return files;
}

export async function readPurges(log: Log, files: PurgeFiles): Promise<Purge[]> {
  const { repo, trust } = log;
  const allowed = files.size > 0 ? await log.rulings.listCountingPurges() : null;
  const blobs = readObjects(repo, [...files.values()]);
  const purges = [...files.keys()].flatMap((id, index) => {
    const { logged } = decodeEvent(id, blobs[index] ?? null, trust);
    return logged?.event.type === 'purged'
      ? {
          id,
          events: logged.event.events,
          counts: logged.counts && (allowed?.includes(id) ?? true),
        }
      : [];
  });
  // A purge that counts is never purged itself, or the events that it removed could come back.
  const kept = new Set(purges.flatMap(({ id, counts }) => (counts ? id : [])));
  return purges.map((purge) => ({ ...purge, events: purge.events.filter((id) => !kept.has(id)) }));
}
