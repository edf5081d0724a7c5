import type { Rule } from './rule.js';

export const KINDS = ['decision', 'constraint', 'preference', 'fact'] as const;
export const STATUSES = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'] as const;
export const EDGE_TYPES = ['supersedes', 'superseded_by', 'depends_on', 'related_to'] as const;

export type Kind = (typeof KINDS)[number];
export type Status = (typeof STATUSES)[number];
export type EdgeType = (typeof EDGE_TYPES)[number];
export type Force = 'binding' | 'advisory' | 'historical';

export interface RejectedOption {
  option: string;
  /** Empty where no reason was given. */
  why: string;
  /** Set where the option was only put off, which makes it advisory. */
  deferred?: boolean;
  /**
   * Set where a document lists the option without plainly rejecting it. `deferred` is stored too,
   * so that a release that lacks this field also treats the option as advisory.
   */
  unsure?: boolean;
}

export const FATES = ['rejected', 'deferred', 'considered'] as const;
export type Fate = (typeof FATES)[number];

export interface Edge {
  type: EdgeType;
  to: string;
}

/** What one revision of a decision says. */
export interface Content {
  kind: Kind;
  title: string;
  /** YYYY-MM-DD. */
  date: string | null;
  chosen: string;
  rationale: string;
  body: string;
  rejected: RejectedOption[];
  constraints: string[];
  consequences: string[];
  refs: string[];
  scope: string[];
  paths: string[];
  rules: Rule[];
  edges: Edge[];
}

/** The author that an event claims. Only a signature proves who wrote it. */
export interface Author {
  name: string;
  email: string;
  /** The front end: `cli`, `review`, `mcp`, `hook` or `trace`. */
  via: string;
  /** The agent that acted for this person. */
  agent?: string;
}

export interface Evidence {
  quote: string;
  /** Where the quote comes from, such as a transcript's id. */
  source: string;
  line?: number;
  /** The full id of the commit whose message holds the quote. */
  commit?: string;
  /** The web page of the tracker's thread that holds the quote. Anyone may have written it. */
  url?: string;
  /** The login of whoever wrote the words in that thread. */
  author?: string;
}

export interface Proposal {
  /** The id of the event that holds this revision. */
  revision: string;
  /** Null for an import. */
  by: Author | null;
  at: string | null;
  evidence: Evidence[];
  /** Labels that the proposing tool attached, such as Mneme's provenance. */
  origin: Record<string, string>;
}

export interface Amendment extends Proposal {
  content: Content;
}

export interface Ruling {
  event: string;
  /** The type of the event: `imported` where the status is a document's own. */
  type: string;
  by: Author | null;
  at: string | null;
  reason: string;
  /** The reviewer whose key signed the ruling. */
  signer: string | null;
  /**
   * Under `rulings: merge`, set where the ruling file is only on this branch, or does not exist.
   */
  file?: 'unmerged' | 'missing';
}

/** One rule, and the change to one file or the one commit message that may break it. */
export interface WaivedPart {
  /** The rule, in its short form. */
  rule: string;
  /** Absent for a commit message. */
  path?: string;
  /** The fingerprints of the change, one for each version that the guard may compare it with. */
  patches: string[];
}

export interface Waiver {
  /** `w-` and the first 12 digits of its event's id. */
  id: string;
  /** Empty in a waiver for one change. */
  paths: string[];
  /** Set in a waiver for one change. */
  change?: WaivedPart[];
  /** The commit of the default branch from which that change started. */
  base?: string;
  reason: string;
  by: Author | null;
  at: string | null;
  /** The last day on which the waiver applies, as YYYY-MM-DD. */
  until: string | null;
  revoked: boolean;
}

/** A waiver is `spent` once its one change is merged, and `retired` once its decision is. */
export type WaiverState = 'active' | 'expired' | 'revoked' | 'spent' | 'retired';

export interface Link {
  commit: string;
  /**
   * A fingerprint of the commit's change to each file, which finds the same change in another
   * commit.
   */
  patches: string[];
}

export interface Source {
  /** Relative to the repository root. */
  path: string;
}

export interface ImportedVersion {
  /** SHA-256 of the document's text. */
  hash: string;
  status: Status;
  /** The id of the event that holds this version. */
  revision: string;
  /** The edition of the reader that made the record from that text. */
  reader: number;
  /** Set where reviewers are listed, and no reviewer has signed this version or ruled on it. */
  unsigned?: boolean;
  /**
   * Set where this version was imported as a proposal, and a person has since ruled on it or on a
   * later revision.
   */
  settled?: boolean;
}

