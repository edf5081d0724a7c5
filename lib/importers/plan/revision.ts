import {
  type Content,
  completeContent,
  type Decision,
  type Status,
} from '../../domain/decision.js';
import { isSameContent } from '../../domain/lifecycle.js';
import type { Overlays } from '../../domain/overlay.js';
import type { ParsedRecord } from '../adr.js';
import type { Reference } from '../references.js';
import type { Match } from './match.js';

export interface Reading extends Match {
  overlays: Overlays;
  /** The record, including its rules. Null if the log already has this version. */
  record: ParsedRecord | null;
  /** True if the status that the document states may take effect. */
  trusted: boolean;
  /** True if the log has this version as an earlier reader read it. */
  outdated: boolean;
  /**
   * True if the log has this version, but the record's current revision is a version that came
   * before it.
   */
  overtakes: boolean;
  /**
   * The references of a version that the log already has. Some may have had no target until now.
   */
  references?: Reference[] | undefined;
}

/** A reading that changes its record. */
export interface Revised extends Reading {
  record: ParsedRecord;
  content: Content;
  status: Status;
  /** The fields that changed. Set only if the reader is new and the document is unchanged. */
  reread?: string[];
}

/** A version of a document, read and ready to be compared with the log. */
interface Version {
  hash: string;
  content: Content;
  /** The status that the document gives itself. */
  stated: Status;
  /**
   * True if that status may take effect, because the version is on the default branch or a person
   * vouched for it.
   */
  trusted: boolean;
  overtakes: boolean;
  overlays: Overlays;
}

/**
 * False if the log already has everything that this version of the entry can say, so that it need
 * not be read.
 */
export function needsReading({ entry, known }: Match, trusted: boolean): boolean {
  if (!known) return true;
  // A file that `export` wrote from this log, and that nobody edited, adds nothing to the log.
  if (entry.isCopy && known.source?.path !== entry.path) return false;
  const same = known.imports.filter(({ hash }) => hash === entry.hash);
  return same.length === 0 || (trusted && same.every(({ status }) => status === 'proposed'));
}

/**
 * Returns the hash of a record's current version, if the entry is a different version that was in
 * effect earlier. The entry may still be the later of the two: after a revert, or if two clones
 * each imported one of them.
 */
export function findOvertakenVersion(
  { entry, known }: Match,
  { accepted }: Overlays,
): string | undefined {
  const current =
    known?.imports.find(({ revision }) => revision === known.proposal.revision) ?? accepted?.under;
  const wasInEffect = known?.imports.some(
    ({ hash, status }) => hash === entry.hash && status !== 'proposed',
  );
  return wasInEffect && current?.hash !== entry.hash ? current?.hash : undefined;
}

/**
 * True if the entry is a record's current version, and may refer to a record that has been imported
 * since.
 */
export function mayGainEdges(
  { entry, known }: Match,
  trusted: boolean,
  overlays: Overlays,
): boolean {
  if (!trusted || !known || known.status === 'proposed' || isAmendedByPerson(known, overlays))
    return false;
  const newest = known.imports.findLast(({ unsigned }) => !unsigned);
  return newest?.hash === entry.hash && entry.citesOthers?.() === true;
}

/** Returns the status to import a version with, or null if importing it would change nothing. */
export function decideImportStatus(
  version: Version,
  known: Decision | null,
  isReplaced: boolean,
): Status | null {
  const status = version.trusted ? version.stated : 'proposed';
  if (!known) return status;
  const wasSeen = !version.overtakes && known.imports.some(({ hash }) => hash === version.hash);
  if (wasSeen && (status === 'proposed' || wasRuledOn(version, known))) return null;
  if (status === 'proposed' || known.status === 'proposed') return status;
  // A person amended the record itself, so the document's text is only a proposal.
  if (isAmendedByPerson(known, version.overlays) && status === known.status)
    return wasSeen ? null : 'proposed';
  // Accepting a reading is not a ruling on the status that its document states.
  if (known.status === 'accepted' && version.overlays.accepted?.under.status === 'accepted')
    return status;
  return rulingOverridesEdit(known, status, isReplaced) ? known.status : status;
}

function isAmendedByPerson({ proposal }: Decision, { accepted }: Overlays): boolean {
  return proposal.by !== null && accepted === null;
}

/** True if a person ruled on this exact version while it was a proposal. */
function wasRuledOn({ hash, content, stated, overlays }: Version, known: Decision): boolean {
  const imports = known.imports.filter(({ unsigned }) => !unsigned);
  const isWaiting =
    imports.some(({ revision }) => revision === known.amendment?.revision) ||
    (overlays.waiting?.under.hash === hash && overlays.accepted?.under.hash !== hash);
  if (
    known.status === 'proposed' ||
    isWaiting ||
    !imports.some((imported) => imported.hash === hash)
  )
    return false;
  const versions = imports.filter(
    (imported) =>
      !imports.some((other) => other.hash === imported.hash && other.reader < imported.reader),
  );
  const isNewest = versions.at(-1)?.hash === hash;
  // A version also stops waiting when a later proposal replaces it, which does not count as a
  // ruling.
  const isSettled = imports.some((imported) => imported.hash === hash && imported.settled);
  if (!isSameContent(completeContent(known), content)) return isNewest && isSettled;
  return (
    known.ruling?.type !== 'imported' && (known.status === stated || known.status !== 'accepted')
  );
}

/**
 * A ruling overrides the status in an edited file, unless the edit is what ends an accepted
 * decision.
 */
function rulingOverridesEdit(known: Decision, stated: Status, isReplaced: boolean): boolean {
  if (known.status === 'superseded' && isReplaced) return true;
  if (known.ruling?.type === 'imported' || !known.ruling) return false;
  const statedBefore = known.imports.some(({ status }) => status === stated);
  return known.status !== 'accepted' || statedBefore;
}
