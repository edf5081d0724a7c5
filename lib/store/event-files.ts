// Reads what a commit of the log holds, without trusting whoever made the commit.
import { type JsonObject, parseJsonObject } from '../domain/json.js';
import { LIMITS } from '../domain/limits.js';
import type { NewFile } from '../git/commit-plan.js';
import { readFanouts } from '../git/fanout.js';
import { batchBySize, describeObjects, readObjects } from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { sha256 } from '../system/hash.js';
import { eventPath, parseEventPath } from './codec.js';
import type { Log } from './log.js';

export interface LogTree {
  /** For each event id, the blobs that are stored under that name. A tidy tree has exactly one. */
  names: Map<string, string[]>;
  tidy: boolean;
}

const BATCH_BYTES = 32 * 1024 * 1024;

/**
 * An empty file takes a damaged event's place, so that readers know that the event is missing until
 * a good copy arrives.
 */
export const PLACEHOLDER_BYTES = new Uint8Array(0);

export function placeholderFile(id: string): NewFile {
  return { path: eventPath(id), bytes: PLACEHOLDER_BYTES };
}

/**
 * Reads the trees of both tips. Unless `whole` is set, a folder that is the same in both may be
 * left out.
 */
export function readLogTrees(
  repo: Repository,
  tips: [string | null, string | null],
  whole = false,
): [LogTree, LogTree] {
  const expects = (path: string): boolean => path === eventPath(parseEventPath(path) ?? '');
  const trees = readFanouts(repo, tips, { expects, differing: !whole }).map(({ files, tidy }) => {
    const names = new Map<string, string[]>();
    for (const { path, oid } of files) {
      const id = parseEventPath(path);
      if (id === null) continue;
      const oids = names.get(id) ?? [];
      if (oid !== null) oids.push(oid);
      names.set(id, oids);
    }
    return { names, tidy };
  });
  return trees as [LogTree, LogTree];
}

/**
 * Lists the event ids that the tip `to` has and `from` lacks, each with the blobs that are stored
 * under that name.
 */
export function listGainedEventBlobs(
  repo: Repository,
  from: string | null,
  to: string | null,
): [string, string[]][] {
  if (from === to || to === null) return [];
  const [before, after] = readLogTrees(repo, [from, to]);
  return [...after.names].filter(([id]) => !before.names.has(id));
}

/** Lists the ids of the events that the tip `to` has and `from` lacks. */
export function listGainedEventIds(
  { repo }: Log,
  from: string | null,
  to: string | null,
): string[] {
  return listGainedEventBlobs(repo, from, to).map(([id]) => id);
}

export interface ExaminedBlobs {
  /** The blob of each event, by the id that its content hashes to. */
  sound: Map<string, string>;
  /** The entries of `sound` whose type is `purged`, whether or not they count. */
  purges: Map<string, string>;
  /** The blobs that this clone lacks. */
  missing: Set<string>;
}

export interface ExamineOptions {
  /** The size limit in bytes. A larger blob is not an event. */
  limit?: number;
  visit?(id: string, value: JsonObject): void;
}

/**
 * Finds which of these blobs are events, meaning JSON objects within the size limit. Their fields
 * are not checked here, since another release may read what this release cannot.
 */
export function examineBlobs(
  repo: Repository,
  blobIds: Iterable<string>,
  { limit = LIMITS.documentBytes, visit }: ExamineOptions = {},
): ExaminedBlobs {
  const oids = [...new Set(blobIds)];
  const examined: ExaminedBlobs = { sound: new Map(), purges: new Map(), missing: new Set() };
  const fitting: { oid: string; size: number }[] = [];
  for (const [index, object] of describeObjects(repo, oids).entries()) {
    const oid = oids[index] as string;
    if (object === null) examined.missing.add(oid);
    if (object?.type === 'blob' && object.size <= limit) fitting.push({ oid, size: object.size });
  }
  for (const batch of batchBySize(fitting, BATCH_BYTES)) {
    for (const [index, bytes] of readObjects(repo, batch).entries()) {
      const oid = batch[index] as string;
      const value = bytes && parseJsonObject(bytes.toString());
      if (!bytes) examined.missing.add(oid);
      if (!bytes || !value) continue;
      const id = sha256(bytes);
      examined.sound.set(id, oid);
      visit?.(id, value);
      if (value.type === 'purged') examined.purges.set(id, oid);
    }
  }
  return examined;
}
