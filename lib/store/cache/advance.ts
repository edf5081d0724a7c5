import { type Admitted, admitEvents } from '../../domain/admission.js';
import {
  foldCards,
  listUnlinkedCommits,
  NO_TERMS,
  type TermsCard,
  type UnlinkedCard,
  type WithId,
} from '../../domain/cards.js';
import { type Logged, stopsEarlierReleases } from '../../domain/event.js';
import { applyFileLayer, listEventsDueToLog } from '../../domain/file-layer.js';
import { foldAdmitted, foldWaivers } from '../../domain/fold.js';
import type { Gap } from '../../domain/gap.js';
import { LIMITS } from '../../domain/limits.js';
import { compareText } from '../../domain/order.js';
import { groupBy } from '../../system/lists.js';
import { type CardTips, NO_CARDS } from '../cards/refs.js';
import { lostEventGap } from '../codec.js';
import type { Log, Tips } from '../log.js';
import {
  type CacheManifest,
  type Counts,
  type FilesHead,
  type KeyChooser,
  type Layer,
  type Progress,
  SEGMENT_BYTES,
  type SegmentLayout,
  type SlotEntry,
  type SlotFields,
  type UnsavedFile,
} from './format.js';
import { saveFile, saveSnapshot } from './save.js';
import { Segment } from './segment.js';
import { type EventTexts, SegmentWriter } from './segment-writer.js';
import {
  closeSegments,
  DUE_KEY,
  idKey,
  layerKey,
  PURGED_NUMBER_KEY,
  type Snapshot,
} from './snapshot.js';

type CachedCard = WithId<TermsCard> | WithId<UnlinkedCard>;

/** What came into the log since a snapshot. */
export interface Arrivals {
  events: Logged[];
  gaps: Record<string, Gap>;
  texts?: EventTexts;
  cards?: { gained: CachedCard[]; tips: CardTips };
  /** The layers that have changed, by decision id, with null for a layer that is gone. */
  files?: { changed: Map<string, Layer | null>; head: FilesHead };
  /** Set where these arrivals are one part of a long log, and more parts follow. */
  progress?: Progress | undefined;
}

// A segment is merged into the new one unless it is this many times larger. That keeps the
// number of segments logarithmic, and the merging cost of a write small on average.
const GROWTH_FACTOR = 4;
// A segment that holds more live data than this is not merged either, since merging loads it into
// memory.
const FULL_BYTES = SEGMENT_BYTES / 4;

/**
 * Folds `arrivals` into `old`, refolding only the decisions that they touch. Returns a function
 * that saves the result as the snapshot of the given tips. That function consumes `old`: do not use
 * it afterwards.
 */
export function advanceSnapshot(
  chooseKeys: KeyChooser,
  old: Snapshot | null,
  arrivals: Arrivals,
): (log: Log, tips: Tips) => Snapshot {
  const purges = arrivals.events.filter(({ event, counts }) => counts && event.type === 'purged');
  const purged = new Set([
    ...(old?.manifest.purged ?? []),
    ...purges.flatMap(({ event }) => ('events' in event ? event.events : [])),
  ]);
  for (const { id } of purges) purged.delete(id);
  // A purged signed event stays purged, even if it comes back in a different encoding.
  const copies = arrivals.events.filter(({ canonicalIds }) =>
    canonicalIds?.some((form) => purged.has(form)),
  );
  const gone = new Set([...purged, ...copies.map(({ id }) => id)]);
  const arrived = arrivals.events.filter(({ id }) => !gone.has(id));
  const groups: Map<string, Logged[]> = groupBy(arrived, ({ event }) => event.decision);
  const cards = groupBy(arrivals.cards?.gained ?? [], ({ decision }) => decision);
  const changed = arrivals.files?.changed ?? new Map<string, Layer | null>();
  for (const id of [...cards.keys(), ...changed.keys()]) groups.set(id, groups.get(id) ?? []);
  const counts = { ...old?.manifest.counts };
  const { kept, merged, dead } = planSegmentMerge(old, groups);
  for (const slot of dead) addCounts(counts, old?.field('state', slot).counts ?? {}, -1);
  const written: UnsavedFile<SegmentLayout>[] = [];
  let writer = new SegmentWriter(arrivals.texts);
  const keptGaps = Object.entries(old?.manifest.gaps ?? {}).filter(
    ([, { kind, decision }]) => kind !== 'lost-event' || !groups.has(decision ?? ''),
  );
  const gaps = new Map([...Object.entries(arrivals.gaps), ...keptGaps]);
  for (const [id, added] of groups) {
    const state = old?.readState(id);
    const logged = dedupeEvents([...(state?.layers?.logged ?? state?.events ?? []), ...added]);
    const files = changed.has(id) ? changed.get(id) : state?.layers?.files;
    const events = files ? applyFileLayer(logged, files.events) : logged;
    const admitted = admitEvents(events);
    for (const lost of admitted.lost) {
      const gap = gaps.get(lost);
      gaps.set(
        lost,
        gap?.kind === 'unknown-event' ? { ...gap, matters: true } : lostEventGap(lost, id),
      );
    }
    const allCards = [...(state?.cards ?? []), ...(state?.unlinks ?? []), ...(cards.get(id) ?? [])];
    const entry = buildSlotEntry(
      chooseKeys,
      id,
      events,
      admitted,
      allCards.length > 0 ? selectCardsToKeep(allCards, gone) : allCards,
    );
    addCounts(counts, entry.cacheKeys.counts, 1);
    if (writer.bytes > SEGMENT_BYTES) {
      written.push(writer.finish());
      writer = new SegmentWriter(arrivals.texts);
    }
    writer.add(files ? withLayers(entry, { logged, files }) : entry);
  }
  const head: Omit<CacheManifest, 'segments' | 'tips'> = {
    cardTips: arrivals.cards?.tips ?? old?.manifest.cardTips ?? NO_CARDS,
    files: arrivals.files?.head ?? old?.manifest.files,
    progress: arrivals.progress,
    counts,
    gaps: Object.fromEntries([...gaps].filter(([id]) => !gone.has(id))),
    purged: [...purged],
    purges: [...new Set([...(old?.manifest.purges ?? []), ...purges.map(({ id }) => id)])].sort(),
  };
  if (groups.size > 0) written.push(writer.finish());
  return (log, tips) => {
    const added = written.map((segment) => {
      const [info, file] = saveFile(log, segment);
      return new Segment({ ...info, dead: [] }, file);
    });
    const snapshot = saveSnapshot(log, { ...head, tips }, [...kept, ...added]);
    closeSegments(merged);
    return snapshot;
  };
}

