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
  const findMoveSource = ({ change }: ChangedFile): FileVersion[] => {
    const lines = new Set(change.after?.split('\n'));
    const old = [...deleted].find(({ text }) => isMostlyIn(text, lines, change.after?.length));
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

/** Applies Git's test for a rename: half of the larger file is in both files. */
function isMostlyIn(text: string, lines: Set<string>, length = 0): boolean {
  const half = Math.max(text.length, length) / 2;
  if (Math.min(text.length, length) <= half) return false;
  return (
    text.split('\n').reduce((sum, line) => sum + (lines.has(line) ? line.length + 1 : 0), 0) > half
  );
}
