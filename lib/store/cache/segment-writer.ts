import type { Logged } from '../../domain/event.js';
import { Pages } from '../../system/paged-file/pages.js';
import type { SegmentLayout, SlotEntry, SlotFields, UnsavedFile } from './format.js';

/** The guard looks up each word of an edit, and a small edit has about this many. */
const GUARD_LOOK_UPS = 10;

type Postings = Map<string, number | number[]>;

/**
 * The JSON that each event was parsed from. Copying it is many times quicker than serialising the
 * event again.
 */
export type EventTexts = Map<Logged['event'], Buffer>;

/** Builds one segment. Entries are added one at a time, so that they need not all be in memory. */
export class SegmentWriter {
  readonly #pages = new Pages();
  readonly #extents: Record<keyof SlotFields, number[]> = { record: [], state: [] };
  readonly #lookup: Postings = new Map();
  readonly #guard: Postings = new Map();
  // Records are stored apart from the states, so that listing every record reads one stretch of the
  // file.
  readonly #records: string[] = [];
  #recordBytes = 0;

  constructor(readonly texts?: EventTexts) {}

  /** The approximate size so far, without the tables. */
  get bytes(): number {
    return this.#pages.bytes + this.#recordBytes;
  }

  add({ fields, cacheKeys }: SlotEntry): void {
    const record = JSON.stringify(fields.record);
    const slot = this.#records.push(record) - 1;
    this.#recordBytes += record.length;
    this.#extents.state.push(...this.#pages.joinedText(serializeState(fields.state, this.texts)));
    for (const key of cacheKeys.lookup) addPosting(this.#lookup, key, slot);
    for (const key of cacheKeys.guard) addPosting(this.#guard, key, slot);
  }

  finish(): UnsavedFile<SegmentLayout> {
    const pages = this.#pages;
    const { record, state } = this.#extents;
    for (const text of this.#records) record.push(...pages.text(text));
    const parts = {
      directories: { record: pages.words(record)[0], state: pages.words(state)[0] },
      tables: {
        lookup: pages.table(this.#lookup),
        guard: pages.table(this.#guard, GUARD_LOOK_UPS),
      },
    };
    return {
      layout: { slots: this.#records.length, bytes: pages.bytes, ...parts },
      pages: pages.all(),
    };
  }
}

function serializeState(state: SlotFields['state'], texts?: EventTexts): (string | Buffer)[] {
  const parts: (string | Buffer)[] = [];
  let text = `${stringifyUnclosed({ ...state, events: undefined })},"events":[`;
  state.events.forEach((logged, index) => {
    const head = `${text}${index > 0 ? ',' : ''}${stringifyUnclosed({ ...logged, event: undefined })},"event":`;
    parts.push(head, texts?.get(logged.event) ?? JSON.stringify(logged.event));
    text = '}';
  });
  parts.push(`${text}]}`);
  return parts;
}

function stringifyUnclosed(value: object): string {
  return JSON.stringify(value).slice(0, -1);
}

function addPosting(postings: Postings, key: string, slot: number): void {
  const list = postings.get(key);
  if (list === undefined || list === slot) postings.set(key, slot);
  else if (typeof list === 'number') postings.set(key, [list, 0, slot, 0]);
  else if (list[list.length - 2] !== slot) list.push(slot, 0);
}
