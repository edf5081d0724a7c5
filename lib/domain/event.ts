import type { Author, Content, Edge, Evidence, Status } from './decision.js';
import { ruleFormat } from './rule.js';

/** The highest that this release reads. An event is written in the lowest that can hold it. */
export const FORMAT_VERSION = 2;

interface Revising {
  content: Content;
  evidence?: Evidence[];
  origin?: Record<string, string>;
}

/** What an event says. `docs/format.md` describes each type. */
export type EventBody =
  | ({ type: 'proposed' | 'amended' } & Revising)
  | {
      type: 'imported';
      content: Content;
      path: string;
      hash: string;
      number: number | null;
      prefix?: string;
      status: Status;
      /** The edition of the reader. Absent for the first. */
      reader?: number;
    }
  | { type: 'renamed'; path: string }
  | { type: 'accepted'; revision: string; number?: number; reason?: string }
  | { type: 'rejected'; revision: string; reason: string }
  | { type: 'deprecated'; revision: string; reason?: string }
  | { type: 'superseded'; revision: string; successor: string; reason?: string }
  | { type: 'connected'; edge: Edge; partly?: boolean }
  | { type: 'renumbered'; number: number }
  | { type: 'waived'; paths: string[]; reason: string; until?: string; before_format?: number }
  | { type: 'revoked'; waiver: string; reason?: string }
  | { type: 'linked'; commit: string; patches?: string[] }
  | { type: 'endorsed'; events: string[] }
  | { type: 'purged'; events: string[]; reason: string };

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
  sig?: string;
};

/** Stands in for an event that this release cannot read, so that order still runs through it. */
export interface UnreadableEvent {
  type: 'unreadable';
  decision: string;
  after: string[];
  by?: undefined;
  at?: undefined;
}

/** An event as read from the log. */
export interface Logged {
  /** SHA-256 of the stored bytes. */
  id: string;
  event: DecisionEvent | UnreadableEvent;
  /** False for a ruling that needs a reviewer's signature and has none. */
  counts: boolean;
  signer: string | null;
  /** True if only the never-pushed ref holds it. */
  local: boolean;
  /** Set where reviewers are listed. */
  reviewed?: boolean;
  /** The ids that a signed event has in canonical bytes, unless that is `id` alone. Copies share them. */
  forms?: string[];
  /** Set only under `rulings: merge`. */
  backing?: Backing;
  /** Set where no ref holds the event, and it is known from a tracked file alone. */
  onlyInFile?: true;
}

/**
 * What makes an event count under `rulings: merge`: a merged ruling file, a ruling file on this
 * branch, or a merged ADR. `none` marks a ruling that does not count for want of any of them.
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

/** True for what only a person may do, and only a reviewer where reviewers are listed. */
export function isRuling(event: EventBody | UnreadableEvent): boolean {
  if (event.type === 'imported') return event.status !== 'proposed';
  return RULING_TYPES.includes(event.type);
}

type Typed<T extends EventType> = DecisionEvent & { type: T };
export type RevisionEvent = Typed<'proposed' | 'amended' | 'imported'>;
type VerdictEvent = Typed<'accepted' | 'rejected' | 'deprecated' | 'superseded'>;

export function isRevision(event: Logged['event']): event is RevisionEvent {
  return ['proposed', 'amended', 'imported'].includes(event.type);
}

export function rulesOnRevision(event: Logged['event']): event is VerdictEvent {
  return ['accepted', 'rejected', 'deprecated', 'superseded'].includes(event.type);
}

/** True for what a reviewer's key signs: rulings, and the edges and moves that later rulings go by. */
export function isSignable(event: EventBody): boolean {
  return isRuling(event) || event.type === 'connected' || event.type === 'renamed';
}

export function waiverId(eventId: string): string {
  return `w-${eventId.slice(0, 12)}`;
}

/**
 * The format that `body` is written in. What puts an event in force has that event's format: where
 * reviewers are listed, an earlier release heeds only the signed ones among those that it cannot read.
 */
export function formatOf(body: EventBody, earlier: readonly Logged[] = []): number {
  if ('content' in body) return body.content.rules?.some((rule) => ruleFormat(rule) > 1) ? 2 : 1;
  const named =
    body.type === 'accepted' ? [body.revision] : body.type === 'endorsed' ? body.events : [];
  const formats = earlier.flatMap(({ id, event }) =>
    named.includes(id) && 'v' in event ? event.v : [],
  );
  return Math.max(1, ...new Set(formats));
}

/**
 * A release that cannot read an amendment would go on blocking by the rules that it replaced. This
 * waiver, which later releases ignore, leaves it nothing to say but "upgrade".
 */
export const OUTGROWN = {
  type: 'waived',
  paths: ['**'],
  reason:
    'Only for a release that cannot read format 2, and so has the old rules. Upgrade git-decide.',
  before_format: 2,
} satisfies EventBody;

export function isOutgrown({ event }: Logged): boolean {
  return event.type === 'waived' && event.before_format === OUTGROWN.before_format;
}
