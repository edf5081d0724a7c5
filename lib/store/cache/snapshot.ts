import fs from 'node:fs';
import path from 'node:path';
import type { Decision } from '../../domain/decision.js';
import type { Logged } from '../../domain/event.js';
import { readChecked } from '../../system/checked-file.js';
import { concatUint32 } from '../../system/lists.js';
import { createMemoizer } from '../../system/memoize.js';
import { CacheFile } from '../../system/paged-file/cache-file.js';
import { CacheDamaged } from '../../system/paged-file/layout.js';
import { cachePath } from '../../system/state-files.js';
import { NO_CARDS } from '../cards/refs.js';
import type { Log, Tips } from '../log.js';
import type { CacheManifest, SlotFields, Table } from './format.js';
import { Segment } from './segment.js';

interface Part {
  segment: Segment;
  /** The snapshot's number for the segment's first slot. */
  first: number;
  dead: Set<number>;
}

/**
 * The folded log at one moment. Its files stay open, so later writes do not disturb it. The values
 * that its methods return are cached for the next caller, and must not be changed.
 */
export class Snapshot {
  /** The number of slots, including dead slots. */
  readonly slots: number = 0;
  readonly #parts: Part[] = [];
  readonly #postings = createMemoizer<Uint32Array>(500);
  readonly #completions = createMemoizer<string[]>(500);
  readonly #fields = createMemoizer<unknown>(100);
  #rows: Uint32Array | undefined;
  #users = 1;

  constructor(
    readonly manifest: CacheManifest,
    readonly segments: Segment[],
  ) {
    for (const segment of segments) {
      this.#parts.push({ segment, first: this.slots, dead: new Set(segment.info.dead) });
      this.slots += segment.info.slots;
    }
  }

  /** Returns pairs of live slot and payload for a search term. `shift` is added to each slot. */
  postings(term: string, shift = 0): Uint32Array {
    return this.#postings(shift === 0 ? term : `${shift} ${term}`, () =>
      concatUint32(this.#parts.map((part) => readLivePostings(part, term, shift))),
    );
  }

  /** Returns the first `limit` search terms that start with `prefix`. */
  completions(prefix: string, limit: number): string[] {
    return this.#completions(`${limit} ${prefix}`, () => this.keys('terms', prefix, limit));
  }

  find(table: Table, key: string): number[] {
    const slots: number[] = [];
    for (const { segment, first, dead } of this.#parts) {
      const pairs = segment.postings(table, key);
      for (let index = 0; index < pairs.length; index += 2) {
        if (!dead.has(pairs[index] as number)) slots.push(first + (pairs[index] as number));
      }
    }
    return slots;
  }

  /** Returns the first `limit` keys that start with `prefix`. Some may have no live slot. */
  keys(table: Table, prefix: string, limit = Number.POSITIVE_INFINITY): string[] {
    const found = new Set<string>();
    for (const segment of this.segments) {
      let taken = 0;
      for (const key of segment.keys(table, prefix)) {
        if (taken++ >= limit) break;
        found.add(key);
      }
    }
    return [...found].sort().slice(0, limit);
  }

  /** Returns the search index's row for each slot. A dead slot's row is all zeros. */
  rows(): Uint32Array {
    this.#rows ??= concatUint32(
      this.#parts.map(({ segment, dead }) => {
        const rows = segment.rows();
        const width = rows.length / segment.info.slots;
        for (const slot of dead) rows.fill(0, slot * width, (slot + 1) * width);
        return rows;
      }),
    );
    return this.#rows;
  }

  field<Name extends keyof SlotFields>(name: Name, slot: number): SlotFields[Name] {
    return this.#fields(`${name} ${slot}`, () => {
      const { segment, first } = this.#parts.findLast((part) => part.first <= slot) as Part;
      return segment.field(name, slot - first);
    }) as SlotFields[Name];
  }

  /** Returns the record of each slot, with null for a dead slot. */
  records(): SlotFields['record'][] {
    return this.#parts.flatMap(({ segment, dead }) =>
      segment.records().map((record, slot) => (dead.has(slot) ? null : record)),
    );
  }

  /** Returns the slot that holds a decision's events. */
  findSlot(id: string): number | undefined {
    return this.find('lookup', idKey(id))[0];
  }

  /** Lists every id that has events, whether or not the events make a decision. */
  ids(prefix = '', limit?: number): string[] {
    return this.keys('lookup', idKey(prefix), limit).map((key) => key.slice(idKey('').length));
  }

  readState(id: string): SlotFields['state'] | null {
    const slot = this.findSlot(id);
    return slot === undefined ? null : this.field('state', slot);
  }

  /** Adds a user of this snapshot. The files stay open until every user has called `close`. */
  share(): this {
    this.#users++;
    return this;
  }

  close(): void {
    if (--this.#users === 0) closeSegments(this.segments);
  }
}

