// Reads the events that came into the log, in parts that each fit in memory.
import { readObjects, type TreeChange } from '../../git/objects.js';
import type { Repository } from '../../git/repository.js';
import { decodeEvent, parseEventPath } from '../codec.js';
import { type Log, NO_REVIEWERS } from '../log.js';
import type { Arrivals } from './advance.js';
import { SEGMENT_BYTES } from './format.js';

export type Changes = Record<'shared' | 'local', TreeChange[]>;

interface EventFile {
  id: string;
  oid: string | null;
  local: boolean;
}

interface Bundle {
  files: EventFile[];
  weight: number;
}

// Events are read this many at a time, so that git's output is never all in memory.
const BATCH_SIZE = 5000;
/** The bytes that an event takes in memory, beyond its text. */
const EVENT_WEIGHT = 500;

/**
 * Returns one or more functions, each of which reads one part. All the new events of a decision are
 * in the same part, and every purge is in the first part. The same changes always produce the same
 * parts.
 */
export function splitIntoParts(
  log: Log,
  changes: Changes,
  partWeight = SEGMENT_BYTES / 3,
): (() => Arrivals)[] {
  const files = (['shared', 'local'] as const).flatMap((ref) =>
    changes[ref].flatMap(({ path, after }) => {
      const id = parseEventPath(path);
      return id ? [{ id, oid: after, local: ref === 'local' }] : [];
    }),
  );
  // Dividing means reading everything twice, so it is only done for a log that is well over one
  // part.
  const maxUndividedWeight = partWeight * 2.5;
  const whole =
    files.length * EVENT_WEIGHT > maxUndividedWeight
      ? null
      : readArrivals(log, files, maxUndividedWeight);
  if (whole) return [() => whole];
  return divideByDecision(log.repo, files, partWeight).map(
    (part) => () => readArrivals(log, part.files) as Arrivals,
  );
}

/** Returns null as soon as the events turn out to weigh more than `maxWeight`. */
function readArrivals(
  { repo, trust }: Log,
  files: EventFile[],
  maxWeight = Number.POSITIVE_INFINITY,
): Arrivals | null {
  const arrivals: Arrivals = { events: [], gaps: {}, texts: new Map() };
  let weight = 0;
  for (const { file, bytes } of readEventFiles(repo, files)) {
    weight += estimateWeight(bytes);
    if (weight > maxWeight) return null;
    const { logged, gap } = decodeEvent(file.id, bytes, trust, file.local);
    if (logged) arrivals.events.push(logged);
    if (gap) arrivals.gaps[file.id] = gap;
    // A copy of a signed event is read in its canonical form, so its stored bytes cannot be reused.
    else if (logged && bytes && !logged.canonicalIds) arrivals.texts?.set(logged.event, bytes);
  }
  return arrivals;
}

/**
 * A file's name does not say which decision its event belongs to, so this reads every file, but
 * keeps no contents.
 */
function divideByDecision(repo: Repository, files: EventFile[], maxWeight: number): Bundle[] {
  const byDecision = new Map<string, Bundle>();
  const purging = new Set<Bundle>();
  for (const { file, bytes } of readEventFiles(repo, files)) {
    const event = decodeEvent(file.id, bytes, NO_REVIEWERS).logged?.event;
    const key = event?.decision ?? file.id;
    const bundle = byDecision.get(key) ?? { files: [], weight: 0 };
    byDecision.set(key, bundle);
    bundle.files.push(file);
    bundle.weight += estimateWeight(bytes);
    if (event?.type === 'purged') purging.add(bundle);
  }
  let part: Bundle = { files: [], weight: 0 };
  const parts = [part];
  for (const bundle of new Set([...purging, ...byDecision.values()])) {
    if (part.weight > maxWeight && !purging.has(bundle)) {
      part = { files: [], weight: 0 };
      parts.push(part);
    }
    for (const file of bundle.files) part.files.push(file);
    part.weight += bundle.weight;
  }
  return parts;
}

function* readEventFiles(
  repo: Repository,
  files: EventFile[],
): Generator<{ file: EventFile; bytes: Buffer | null }> {
  for (let start = 0; start < files.length; start += BATCH_SIZE) {
    const batch = files.slice(start, start + BATCH_SIZE);
    const blobs = readObjects(
      repo,
      batch.flatMap(({ oid }) => oid ?? []),
    ).values();
    for (const file of batch)
      yield { file, bytes: file.oid === null ? Buffer.alloc(0) : (blobs.next().value ?? null) };
  }
}

function estimateWeight(bytes: Buffer | null): number {
  return EVENT_WEIGHT + (bytes?.length ?? 0);
}
