import { posix } from 'node:path';
import type { Decision } from '../../domain/decision.js';
import type { ParsedRecord } from '../adr.js';
import { deriveImportId, type Entry } from '../entry.js';

/** An entry, and the record that it is a version of. */
export interface Match {
  entry: Entry;
  id: string;
  known: Decision | null;
}

export interface MatchContext {
  known: Decision[];
  /** Returns a known record with its body. */
  whole(id: string): Decision | null;
  /** True if a file that is not among the entries still exists. */
  exists(path: string): boolean;
  /** Returns null if the file holds no record or cannot be read. */
  read(entry: Entry): ParsedRecord | null;
}

const MIN_DISTINCTIVE_LINE_LENGTH = 20;

/** Finds each entry's record: by its own id, by its path, or as a file that was moved. */
export function matchEntries(entries: Entry[], matching: MatchContext): Match[] {
  const { known, exists } = matching;
  const byId = new Map(known.map((decision) => [decision.id, decision]));
  const byPath = new Map(
    known.map((decision) => [decision.source?.path.normalize('NFC'), decision]),
  );
  const present = new Set(entries.map(({ path }) => path.normalize('NFC')));
  const isGone = (path: string): boolean => !present.has(path.normalize('NFC')) && !exists(path);
  let orphans: Orphans | undefined;
  return entries.map((entry) => {
    if (entry.id) return { entry, id: entry.id, known: byId.get(entry.id) ?? null };
    const atPath = byPath.get(entry.path.normalize('NFC'));
    if (atPath) return { entry, id: atPath.id, known: atPath };
    orphans ??= new Orphans(known.filter(({ source }) => source && isGone(source.path)));
    const moved = orphans.claim(entry, matching);
    return { entry, id: moved?.id ?? findUnusedId(entry.path, byId), known: moved };
  });
}

/**
 * A new file may have the path that another record was first imported from, and so needs a
 * different id.
 */
function findUnusedId(path: string, taken: Map<string, Decision>): string {
  let identity = path;
  while (taken.has(deriveImportId(identity))) identity += '\nagain';
  return deriveImportId(identity);
}

/**
 * The records whose files are gone. Each can be claimed by one new file, which is then treated as a
 * move.
 */
class Orphans {
  readonly #byKey = new Map<string, Decision[]>();
  readonly #free: Set<Decision>;

  constructor(decisions: Decision[]) {
    this.#free = new Set(decisions);
    for (const decision of decisions) {
      const { id, imports, source, title, number, status } = decision;
      const versions = imports.filter(({ unsigned }) => !unsigned || status === 'proposed');
      const keys = [
        id,
        ...versions.map(({ hash }) => hash),
        ...listClues(source?.path ?? '', title, number),
      ];
      for (const key of keys)
        this.#byKey.set(key, [...(this.#byKey.get(key) ?? []).slice(0, 50), decision]);
    }
  }

  claim(entry: Entry, matching: MatchContext): Decision | null {
    if (this.#free.size === 0) return null;
    const found =
      this.#findUnclaimed(entry.hash)[0] ??
      this.#findUnclaimed(deriveImportId(entry.path))[0] ??
      this.#findSimilar(entry, matching);
    if (found) this.#free.delete(found);
    return found ?? null;
  }

  /**
   * One clue is not enough, because two branches may give the same number to different decisions.
   */
  #findSimilar(entry: Entry, { read, whole }: MatchContext): Decision | undefined {
    const record = read(entry);
    if (!record) return undefined;
    const { title, body } = record.content;
    const candidates = listClues(entry.path, title, record.number).flatMap((clue) =>
      this.#findUnclaimed(clue),
    );
    const hasTitleAndMore = (decision: Decision): boolean =>
      decision.title === title && candidates.indexOf(decision) !== candidates.lastIndexOf(decision);
    return candidates.find(
      (decision) =>
        hasTitleAndMore(decision) || sharesMostLines(whole(decision.id)?.body ?? '', body),
    );
  }

  #findUnclaimed(key: string): Decision[] {
    return this.#byKey.get(key)?.filter((decision) => this.#free.has(decision)) ?? [];
  }
}

function listClues(path: string, title: string, number: number | null): string[] {
  const clues = [`name ${posix.parse(path).name}`, `title ${title}`];
  return number === null ? clues : [...clues, `number ${number}`];
}

function sharesMostLines(before: string, after: string): boolean {
  const a = collectDistinctiveLines(before);
  const b = collectDistinctiveLines(after);
  const shared = [...a].filter((line) => b.has(line)).length;
  return shared > Math.max(a.size, b.size) / 2;
}

// Headings and fields are left out, because they come from the template and are the same in every
// record.
function collectDistinctiveLines(text: string): Set<string> {
  const lines = text.split('\n').map((line) => line.trim());
  return new Set(
    lines.filter(
      (line) =>
        line.length >= MIN_DISTINCTIVE_LINE_LENGTH &&
        !/^(?:[#=|<]|[-* ]*[\w ]{1,16}\**:)/.test(line),
    ),
  );
}
