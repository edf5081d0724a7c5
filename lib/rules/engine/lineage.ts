import type { AppliedRule, ChangedFile } from '../directives/directive.js';
import type { FileVersion } from './file-version.js';

/**
 * Returns a function that lists a file's earlier versions to which the rule applied. The list is
 * empty for a file that is new, that came from outside the rule's paths, or that left a waiver's
 * paths.
 */
export function createEarlierVersionFinder(
  applied: AppliedRule,
): (file: ChangedFile) => Promise<FileVersion[]> {
  // Git detects a rename only once both the old and the new path are staged.
  const deleted = new Set(
    applied.files.flatMap(({ change, earlier }) => (change.after === null ? earlier : [])),
  );
  let listCandidates: ((lines: Set<string>) => FileVersion[]) | undefined;
  const findMoveSource = ({ change }: ChangedFile): FileVersion[] => {
    if (deleted.size === 0) return [];
    listCandidates ??= indexByRareLines([...deleted]);
    const lines = new Set(change.after?.split('\n'));
    const old = listCandidates(lines).find(
      (version) => deleted.has(version) && isMostlyIn(version.text, lines, change.after?.length),
    );
    return old && deleted.delete(old) ? [old] : [];
  };
  return async (file) => {
    const waived = await applied.isWaived(file.change.path);
    const kept: FileVersion[] = [];
    for (const version of file.earlier.length > 0 ? file.earlier : findMoveSource(file)) {
      const hasLeftWaiver = !waived && (await applied.isWaived(version.path));
      if (!hasLeftWaiver && (await applied.covers(version.path))) kept.push(version);
    }
    return kept;
  };
}

/**
 * Returns a function that lists, in order, the versions that may be mostly in a file with these
 * lines. Such a file must hold a line from the rarer half of the version, so only those are indexed.
 */
function indexByRareLines(versions: FileVersion[]): (lines: Set<string>) => FileVersion[] {
  const texts = versions.map(({ text }) => text.split('\n'));
  const counts = new Map<string, number>();
  for (const line of texts.flat()) counts.set(line, (counts.get(line) ?? 0) + 1);
  const holders = new Map<string, Set<number>>();
  for (const [index, lines] of texts.entries()) {
    let commonRoom = (versions[index]?.text.length ?? 0) / 2;
    for (const line of lines.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))) {
      commonRoom -= line.length + 1;
      if (commonRoom < 0) holders.set(line, (holders.get(line) ?? new Set<number>()).add(index));
    }
  }
  return (lines) => {
    const indexes = new Set([...lines].flatMap((line) => [...(holders.get(line) ?? [])]));
    return [...indexes].sort((a, b) => a - b).flatMap((index) => versions[index] ?? []);
  };
}

/** Applies Git's test for a rename: half of the larger file is in both files. */
function isMostlyIn(text: string, lines: Set<string>, length = 0): boolean {
  const half = Math.max(text.length, length) / 2;
  if (Math.min(text.length, length) <= half) return false;
  return (
    text.split('\n').reduce((sum, line) => sum + (lines.has(line) ? line.length + 1 : 0), 0) > half
  );
}
