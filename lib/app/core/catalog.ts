import type { SearchTerms } from '../../domain/cards.js';
import { type Decision, followedName } from '../../domain/decision.js';
import type { Logged } from '../../domain/event.js';
import type { Gap } from '../../domain/gap.js';
import type { TermIndex } from '../../search/rank.js';
import { type Snapshot, withBody } from '../../store/cache/snapshot.js';
import { joinWords } from '../../system/lists.js';
import { type Lookups, lookupKey } from './lookup-key.js';

/** One log within a catalog. */
export interface Shelf {
  /** Null for the repository's own. */
  name: string | null;
  binding: boolean;
  snapshot: Snapshot;
}

/**
 * The decisions of a repository and of those that it follows, read from the cache on demand.
 * Only `get` and `at` fill in `body`; elsewhere it is empty.
 */
export class Catalog {
  #index: TermIndex | undefined;

  constructor(
    /** The repository's own log. Its waivers apply to followed decisions too. */
    readonly own: Snapshot,
    readonly shelves: Shelf[],
    /** What could not be read. A verdict is incomplete while one of them `matters`. */
    readonly gaps: Gap[],
  ) {}

  /** By exact id. `findDecision` takes what people type. */
  get(id: string): Decision | null {
    const place = this.#placeOf(id);
    return place && this.#whole(...place);
  }

  /** Those of an option that only a waiting amendment has are among them. Both lists may be empty. */
  termsOf(id: string): SearchTerms {
    const place = this.#placeOf(id);
    return place?.[0].snapshot.field('state', place[1]).terms ?? { subject: [], options: [] };
  }

  /** Our own decisions, or with `followed` those of every shelf. In no particular order. */
  all({ followed = false } = {}): Decision[] {
    return this.#shelves(followed).flatMap((shelf) =>
      shelf.snapshot.records().flatMap((record) => (record ? [this.#shelved(shelf, record)] : [])),
    );
  }

  /** `last` reads only that many of each shelf: those that were filed last. */
  where<By extends keyof Lookups>(
    by: By,
    value: Lookups[By],
    { followed = false, last = Number.POSITIVE_INFINITY } = {},
  ): Decision[] {
    const key = lookupKey(by, value);
    return this.#shelves(followed).flatMap((shelf) =>
      this.#records(shelf, shelf.snapshot.find('lookup', key).slice(-last)),
    );
  }

  /** Decisions in force under any of these keys of `rules/keys.ts`, advisory ones included. */
  filedUnder(keys: Iterable<string>): Decision[] {
    const distinct = [...new Set(keys)];
    return this.shelves.flatMap((shelf) => {
      const slots = new Set(distinct.flatMap((key) => shelf.snapshot.find('guard', key)));
      return this.#records(
        shelf,
        [...slots].sort((a, b) => a - b),
      );
    });
  }

  /** `decisions`, a status, `waiting`, `termed`, or `rules`: those in force that are enforced here. */
  count(what: string, { followed = what === 'rules' } = {}): number {
    return this.#shelves(followed)
      .filter(({ binding }) => binding || what !== 'rules')
      .reduce((sum, { snapshot }) => sum + (snapshot.manifest.counts[what] ?? 0), 0);
  }

  /** The events of one of our own decisions, in no particular order. */
  eventsOf(id: string): Logged[] {
    return this.own.stateOf(id)?.events ?? [];
  }

  /** The ids of our own decisions that hold any of these events. It reads them all. */
  holdersOf(events: string[]): string[] {
    const wanted = new Set(events);
    const isWanted = ({ id, forms = [] }: Logged): boolean =>
      [id, ...forms].some((one) => wanted.has(one));
    return this.own.ids().filter((id) => this.eventsOf(id).some(isWanted));
  }

  /** Every shelf as one index. `at` gives the decision in a slot. */
  get index(): TermIndex {
    if (this.#index) return this.#index;
    const snapshots = this.shelves.map(({ snapshot }) => snapshot);
    const firsts = snapshots.map((_, at) => slotsOf(snapshots.slice(0, at)));
    const only = snapshots.length === 1 ? snapshots[0] : undefined;
    this.#index = {
      size: this.count('decisions', { followed: true }),
      rows: joinWords(snapshots.map((one) => one.rows())),
      postings: (term) =>
        only?.postings(term) ??
        joinWords(snapshots.map((one, at) => one.postings(term, firsts[at]))),
      expand: (prefix, limit) =>
        only?.completions(prefix, limit) ??
        [...new Set(snapshots.flatMap((one) => one.completions(prefix, limit)))].slice(0, limit),
    };
    return this.#index;
  }

  at(slot: number): Decision | null {
    let rest = slot;
    for (const shelf of this.shelves) {
      if (rest < shelf.snapshot.slots) return this.#whole(shelf, rest);
      rest -= shelf.snapshot.slots;
    }
    return null;
  }

  #placeOf(id: string): [Shelf, number] | null {
    const name = followedName(id);
    const shelf = this.shelves.find((one) => one.name === name);
    const slot = shelf?.snapshot.slotOf(name === null ? id : id.slice(name.length + 1));
    return shelf && slot !== undefined ? [shelf, slot] : null;
  }

  #shelves(followed: boolean): Shelf[] {
    return this.shelves.filter(({ name }) => followed || name === null);
  }

  #records(shelf: Shelf, slots: number[]): Decision[] {
    return slots.flatMap((slot) => {
      const record = shelf.snapshot.field('record', slot);
      return record ? [this.#shelved(shelf, record)] : [];
    });
  }

  #whole(shelf: Shelf, slot: number): Decision | null {
    const [record] = this.#records(shelf, [slot]);
    return record ? withBody(record, shelf.snapshot.field('state', slot).events) : null;
  }

  #shelved({ name, binding }: Shelf, record: Decision): Decision {
    if (name === null) return record;
    const named = (id: string): string => (followedName(id) === null ? `${name}:${id}` : id);
    return {
      ...record,
      id: named(record.id),
      edges: record.edges.map(({ type, to }) => ({ type, to: named(to) })),
      // Its own waivers name its own paths, which mean nothing here.
      waivers: this.own.stateOf(named(record.id))?.waivers ?? [],
      ...(binding ? {} : { advisory: true }),
    };
  }
}

function slotsOf(snapshots: Snapshot[]): number {
  return snapshots.reduce((sum, { slots }) => sum + slots, 0);
}