/** The record: the revision that was ruled on, or the newest one while there is no ruling. */
export interface Decision extends Content {
  /** `d-` and 12 hex digits, after `NAME:` if it comes from a followed repository. */
  id: string;
  number: number | null;
  /**
   * The text before the number in the decision's document, such as `ARCH`. Null for `ADR`, or for
   * no prefix.
   */
  prefix: string | null;
  status: Status;
  waivers: Waiver[];
  source: Source | null;
  /** Where reviewers are listed, the number and the document that their rulings gave it. */
  signed?: { number: number | null; source: Source | null };
  proposal: Proposal;
  ruling: Ruling | null;
  /** A later revision that waits for a ruling. */
  amendment: Amendment | null;
  /**
   * Conflicting rulings whose authors had not seen each other's ruling. The next ruling settles
   * them.
   */
  raced: Ruling[];
  /**
   * Rulings that had no effect, because they lack a listed reviewer's signature or a ruling file.
   */
  uncounted: Ruling[];
  links: Link[];
  /** Every version of its document that was imported, oldest first. */
  imports: ImportedVersion[];
  /** True while the decision exists only in this clone, as a proposal from a transcript does. */
  local: boolean;
  /** Set where the decision comes from a followed repository that is not binding here. */
  advisory?: boolean;
}

/** The fields that are needed to name a decision. */
export type Named = Pick<Decision, 'id' | 'number' | 'prefix' | 'title' | 'status'>;

export function toNamed({ id, number, prefix, title, status }: Named): Named {
  return { id, number, prefix, title, status };
}

export function getOptionFate({ deferred, unsure }: RejectedOption): Fate {
  if (unsure) return 'considered';
  return deferred ? 'deferred' : 'rejected';
}

export function completeContent(fields: Partial<Content> & { title: string }): Content {
  return {
    kind: fields.kind ?? 'decision',
    title: fields.title,
    date: fields.date ?? null,
    chosen: fields.chosen ?? '',
    rationale: fields.rationale ?? '',
    body: fields.body ?? '',
    rejected: fields.rejected ?? [],
    constraints: fields.constraints ?? [],
    consequences: fields.consequences ?? [],
    refs: fields.refs ?? [],
    scope: fields.scope ?? [],
    paths: fields.paths ?? [],
    rules: fields.rules ?? [],
    edges: fields.edges ?? [],
  };
}

export function isFromTracker({ url }: Evidence): boolean {
  return typeof url === 'string';
}

export function isInForce({ status }: Pick<Decision, 'status'>): boolean {
  return status === 'accepted';
}

/** True for a decision that is in force, or can still come into force. */
export function isLive({ status }: Pick<Decision, 'status'>): boolean {
  return status === 'accepted' || status === 'proposed';
}

export function needsReview({ status, amendment, raced }: Decision): boolean {
  return status === 'proposed' || amendment !== null || raced.length > 0;
}

/**
 * True for a document whose own status is "rejected", which means that its subject was turned down.
 */
export function rejectsItsSubject({ status, ruling }: Decision): boolean {
  return status === 'rejected' && ruling?.type === 'imported';
}

/** Returns the force of one of a decision's rejected options, or without `option`, of its rules. */
export function getForce(
  { status, advisory }: Pick<Decision, 'status' | 'advisory'>,
  option?: RejectedOption,
): Force {
  if (status === 'accepted') return option?.deferred || advisory ? 'advisory' : 'binding';
  return status === 'proposed' ? 'advisory' : 'historical';
}

/** `today` is YYYY-MM-DD. */
export function isWaiverActive({ revoked, until }: Waiver, today: string): boolean {
  return !revoked && (until === null || today <= until);
}

/**
 * Returns the name of the followed repository that an id belongs to, or null for one of our own
 * ids.
 */
export function followedName(id: string): string | null {
  return id.includes(':') ? id.slice(0, id.indexOf(':')) : null;
}

/**
 * Returns the label by which people cite a decision. Every command accepts it in place of the id.
 */
export function formatLabel({
  id,
  number,
  prefix,
}: Pick<Named, 'id' | 'number' | 'prefix'>): string {
  if (number === null) return id;
  const name = followedName(id);
  const label = `${prefix ?? 'ADR'}-${String(number).padStart(3, '0')}`;
  return name === null ? label : `${name}:${prefix ? label : number}`;
}

/** Adds the `ref` field that a decision has in JSON output. */
export function withRef<T extends Named>(decision: T): T & { ref: string } {
  return { ...decision, ref: formatLabel(decision) };
}

export function hasScope({ scope }: Pick<Decision, 'scope'>, label: string): boolean {
  return scope.some((name) => name.toLowerCase() === label.toLowerCase());
}
