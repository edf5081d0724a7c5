import type { Author, Content, Decision, Ruling, Waiver, WaiverState } from '../domain/decision.js';
import type { CommitSummary } from '../git/history.js';
import type { WebPages } from '../git/web-pages.js';

/** Everything that a site is made from. Nothing else is published. */
export interface SiteData {
  /** The repository's name. */
  name: string;
  /** The date of the export, as YYYY-MM-DD. */
  today: string;
  /** The decisions by id, in the order of their numbers. */
  decisions: Map<string, Decision>;
  /** The moments of each decision, by its id, oldest first. */
  moments: Map<string, Moment[]>;
  /** The purges of decisions that are gone. Only a decision's number outlasts its purge. */
  purges: { number: number | null; moment: Moment }[];
  /** What the amendment that waits on a decision would change, by the decision's id. */
  waiting: Map<string, Revised>;
  /** The state of each waiver that counts, by its id. */
  waiverStates: Map<string, WaiverState>;
  /** The search terms of each decision and of its options, by its id. */
  terms: Map<string, string[]>;
  /** The files that the build made, by their paths within the site. */
  assets: Map<string, Asset>;
  /** The linked commits by id. A commit that this clone lacks is absent. */
  commits: Map<string, CommitSummary>;
  forge: WebPages | null;
  /** True if part of the log, or some ruling files, could not be read. */
  isIncomplete: boolean;
  /** Returns the committed bytes of a file, by its path from the repository's root. */
  readFile(path: string): Buffer | null;
}

export interface Asset {
  content: string;
  /** Its path with a digest of its content, so that a browser never uses an older copy. */
  address: string;
}

export interface Revised {
  before: Content;
  after: Content;
}

/** Something that happened to a decision. */
export interface Moment {
  /** `dated` is the date that a record states for itself, if it was imported or recorded later. */
  what:
    | 'dated'
    | 'proposed'
    | 'revised'
    | 'amended'
    | 'accepted'
    | 'rejected'
    | 'amendment-accepted'
    | 'amendment-rejected'
    | 'deprecated'
    | 'superseded'
    | 'waived'
    | 'revoked'
    | 'undone'
    | 'purged'
    | 'partly-purged';
  /** A day or a time in ISO form. Null for a document with no date. */
  at: string | null;
  by: Author | null;
  signer: string | null;
  reason: string;
  /** The waiver that was granted or revoked. */
  waiver?: Pick<Waiver, 'id' | 'paths' | 'change' | 'until'>;
  /** What an amendment, or a new version of a proposal, changes. */
  revised?: Revised;
  /** Set on an amendment that still waits for a ruling. */
  waits?: boolean;
  /** The type of the ruling that an undo took back. */
  undoes?: string;
  /** Set on a ruling that was later taken back. */
  isUndone?: boolean;
  /** False for a ruling that lacks a reviewer's signature, or lacks its ruling file. */
  counts: boolean;
  file?: Ruling['file'];
}

/** The files of a site, by their paths within it. */
export type SiteFiles = Map<string, string | Buffer>;

export function decisionPageFile(id: string): string {
  return `decisions/${id}.html`;
}
