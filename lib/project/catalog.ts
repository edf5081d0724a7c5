import type { SearchTerms, TermsCard, WithId } from '../domain/cards.js';
import { type Decision, type Evidence, followedName } from '../domain/decision.js';
import type { Logged } from '../domain/event.js';
import type { Gap } from '../domain/gap.js';
import type { TermIndex } from '../search/rank.js';
import type { FilesHead } from '../store/cache/format.js';
import { DUE_KEY, type Snapshot, withBody } from '../store/cache/snapshot.js';
import type { Tips } from '../store/log.js';
import { joinWords } from '../system/lists.js';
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
  /** The repository's own log. Its waivers apply to followed decisions too. */
  readonly #own: Snapshot;
  readonly #shelves: Shelf[];
  #index: TermIndex | undefined;

  constructor(
    own: Snapshot,
    shelves: Shelf[],
    /** What could not be read. A verdict is incomplete while one of them `matters`. */
    readonly gaps: Gap[],
  ) {
    this.#own = own;
    this.#shelves = shelves;
  }

  /** A catalog of one log, which follows no other. */
  static of(snapshot: Snapshot, gaps: Gap[] = []): Catalog {
    return new Catalog(snapshot, [{ name: null, binding: true, snapshot }], gaps);
  }

  /** Our own decisions, labelled as if they were followed under `name`. */
  asFollowed(name: string): Catalog {
    return new Catalog(this.#own, [{ name, binding: true, snapshot: this.#own }], this.gaps);
  }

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
    return this.#selectShelves(followed).flatMap((shelf) =>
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
    return this.#selectShelves(followed).flatMap((shelf) =>
      this.#records(shelf, shelf.snapshot.find('lookup', key).slice(-last)),
    );
  }

  /** Decisions in force under any of these keys of `rules/keys.ts`, advisory ones included. */
  filedUnder(keys: Iterable<string>): Decision[] {
    const distinct = [...new Set(keys)];
    return this.#shelves.flatMap((shelf) => {
      const slots = new Set(distinct.flatMap((key) => shelf.snapshot.find('guard', key)));
      return this.#records(
        shelf,
        [...slots].sort((a, b) => a - b),
      );
    });
  }

  /** The keys of `rules/keys.ts` that start with `prefix`, in every shelf. */
  guardKeys(prefix: string): string[] {
    return this.#shelves.flatMap(({ snapshot }) => snapshot.keys('guard', prefix));
  }

  /** The values by which `where` can find our own decisions. Some may no longer find any. */
  valuesOf(by: keyof Lookups, limit?: number): string[] {
    const prefix = lookupKey(by, '');
    return this.#own.keys('lookup', prefix, limit).map((key) => key.slice(prefix.length));
  }

  /** The groups of our own decisions that share a number. */
  numberClashes(): Decision[][] {
    return this.valuesOf('number')
      .map(Number)
      .filter((number) => this.#own.find('lookup', lookupKey('number', number)).length > 1)
      .map((number) => this.where('number', number));
  }

  /** `decisions`, a status, `waiting`, `termed`, or `rules`: those in force that are enforced here. */
  count(what: string, { followed = what === 'rules' } = {}): number {
    return this.#selectShelves(followed)
      .filter(({ binding }) => binding || what !== 'rules')
      .reduce((sum, { snapshot }) => sum + (snapshot.manifest.counts[what] ?? 0), 0);
  }

  /** Every id that has events in our own log, whether or not they make a decision. */
  ids(): string[] {
    return this.#own.ids();
  }

  /** The first ids that start with `prefix`, in our own log or in the followed one of that name. */
  completeId(name: string | null, prefix: string, limit: number): string[] {
    return this.#shelves.find((shelf) => shelf.name === name)?.snapshot.ids(prefix, limit) ?? [];
  }

  hasEvents(id: string): boolean {
    return this.#own.slotOf(id) !== undefined;
  }

  /** The events of each decision in every binding log. It reads them all. */
  *bindingHistories(): Generator<{ id: string; events: Logged[] }> {
    for (const { name, snapshot } of this.#shelves.filter(({ binding }) => binding)) {
      for (const id of snapshot.ids())
        yield {
          id: name === null ? id : `${name}:${id}`,
          events: snapshot.stateOf(id)?.events ?? [],
        };
    }
  }

  /** The events of each decision that has merged ones which the log lacks. */
  historiesDueToLog(): Logged[][] {
    return this.#own.find('lookup', DUE_KEY).map((slot) => this.#own.field('state', slot).events);
  }

  /** The cards that hold the search terms of one of our own decisions. */
  cardsOf(id: string): WithId<TermsCard>[] {
    return this.#own.stateOf(id)?.cards ?? [];
  }

  /** The tips of our own log's refs, as they were when it was read. */
  tips(): Tips {
    return this.#own.manifest.tips;
  }

  /** The ids of the events that were purged from our own log. */
  purged(): string[] {
    return this.#own.manifest.purged;
  }

  /** The ids of the events that purged them. */
  purges(): string[] {
    return this.#own.manifest.purges;
  }

  /** What could not be read of our own log, by event id. */
  eventGaps(): Record<string, Gap> {
    return this.#own.manifest.gaps;
  }

  /** How many ruling files count, and which merged ADRs have a bad rule. Only under `rulings: merge`. */
  rulingFiles(): Pick<FilesHead, 'count' | 'broken'> | undefined {
    return this.#own.manifest.files;
  }

  /** A text that changes whenever any decision does. */
  version(): string {
    return JSON.stringify(
      this.#shelves.map(({ name, snapshot: { manifest } }) => [
        name,
        manifest.tips,
        manifest.files?.content,
      ]),
    );
  }

  /** The events of one of our own decisions, in no particular order. */
  eventsOf(id: string): Logged[] {
    return this.#own.stateOf(id)?.events ?? [];
  }

  /** Lists the evidence of all a record's revisions, since a person's edit carries none. A document has none. */
  listEvidence({ id, source }: Decision): Evidence[] {
    if (source) return [];
    return this.eventsOf(id).flatMap(({ event }) => ('evidence' in event && event.evidence) || []);
  }

  /** The ids of our own decisions that hold any of these events. It reads them all. */
  holdersOf(events: string[]): string[] {
    const wanted = new Set(events);
    const isWanted = ({ id, forms = [] }: Logged): boolean =>
      [id, ...forms].some((one) => wanted.has(one));
    return this.ids().filter((id) => this.eventsOf(id).some(isWanted));
  }

  /** Every shelf as one index. `at` gives the decision in a slot. */
  get index(): TermIndex {
    if (this.#index) return this.#index;
    const snapshots = this.#shelves.map(({ snapshot }) => snapshot);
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
    for (const shelf of this.#shelves) {
      if (rest < shelf.snapshot.slots) return this.#whole(shelf, rest);
      rest -= shelf.snapshot.slots;
    }
    return null;
  }

  /** The decision that was last added to our own log. */
  last(): Decision | null {
    return this.at(this.#own.slots - 1);
  }

  #placeOf(id: string): [Shelf, number] | null {
    const name = followedName(id);
    const shelf = this.#shelves.find((one) => one.name === name);
    const slot = shelf?.snapshot.slotOf(name === null ? id : id.slice(name.length + 1));
    return shelf && slot !== undefined ? [shelf, slot] : null;
  }

  #selectShelves(followed: boolean): Shelf[] {
    return this.#shelves.filter(({ name }) => followed || name === null);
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
      waivers: this.#own.stateOf(named(record.id))?.waivers ?? [],
      ...(binding ? {} : { advisory: true }),
    };
  }
}

function slotsOf(snapshots: Snapshot[]): number {
  return snapshots.reduce((sum, { slots }) => sum + slots, 0);
}
