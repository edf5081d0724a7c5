import {
  listUnlinkedCommits,
  type SearchTerms,
  type TermsCard,
  type WithId,
} from '../domain/cards.js';
import { type Decision, type Evidence, followedName } from '../domain/decision.js';
import type { Logged } from '../domain/event.js';
import type { Gap } from '../domain/gap.js';
import type { TermIndex } from '../search/rank.js';
import type { FilesHead } from '../store/cache/format.js';
import { DUE_KEY, PURGED_NUMBER_KEY, type Snapshot, withBody } from '../store/cache/snapshot.js';
import type { CardTips } from '../store/cards/refs.js';
import type { Tips } from '../store/log.js';
import { concatUint32 } from '../system/lists.js';
import { type Lookups, lookupKey } from './lookup-key.js';

/** One log within a catalog. */
export interface CatalogSource {
  /** The name that the log is followed under, or null for the repository's own log. */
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
  readonly #sources: CatalogSource[];
  #index: TermIndex | undefined;

  constructor(
    own: Snapshot,
    sources: CatalogSource[],
    /** What could not be read. A verdict is incomplete while any gap has `matters` set. */
    readonly gaps: Gap[],
  ) {
    this.#own = own;
    this.#sources = sources;
  }

  /** Returns a catalog of one log that follows no other. */
  static of(snapshot: Snapshot, gaps: Gap[] = []): Catalog {
    return new Catalog(snapshot, [{ name: null, binding: true, snapshot }], gaps);
  }