/**
 * Marks the slots that `groups` replaces as dead. Also chooses the small segments to merge, and
 * adds their decisions to `groups`.
 */
function planSegmentMerge(
  old: Snapshot | null,
  groups: Map<string, Logged[]>,
): { kept: Segment[]; merged: Segment[]; dead: number[] } {
  if (old === null) return { kept: [], merged: [], dead: [] };
  const dead = [...groups.keys()].flatMap((id) => old.findSlot(id) ?? []);
  const kept: Segment[] = [];
  const merged: Segment[] = [];
  let end = old.slots;
  for (const { info, file, index } of old.segments.toReversed()) {
    const first = end - info.slots;
    const dying = dead.filter((slot) => slot >= first && slot < end).map((slot) => slot - first);
    const segment = new Segment({ ...info, dead: [...info.dead, ...dying] }, file, index);
    const live = info.slots - segment.info.dead.length;
    end = first;
    const isLarge =
      live >= GROWTH_FACTOR * groups.size || (info.bytes * live) / info.slots > FULL_BYTES;
    if (kept.length > 0 || isLarge) {
      kept.unshift(segment);
      continue;
    }
    merged.push(segment);
    const gone = new Set(segment.info.dead);
    for (let slot = 0; slot < info.slots; slot++) {
      if (gone.has(slot)) continue;
      groups.set(segment.field('state', slot).id, []);
      dead.push(first + slot);
    }
  }
  return { kept, merged, dead };
}

/**
 * Keeps each event once. An event that is on both refs has been shared, so it is not marked as
 * local.
 */
function dedupeEvents(events: Logged[]): Logged[] {
  if (events.length < 2) return events;
  const byId = new Map<string, Logged>();
  for (const logged of events)
    if (byId.get(logged.id)?.local !== false) byId.set(logged.id, logged);
  return [...byId.values()];
}

/** Selects the same cards whatever order they arrived in. */
function selectCardsToKeep(cards: CachedCard[], purged: Set<string>): CachedCard[] {
  return [...new Map(cards.map((card) => [card.id, card])).values()]
    .filter(({ event }) => !purged.has(event))
    .sort((a, b) => compareText(a.id, b.id));
}

function buildSlotEntry(
  chooseKeys: KeyChooser,
  id: string,
  events: Logged[],
  admitted: Admitted,
  allCards: CachedCard[],
): SlotEntry {
  const cards = allCards.filter((card) => card.type === 'terms').slice(0, LIMITS.cardsOfDecision);
  const unlinks = allCards.filter((card) => card.type === 'unlinked');
  const unlinked = listUnlinkedCommits(unlinks, events);
  const decision = foldAdmitted(admitted);
  if (decision) decision.links = decision.links.filter(({ commit }) => !unlinked.includes(commit));
  const terms = cards.length > 0 ? foldCards(cards) : NO_TERMS;
  const cacheKeys = decision ? chooseKeys(decision, terms) : { lookup: [], guard: [], counts: {} };
  if (events.some((logged) => !logged.local && stopsEarlierReleases(logged)))
    cacheKeys.counts = { ...cacheKeys.counts, format3: 1 };
  const waivers = decision ? [] : foldWaivers(admitted);
  const purgedNumbers = events.flatMap(({ event, counts }) =>
    counts && event.type === 'purged' && Number.isSafeInteger(event.number)
      ? PURGED_NUMBER_KEY + event.number
      : [],
  );
  return {
    fields: {
      record: decision && { ...decision, body: '' },
      state: {
        id,
        events,
        waivers,
        counts: cacheKeys.counts,
        ...(cards.length > 0 && { cards, terms }),
        ...(unlinks.length > 0 && { unlinks }),
      },
    },
    cacheKeys: {
      ...cacheKeys,
      lookup: [idKey(id), ...new Set(purgedNumbers), ...cacheKeys.lookup],
    },
  };
}

function withLayers(
  { fields, cacheKeys }: SlotEntry,
  layers: NonNullable<SlotFields['state']['layers']>,
): SlotEntry {
  const { id, events } = fields.state;
  const keys = [
    layerKey(id, layers.files.digest),
    ...(listEventsDueToLog(events).length > 0 ? [DUE_KEY] : []),
  ];
  return {
    fields: { ...fields, state: { ...fields.state, layers } },
    cacheKeys: { ...cacheKeys, lookup: [...cacheKeys.lookup, ...keys] },
  };
}

function addCounts(totals: Counts, counts: Counts, sign: 1 | -1): void {
  for (const name in counts) totals[name] = (totals[name] ?? 0) + sign * (counts[name] ?? 0);
}
