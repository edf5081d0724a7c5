// A fingerprint identifies a change by its added and removed lines, so a rebase leaves it as it was.
// Waivers store fingerprints, so the way they are made is part of the format.
import { diffArrays } from 'diff';
import type { FileChange } from '../domain/change.js';
import type { Repository } from '../git/repository.js';
import { gitOrNull } from '../git/run.js';
import type { Breach } from '../rules/engine.js';
import { sha256 } from '../system/hash.js';

const MAX_CHANGED_LINES = 1000;

/** Returns the fingerprints of the commit message, or of the file's change, that breaks a rule. */
export function fingerprintBreach(
  repo: Repository,
  changes: FileChange[],
  { path, message }: Breach,
): string[] {
  if (message !== undefined) return [fingerprintText(null, message)];
  return fingerprintFile(repo, changes, path);
}

/**
 * Returns the fingerprints of what `changes` do to the file at `path`. A merge has one for each
 * parent. A renamed file also counts as a new one, since git does not always notice a rename.
 */
export function fingerprintFile(repo: Repository, changes: FileChange[], path: string): string[] {
  return changes.flatMap((change) => {
    const { before, from, merged = [] } = change;
    if (from === path) return [fingerprintText(before, null)];
    if (change.path !== path) return [];
    const after = change.opaque ? identifyBlob(repo, change) : change.after;
    const earlier = [before, ...merged, ...(from === undefined ? [] : [null])];
    return earlier.map((text) => fingerprintText(text, after));
  });
}

/** Null stands for a file that does not exist. */
export function fingerprintText(before: string | null, after: string | null): string {
  const oldLines = before?.split('\n') ?? [];
  const newLines = after?.split('\n') ?? [];
  const runs = diffArrays(oldLines, newLines, { maxEditLength: MAX_CHANGED_LINES }) ?? [
    { removed: true, added: false, value: oldLines },
    { removed: false, added: true, value: newLines },
  ];
  const changed = runs.filter(({ added, removed }) => added || removed);
  const lines = changed.flatMap(({ added, value }) =>
    value.map((line) => (added ? '+' : '-') + line),
  );
  const addedLines = changed.flatMap(({ added, value }) => (added ? value : []));
  return sha256([countCopies(addedLines, oldLines), ...lines].join('\n')).slice(0, 16);
}

/** Returns how many copies of all of `lines` a text holds, which tells a change from its repeat. */
function countCopies(lines: string[], text: string[]): number {
  const counts = new Map<string, number>();
  for (const line of text) counts.set(line, (counts.get(line) ?? 0) + 1);
  const copies = lines.map((line) => counts.get(line) ?? 0);
  return copies.reduce((fewest, count) => Math.min(fewest, count), copies[0] ?? 0);
}

function identifyBlob(repo: Repository, { path, blob }: FileChange): string {
  return blob ?? gitOrNull(repo, ['hash-object', '--', path]) ?? '';
}