  /** Returns a catalog of our own decisions, labelled as if they were followed under `name`. */
  asFollowed(name: string): Catalog {
    return new Catalog(this.#own, [{ name, binding: true, snapshot: this.#own }], this.gaps);
  }

  /** Returns the decision with exactly this id. Use `findDecision` for what people type. */
  get(id: string): Decision | null {
    const place = this.#locate(id);
    return place && this.#readWithBody(...place);
  }

  /**
   * Returns a decision's search terms, including the terms of options that appear only in a waiting
   * amendment. Both lists may be empty.
   */
  getTerms(id: string): SearchTerms {
    const place = this.#locate(id);
    return place?.[0].snapshot.field('state', place[1]).terms ?? { subject: [], options: [] };
  }

  /** Returns our own decisions, in no particular order. `followed` adds the followed ones. */
  all({ followed = false } = {}): Decision[] {
    return this.#selectSources(followed).flatMap((source) =>
      source.snapshot
        .records()
        .flatMap((record) => (record ? [this.#labelWithSource(source, record)] : [])),
    );
  }

  /** Looks decisions up by a key. `last` limits each source to that many, the last indexed. */
  where<By extends keyof Lookups>(
    by: By,
    value: Lookups[By],
    { followed = false, last = Number.POSITIVE_INFINITY } = {},
  ): Decision[] {
    const key = lookupKey(by, value);
    return this.#selectSources(followed).flatMap((source) =>
      this.#readRecords(source, source.snapshot.find('lookup', key).slice(-last)),
    );
  }

  /**
   * Returns the decisions in force, advisory ones included, that are indexed under any of these
   * keys from `rules/keys.ts`.
   */
  findByGuardKeys(keys: Iterable<string>): Decision[] {
    const distinct = [...new Set(keys)];
    return this.#sources.flatMap((source) => {
      const slots = new Set(distinct.flatMap((key) => source.snapshot.find('guard', key)));
      return this.#readRecords(
        source,
        [...slots].sort((a, b) => a - b),
      );
    });
  }

  /** Returns the keys from `rules/keys.ts` that start with `prefix`, across all sources. */
  listGuardKeys(prefix: string): string[] {
    return this.#sources.flatMap(({ snapshot }) => snapshot.keys('guard', prefix));
  }

  /**
   * Returns the values by which `where` can find our own decisions. Some values may no longer match
   * any decision.
   */
  listLookupValues(by: keyof Lookups, limit?: number): string[] {
    const prefix = lookupKey(by, '');
    return this.#own.keys('lookup', prefix, limit).map((key) => key.slice(prefix.length));
  }

  /** Returns the numbers that purged decisions had. None of them is given out again. */
  listPurgedNumbers(): number[] {
    return this.#own
      .keys('lookup', PURGED_NUMBER_KEY)
      .filter((key) => this.#own.find('lookup', key).length > 0)
      .map((key) => Number(key.slice(PURGED_NUMBER_KEY.length)));
  }

  /** Returns the groups of our own decisions that share a number with each other, or with a purged one. */
  findNumberClashes(): Decision[][] {
    const purged = this.listPurgedNumbers();
    const countHolders = (number: number): number =>
      this.#own.find('lookup', lookupKey('number', number)).length +
      Number(purged.includes(number));
    return this.listLookupValues('number')
      .map(Number)
      .filter((number) => countHolders(number) > 1)
      .map((number) => this.where('number', number));
  }

  /**
   * Returns a count from the cache. `what` is `decisions`, a status, `waiting`, `termed`, `unfiled`,
   * `format3`, `message-rules` or `rules`. The last two count what is in force and enforced here.
   */
  count(what: string, { followed = what.endsWith('rules') } = {}): number {
    return this.#selectSources(followed)
      .filter(({ binding }) => binding || !what.endsWith('rules'))
      .reduce((sum, { snapshot }) => sum + (snapshot.manifest.counts[what] ?? 0), 0);
  }

  /** Returns every id that has events in our own log, even if they do not fold to a decision. */
  ids(): string[] {
    return this.#own.ids();
  }

  /**
   * Returns the first ids that start with `prefix` in the followed log called `name`, or in our own
   * log if `name` is null.
   */
  completeId(name: string | null, prefix: string, limit: number): string[] {
    return this.#sources.find((source) => source.name === name)?.snapshot.ids(prefix, limit) ?? [];
  }

  hasEvents(id: string): boolean {
    return this.#own.findSlot(id) !== undefined;
  }

  /** Yields the events of each decision in every binding log. This reads every decision. */
  *listBindingHistories(): Generator<{ id: string; events: Logged[] }> {
    for (const { name, snapshot } of this.#sources.filter(({ binding }) => binding)) {
      for (const id of snapshot.ids())
        yield {
          id: name === null ? id : `${name}:${id}`,
          events: snapshot.readState(id)?.events ?? [],
        };
    }
  }

  /** Returns the events of each decision that has merged events which the log lacks. */
  listHistoriesMissingFromLog(): Logged[][] {
    return this.#own.find('lookup', DUE_KEY).map((slot) => this.#own.field('state', slot).events);
  }

  /** Returns the cards that hold the search terms of one of our own decisions. */
  getCards(id: string): WithId<TermsCard>[] {
    return this.#own.readState(id)?.cards ?? [];
  }

  /** True if the link between one of our own decisions and a commit was taken back. */
  isUnlinked(id: string, commit: string): boolean {
    const { unlinks = [], events = [] } = this.#own.readState(id) ?? {};
    return listUnlinkedCommits(unlinks, events).includes(commit);
  }

  /** Returns the tips of our own log's refs, as they were when the log was read. */
  tips(): Tips {
    return this.#own.manifest.tips;
  }

  /** Returns the tips of our own refs of cards, as they were when the search terms were read. */
  cardTips(): CardTips {
    return this.#own.manifest.cardTips;
  }

  /** Returns the ids of the events that were purged from our own log. */
  purged(): string[] {
    return this.#own.manifest.purged;
  }

  /** Returns the ids of the purge events themselves. */
  purges(): string[] {
    return this.#own.manifest.purges;
  }

  /** Returns a gap for each event of our own log that could not be read, by event id. */
  eventGaps(): Record<string, Gap> {
    return this.#own.manifest.gaps;
  }

  /**
   * Returns how many ruling files count, and which merged ADRs have a bad rule. The result is
   * defined only under `rulings: merge`.
   */
  rulingFiles(): Pick<FilesHead, 'count' | 'broken'> | undefined {
    return this.#own.manifest.files;
  }

  /** Returns a string that changes whenever any decision changes. */
  version(): string {
    return JSON.stringify(
      this.#sources.map(({ name, snapshot: { manifest } }) => [
        name,
        manifest.tips,
        manifest.files?.content,
      ]),
    );
  }

  /** Returns the events of one of our own decisions, in no particular order. */
  getEvents(id: string): Logged[] {
    return this.#own.readState(id)?.events ?? [];
  }

  /**
   * Lists the evidence from all of a record's revisions, because a person's edit carries none. A
   * record that was imported from a document has no evidence.
   */
  listEvidence({ id, source }: Decision): Evidence[] {
    if (source) return [];
    return this.getEvents(id).flatMap(({ event }) => ('evidence' in event && event.evidence) || []);
  }

  /** Returns the ids of our own decisions that hold any of these events. This reads them all. */
  findHolders(events: string[]): string[] {
    const wanted = new Set(events);
    const isWanted = ({ id, canonicalIds = [] }: Logged): boolean =>
      [id, ...canonicalIds].some((eventId) => wanted.has(eventId));
    return this.ids().filter((id) => this.getEvents(id).some(isWanted));
  }

  /** One search index over all sources. Pass a slot of the index to `at` to get its decision. */
  get index(): TermIndex {
    if (this.#index) return this.#index;
    const snapshots = this.#sources.map(({ snapshot }) => snapshot);
    const firstSlots = snapshots.map((_, index) => countSlots(snapshots.slice(0, index)));
    const only = snapshots.length === 1 ? snapshots[0] : undefined;
    this.#index = {
      size: this.count('decisions', { followed: true }),
      rows: concatUint32(snapshots.map((snapshot) => snapshot.rows())),
      postings: (term) =>
        only?.postings(term) ??
        concatUint32(
          snapshots.map((snapshot, index) => snapshot.postings(term, firstSlots[index])),
        ),
      expand: (prefix, limit) =>
        only?.completions(prefix, limit) ??
        [...new Set(snapshots.flatMap((snapshot) => snapshot.completions(prefix, limit)))].slice(
          0,
          limit,
        ),
    };
    return this.#index;
  }

  at(slot: number): Decision | null {
    let rest = slot;
    for (const source of this.#sources) {
      if (rest < source.snapshot.slots) return this.#readWithBody(source, rest);
      rest -= source.snapshot.slots;
    }
    return null;
  }

  /** Returns the decision that was last added to our own log. */
  last(): Decision | null {
    return this.at(this.#own.slots - 1);
  }

  #locate(id: string): [CatalogSource, number] | null {
    const name = followedName(id);
    const source = this.#sources.find((candidate) => candidate.name === name);
    const slot = source?.snapshot.findSlot(name === null ? id : id.slice(name.length + 1));
    return source && slot !== undefined ? [source, slot] : null;
  }

  #selectSources(followed: boolean): CatalogSource[] {
    return this.#sources.filter(({ name }) => followed || name === null);
  }

  #readRecords(source: CatalogSource, slots: number[]): Decision[] {
    return slots.flatMap((slot) => {
      const record = source.snapshot.field('record', slot);
      return record ? [this.#labelWithSource(source, record)] : [];
    });
  }

  #readWithBody(source: CatalogSource, slot: number): Decision | null {
    const [record] = this.#readRecords(source, [slot]);
    return record ? withBody(record, source.snapshot.field('state', slot).events) : null;
  }

  #labelWithSource({ name, binding }: CatalogSource, record: Decision): Decision {
    if (name === null) return record;
    const qualify = (id: string): string => (followedName(id) === null ? `${name}:${id}` : id);
    return {
      ...record,
      id: qualify(record.id),
      edges: record.edges.map(({ type, to }) => ({ type, to: qualify(to) })),
      // The followed repository's waivers name paths in that repository, so ours replace them.
      waivers: this.#own.readState(qualify(record.id))?.waivers ?? [],
      ...(binding ? {} : { advisory: true }),
    };
  }
}

function countSlots(snapshots: Snapshot[]): number {
  return snapshots.reduce((sum, { slots }) => sum + slots, 0);
}
