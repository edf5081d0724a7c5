// The cache is a few immutable segment files and one manifest that names them. A segment holds some
// decisions, each in a slot, and sorted tables from keys to slots. A change adds a small segment
// and marks the slots that it replaces as dead, so its cost depends only on the size of the change.
// A segment's search index is a second file, which is built by the first reader that needs it.
import type { SearchTerms, TermsCard, UnlinkedCard, WithId } from '../../domain/cards.js';
import type { Decision, Waiver } from '../../domain/decision.js';
import type { Logged } from '../../domain/event.js';
import type { Gap } from '../../domain/gap.js';
import type { FileExtent } from '../../system/paged-file/layout.js';
import type { CardTips } from '../cards/refs.js';
import type { Tips } from '../log.js';

export type Table = 'lookup' | 'guard' | 'terms';

/**
 * The size limit of a segment. It bounds how much is in memory at once, however long the log is.
 */
export const SEGMENT_BYTES = 48 * 1024 * 1024;

export type Counts = Record<string, number>;

/** The events of one decision that are held in ruling files. */
export interface Layer {
  digest: string;
  events: Logged[];
}

/** Tells whether the ruling files have changed, without reading them. */
export interface FilesStamp {
  /**
   * Covers the commits, and the names in the folder on disk. Git changes a file by replacing it,
   * which this stamp detects.
   */
  place: string;
  /**
   * Covers each file's size and times, which also detects an edit in place. Null where the files
   * were not checked.
   */
  disk: string | null;
}

/** The ruling files that a snapshot reflects. */
export interface FilesHead extends FilesStamp {
  /** Identifies the files' content. It is the same for other commits that have the same files. */
  content: string;
  count: number;
  /** The gaps for the files that do not count. */
  gaps: Gap[];
  /** The merged ADRs that have a rule which cannot be read. */
  broken?: { path: string; message: string }[];
  /** The ids of the merged purges. */
  purges: string;
}

/** What a slot stores. Each field is read separately. */
export interface SlotFields {
  /** The decision without its body. Null where the events make no decision. */
  record: Decision | null;
  state: {
    id: string;
    events: Logged[];
    waivers: Waiver[];
    counts: Counts;
    cards?: WithId<TermsCard>[];
    terms?: SearchTerms;
    unlinks?: WithId<UnlinkedCard>[];
    /**
     * Set where ruling files hold events of this decision: the two sources that `events` combines.
     */
    layers?: { logged: Logged[]; files: Layer };
  };
}

/** The keys under which a decision is indexed. The store does not know what the keys mean. */
export interface CacheKeys {
  lookup: string[];
  guard: string[];
  /** The cache sums these counts over all decisions. */
  counts: Counts;
}

export type KeyChooser = (decision: Decision, terms: SearchTerms) => CacheKeys;

/** Produces the data by which search ranks a decision. */
export interface Indexer {
  rowWidth: number;
  /** `terms` has pairs of a search term's number and a payload. */
  index(decision: Decision, terms: SearchTerms): { terms: Uint32Array; row: number[] };
  termName(number: number): string;
}

export interface SlotEntry {
  fields: SlotFields;
  cacheKeys: CacheKeys;
}

export interface SegmentLayout {
  slots: number;
  bytes: number;
  /** For each field, where its extents start: three 32-bit numbers a slot. */
  directories: Record<keyof SlotFields, number>;
  tables: Record<'lookup' | 'guard', FileExtent>;
}

export interface IndexLayout {
  bytes: number;
  rows: FileExtent;
  terms: FileExtent;
}

/** A file that has been built in memory and is not yet saved. */
export interface UnsavedFile<Layout> {
  layout: Layout;
  pages: Buffer[];
}

export interface SegmentInfo extends SegmentLayout {
  file: string;
  dead: number[];
  index?: IndexLayout & { file: string };
}

export interface CacheManifest {
  /** The tips of the refs that the cache reflects. */
  tips: Tips;
  /** Only a reader that wants search terms brings these up to date. */
  cardTips: CardTips;
  files?: FilesHead | undefined;
  segments: SegmentInfo[];
  counts: Counts;
  /** The gaps, by event id. */
  gaps: Record<string, Gap>;
  /** The ids of purged events, and of the events that purged them. */
  purged: string[];
  purges: string[];
  /** Set while a long log is only partly folded. No reader is given such a snapshot. */
  progress?: Progress | undefined;
}

export interface Progress {
  /** Identifies the fold that is in progress. */
  job: string;
  parts: number;
}

/** A reader asked for the search index of a snapshot that was opened without one. */
export class NotIndexed extends Error {
  override readonly name = 'NotIndexed';
}
