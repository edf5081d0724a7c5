import { type Content, type Decision, isLive } from '../../domain/decision.js';
import { canonicalJson } from '../../domain/json.js';
import { NO_OVERLAYS, type Overlays } from '../../domain/overlay.js';
import type { ProofTree } from '../../enforce/proof/try-witness.js';
import type { ParsedRecord } from '../../importers/adr.js';
import { catchAsNotice, findEntries, type SourceDocument } from '../../importers/entries.js';
import type { Entry, FileNotice } from '../../importers/entry.js';
import { type Match, matchEntries } from '../../importers/plan/match.js';
import { type PlannedSteps, planImport } from '../../importers/plan/plan.js';
import { isOutdated } from '../../importers/plan/reread.js';
import {
  findOvertakenVersion,
  mayGainEdges,
  needsReading,
  type Reading,
} from '../../importers/plan/revision.js';
import { isRefusedRule } from '../../rules/grammar.js';
import { DATA_HEADING } from '../files/shown.js';
import { completeRecord } from './record.js';

export interface ImportSources {
  documents: SourceDocument[];
  /** Whether the status that a file states can be trusted. */
  isTrusted(path: string): boolean;
  /** Whether a file that is not among the documents is still there, and so was not renamed. */
  exists(path: string): boolean;
  /** Whether the file's history has a version with that hash, so that the current text is newer. */
  cameAfter?(path: string, hash: string): boolean;
  /** The files that the documents came with, whose aliases a rule's examples may use. */
  tree?: ProofTree;
  onProgress?(done: number, total: number): void;
}

/** The log that is imported into. */
export interface ImportTarget {
  /** The decisions in the log. Their bodies may be left out. */
  decisions: Decision[];
  whole(id: string): Decision | null;
  wasPurged(id: string): boolean;
  overlaysOf?(id: string): Overlays;
  /** False where reviewers are listed and the user is not one. */
  canRule: boolean;
}

export interface ImportPlan extends PlannedSteps {
  /** Every record in the documents, whether or not it changes. */
  readings: Reading[];
  /** Files that hold no record, such as templates. */
  skipped: string[];
  /** Files that could not be read. */
  unread: FileNotice[];
  /** The rules that are left out, each with the path of its file. */
  broken: FileNotice[];
}

/** Plans what some documents add to a log. This touches no file and no repository. */
export async function planDocuments(
  sources: ImportSources,
  target: ImportTarget,
): Promise<ImportPlan> {
  const { decisions: known, whole, wasPurged } = target;
  // A ruling file is never imported as a record, whichever folder it is in.
  const records = sources.documents.filter(
    ({ bytes }) =>
      !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(DATA_HEADING),
  );
  const imported = new Set(known.map(({ source }) => source?.path));
  const { entries, problems: unread } = findEntries(records, (path) => imported.has(path));
  const read = createCachedReader(unread);
  const matches = matchEntries(entries, { known, whole, exists: sources.exists, read });
  const wanted = dropDuplicateIds(matches, unread).filter(
    (match) => match.known || !wasPurged(match.id),
  );
  const { changed, broken } = await readChanged(wanted, sources, read, target);
  const readings = changed.map((reading) =>
    reading.known && reading.record ? { ...reading, known: whole(reading.id) } : reading,
  );
  const used = new Set([
    ...readings.flatMap(({ entry }) => entry.files),
    ...unread.map(({ path }) => path),
  ]);
  const skipped = records.map(({ path }) => path).filter((path) => !used.has(path));
  return { ...planImport(readings, known), readings, skipped, unread, broken };
}

type EntryReader = (entry: Entry) => ParsedRecord | null;

function createCachedReader(unread: FileNotice[]): EntryReader {
  const records = new Map<Entry, ParsedRecord | null>();
  return (entry) => {
    if (!records.has(entry))
      records.set(entry, catchAsNotice(entry.path, unread, entry.read) ?? null);
    return records.get(entry) ?? null;
  };
}

/**
 * Keeps one entry for each id. Two entries share an id if a file was exported and then copied, for
 * example.
 */
function dropDuplicateIds(matches: Match[], unread: FileNotice[]): Match[] {
  const byId = new Map<string, Match>();
  for (const match of matches) {
    const other = byId.get(match.id)?.entry;
    const replacesCopy = other?.isCopy && !match.entry.isCopy;
    const isKnownPath = match.entry.path === match.known?.source?.path;
    if (!other || replacesCopy || isKnownPath) byId.set(match.id, match);
    if (other && !other.isCopy && !match.entry.isCopy && !match.entry.path.endsWith('.json')) {
      unread.push({
        path: match.entry.path,
        message: `It has the same id as ${other.path}, so only one of them is read.`,
      });
    }
  }
  return [...byId.values()];
}

async function readChanged(
  matches: Match[],
  sources: ImportSources,
  read: EntryReader,
  target: ImportTarget,
): Promise<{ changed: Reading[]; broken: FileNotice[] }> {
  const readings: Reading[] = [];
  const broken: FileNotice[] = [];
  for (const [done, match] of matches.entries()) {
    sources.onProgress?.(done, matches.length);
    const trusted = match.entry.files.every(sources.isTrusted);
    const overlays = (mayHaveOverlays(match) && target.overlaysOf?.(match.id)) || NO_OVERLAYS;
    const outdated = isOutdated(match, target.canRule);
    const replaced = trusted ? findOvertakenVersion(match, overlays) : undefined;
    const overtakes = Boolean(replaced && sources.cameAfter?.(match.entry.path, replaced));
    const parsed = outdated || overtakes || needsReading(match, trusted) ? read(match.entry) : null;
    const isOld = outdated || !parsed;
    const references =
      isOld && mayGainEdges(match, trusted, overlays) ? read(match.entry)?.references : [];
    // A rule that an earlier import left out is reported until it is fixed.
    const toCheck =
      parsed ?? (match.known?.constraints.some(isRefusedRule) ? read(match.entry) : null);
    const { record: completed = null, faults = [] } = toCheck
      ? await completeRecord(toCheck, sources.tree)
      : {};
    const stated = overlays.accepted?.under.content ?? match.known;
    const isHeld = parsed !== null && faults.length > 0 && losesRule(stated, completed);
    const outcome = isHeld ? 'The record stays as it was.' : 'That rule is not enforced.';
    for (const { message, hint } of faults)
      broken.push({ path: match.entry.path, message: `${message} ${hint} ${outcome}` });
    const record = parsed && !isHeld ? completed : null;
    if (record || match.known)
      readings.push({ ...match, trusted, outdated, overtakes, overlays, record, references });
  }
  return { changed: readings, broken };
}

/** Finding overlays means reading a record's events, which most imports can avoid. */
function mayHaveOverlays({ known }: Match): boolean {
  if (!known) return false;
  const isRetired = !isLive(known) && known.imports.length > 1;
  return isRetired || known.proposal.by !== null || known.amendment !== null;
}

/** Returns true if the new record lacks a known rule. A typo in a rule must not lift that rule. */
function losesRule(known: Content | null, record: ParsedRecord | null): boolean {
  const kept = new Set(record?.content.rules.map((rule) => canonicalJson(rule)));
  return known?.rules.some((rule) => !kept.has(canonicalJson(rule))) ?? false;
}
