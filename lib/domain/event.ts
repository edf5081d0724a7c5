import type { Author, Content, Edge, Evidence, Status, WaivedPart } from './decision.js';
import { ruleFormat } from './rule.js';

/**
 * The highest format that this release reads. An event is written in the lowest format that can
 * hold it.
 */
export const FORMAT_VERSION = 3;

interface RevisionBody {
  content: Content;
  evidence?: Evidence[];
  origin?: Record<string, string>;
}

/** What an event says. `docs/internals/format.md` describes each type. */
export type EventBody =
  | ({ type: 'proposed' | 'amended' } & RevisionBody)
  | {
      type: 'imported';
      content: Content;
      path: string;
      hash: string;
      number: number | null;
      prefix?: string;
      status: Status;
      /** The edition of the reader. Absent for the first edition. */
      reader?: number;
    }
  | { type: 'renamed'; path: string }
  | { type: 'accepted'; revision: string; number?: number; reason?: string }
  | { type: 'rejected'; revision: string; reason: string }
  | { type: 'deprecated'; revision: string; reason?: string }
  | { type: 'superseded'; revision: string; successor: string; reason?: string }
  | { type: 'connected'; edge: Edge; partly?: boolean }
  | { type: 'renumbered'; number: number }
  | {
      type: 'waived';
      paths: string[];
      reason: string;
      until?: string;
      change?: WaivedPart[];
      base?: string;
      before_format?: number;
    }
  | { type: 'revoked'; waiver: string; reason?: string }
  | { type: 'linked'; commit: string; patches?: string[] }
  | { type: 'endorsed'; events: string[] }
  | { type: 'purged'; events: string[]; reason: string; number?: number };

export type EventType = EventBody['type'];

export type DecisionEvent = EventBody & {
  v: number;
  decision: string;
  /** The newest events of this decision that the writer had seen. */
  after: string[];
  /** Absent where a document is the author, so that every clone makes the same event from it. */
  by?: Author;
  at?: string;
  /** The tip of the default branch as its writer had it, which dates a ruling without a clock. */
  trunk?: string;
  /** Set on each event that `undo` writes: the id of the ruling that is taken back. */
  undoes?: string;
  sig?: string;
};

/**
 * A placeholder for an event that this release cannot read, which keeps the events around it in
 * order.
 */
export interface UnreadableEvent {
  type: 'unreadable';
  decision: string;
  after: string[];
  by?: undefined;
  at?: undefined;
  undoes?: undefined;
}

/** An event as read from the log. */
export interface Logged {
  /** SHA-256 of the stored bytes. */
  id: string;
  event: DecisionEvent | UnreadableEvent;
  /** False for a ruling that needs a reviewer's signature and has none. */
  counts: boolean;
  signer: string | null;
  /** True if the event is only on the ref that is never pushed. */
  local: boolean;
  /** Set where reviewers are listed. */
  hasReviewers?: boolean;
  /**
   * The ids of a signed event's canonical encodings, which all its copies share. Absent where the
   * only such id is `id`.
   */
  canonicalIds?: string[];
  /** Set only under `rulings: merge`. */
  backing?: Backing;
  /** Set where no ref holds the event, and it is known from a tracked file alone. */
  onlyInFile?: true;
}

/**
 * What makes an event count under `rulings: merge`: a merged ruling file, a ruling file on this
 * branch, or a merged ADR. `none` marks a ruling that has none of these, and so does not count.
 */
export type Backing = 'merged' | 'branch' | 'document' | 'none';

export function isBacked({ backing }: Logged): boolean {
  return backing !== undefined && backing !== 'none';
}

const RULING_TYPES: readonly string[] = [
  'accepted',
  'rejected',
  'deprecated',
  'superseded',
  'waived',
  'revoked',
  'endorsed',
  'purged',
];

/**
 * True for an event that only a person may write, and only a reviewer where reviewers are listed.
 */
export function isRuling(event: EventBody | UnreadableEvent): boolean {
  if (event.type === 'imported') return event.status !== 'proposed';
  return RULING_TYPES.includes(event.type);
}

type Typed<T extends EventType> = DecisionEvent & { type: T };
export type RevisionEvent = Typed<'proposed' | 'amended' | 'imported'>;
type RulingOnRevision = Typed<'accepted' | 'rejected' | 'deprecated' | 'superseded'>;

export function isRevision(event: Logged['event']): event is RevisionEvent {
  return ['proposed', 'amended', 'imported'].includes(event.type);
}

export function isRulingOnRevision(event: Logged['event']): event is RulingOnRevision {
  return ['accepted', 'rejected', 'deprecated', 'superseded'].includes(event.type);
}

/**
 * True for the events that a reviewer's key signs: rulings, and the edges and renames that later
 * rulings depend on.
 */
export function isSignable(event: EventBody): boolean {
  return isRuling(event) || event.type === 'connected' || event.type === 'renamed';
}

/** True for a revision that `undo` wrote to restore a proposal or an amendment. It says nothing new. */
export function isRestatedByUndo({ event }: Logged): boolean {
  return event.type === 'amended' && Boolean(event.undoes);
}

export function waiverId(eventId: string): string {
  return `w-${eventId.slice(0, 12)}`;
}

/** The fields that a waiver could have in formats 1 and 2. Never add to these. */
const FORMAT_1_WAIVER_FIELD = /^(?:type|paths|reason|until|before_format)$/;

/**
 * Returns the format in which to write `body`. An acceptance or endorsement takes the format of the
 * events that it puts in force. The reason is that, where reviewers are listed, an earlier release
 * ignores the events that it cannot read unless they are signed.
 */
export function chooseEventFormat(body: EventBody, earlier: readonly Logged[] = []): number {
  if ('content' in body) return Math.max(1, ...new Set(body.content.rules?.map(ruleFormat)));
  if (body.type === 'waived') {
    const fields = Object.entries(body).filter(([, value]) => value !== undefined);
    return fields.every(([name]) => FORMAT_1_WAIVER_FIELD.test(name)) ? 1 : 3;
  }
  let named: string[] = [];
  if (body.type === 'accepted') named = [body.revision];
  else if (body.type === 'endorsed') named = body.events;
  const formats = earlier.flatMap(({ id, event }) =>
    named.includes(id) && 'v' in event ? event.v : [],
  );
  return Math.max(1, ...new Set(formats));
}

/**
 * A release that cannot read an amendment or a waiver of this format would keep blocking by the
 * rules that the event lifted. This waiver turns those rules off in such a release, which then only
 * tells the user to upgrade. A release that reads the format ignores the waiver.
 */
export function buildFormatWaiver(format: number): EventBody {
  return {
    type: 'waived',
    paths: ['**'],
    reason: `Only for a release that cannot read format ${format}, and so has the old rules. Upgrade git-decide.`,
    before_format: format,
  };
}

/** True for a waiver that is meant for earlier releases than this one. No person granted it. */
export function isFormatWaiver({ event }: Pick<Logged, 'event'>): boolean {
  const format = event.type === 'waived' ? event.before_format : undefined;
  return typeof format === 'number' && format > 1 && format <= FORMAT_VERSION;
}

export function isFormat3({ event }: Pick<Logged, 'event'>): boolean {
  return 'v' in event && event.v === 3;
}

/**
 * True for a format 3 event that stops the earlier releases once it is shared. Where reviewers are
 * listed, only a signed event does.
 */
export function stopsEarlierReleases(logged: Logged): boolean {
  return isFormat3(logged) && (!logged.hasReviewers || logged.signer !== null);
}
