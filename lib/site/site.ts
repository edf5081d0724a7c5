import type { Author, Decision, Ruling } from '../domain/decision.js';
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
  /** The linked commits by id. A commit that this clone lacks is absent. */
  commits: Map<string, CommitSummary>;
  forge: WebPages | null;
  /** True if part of the log, or some ruling files, could not be read. */
  isIncomplete: boolean;
  /** Returns the committed bytes of a file, by its path from the repository's root. */
  readFile(path: string): Buffer | null;
  /** Returns the files that draw diagrams, by their paths within the site. */
  readMermaid(): [string, string][];
}

/** Something that happened to a decision. */
export interface Moment {
  /** `dated` is the date that a record states for itself, if it was imported or recorded later. */
  what:
    | 'dated'
    | 'proposed'
    | 'amended'
    | 'accepted'
    | 'rejected'
    | 'amendment-accepted'
    | 'amendment-rejected'
    | 'deprecated'
    | 'superseded'
    | 'waived'
    | 'revoked'
    | 'undone';
  /** A day or a time in ISO form. Null for a document with no date. */
  at: string | null;
  by: Author | null;
  signer: string | null;
  reason: string;
  /** The paths that a waiver covers. */
  paths: string[];
  /** False for a ruling that lacks a reviewer's signature, or lacks its ruling file. */
  counts: boolean;
  file?: Ruling['file'];
}

/** The files of a site, by their paths within it. */
export type SiteFiles = Map<string, string | Buffer>;

export function decisionPageFile(id: string): string {
  return `decisions/${id}.html`;
}