export function emptySnapshot(): Snapshot {
  const tips = { log: null, tracking: null, local: null };
  const nothing = { segments: [], counts: {}, gaps: {}, purged: [], purges: [] };
  return new Snapshot({ tips, cardTips: NO_CARDS, ...nothing }, []);
}

/** Restores a record's body from its revision's event, since records are cached without a body. */
export function withBody(record: Decision, events: Logged[]): Decision {
  const event = events.find(({ id }) => id === record.proposal.revision)?.event;
  return { ...record, body: (event && 'content' in event && event.content.body) || '' };
}

export function idKey(id: string): string {
  return `id:${id}`;
}

/**
 * Returns the key that indexes a decision by the digest of its ruling files' events. With no
 * arguments, returns the prefix of all such keys.
 */
export function layerKey(id = '', digest = ''): string {
  return id ? `laid:${id} ${digest}` : 'laid:';
}

/** The prefix of the key that indexes a purged decision by the number that it had. */
export const PURGED_NUMBER_KEY = 'purged-number:';

/** The key that indexes the decisions which have merged events that the log lacks. */
export const DUE_KEY = 'due';

export function indexFolderPath(log: Log): string {
  const trust = log.trust.reviewers.length > 0 ? log.trust : null;
  return cachePath(log.repo, 'cache/index', [trust, log.rulings.view]);
}

export function manifestFile(log: Log, { unfinished = false } = {}): string {
  return path.join(indexFolderPath(log), unfinished ? 'unfinished' : 'manifest');
}

/** Returns the tips that the saved snapshot was made from, or null if there is no snapshot. */
export function readCachedTips(log: Log): Tips | null {
  return readChecked<CacheManifest>(manifestFile(log))?.tips ?? null;
}

/** Opens the saved snapshot, however stale. Returns null if it is missing or incomplete. */
export function loadSnapshot(log: Log, file = manifestFile(log)): Snapshot | null {
  const manifest = readChecked<CacheManifest>(file);
  if (manifest === null) return null;
  const folder = indexFolderPath(log);
  const opened: CacheFile[] = [];
  const open = ({ file, bytes }: { file: string; bytes: number }): CacheFile => {
    const descriptor = fs.openSync(path.join(folder, file), 'r');
    const cacheFile = new CacheFile(descriptor, bytes);
    opened.push(cacheFile);
    if (fs.fstatSync(descriptor).size !== bytes) throw new CacheDamaged();
    return cacheFile;
  };
  try {
    const segments = manifest.segments.map(
      (info) => new Segment(info, open(info), info.index && open(info.index)),
    );
    return new Snapshot(manifest, segments);
  } catch {
    for (const file of opened) file.close();
    return null;
  }
}

export function closeSegments(segments: Segment[]): void {
  for (const { files } of segments) for (const file of files) file.close();
}

function readLivePostings(
  { segment, first, dead }: Part,
  term: string,
  shift: number,
): Uint32Array {
  const pairs = segment.postings('terms', term);
  if (first + shift === 0 && dead.size === 0) return pairs;
  let kept = 0;
  for (let index = 0; index < pairs.length; index += 2) {
    const slot = pairs[index] as number;
    if (dead.has(slot)) continue;
    pairs[kept++] = slot + first + shift;
    pairs[kept++] = pairs[index + 1] as number;
  }
  return pairs.subarray(0, kept);
}
