import type { FileChange } from '../domain/change.js';
import { isListed, usualFolderOf } from '../domain/places.js';
import { isDocumentFile } from '../prose/markups.js';

/**
 * A decision document has to name what it forbids, so it never breaks a rule. Only its place makes
 * it one: a change writes its own text and names, and must not be able to exempt itself.
 */
export function isDecisionDocument(path: string, places: string[]): boolean {
  return isListedDocument(path, places) || (isDocumentFile(path) && usualFolderOf(path) !== null);
}

/** True for a document that is read from `places`, whether on disk or at a commit. No subfolder is left out. */
export function isListedDocument(path: string, places: string[]): boolean {
  return isDocumentFile(path) && isListed(path, places);
}

/** What a document held was never judged, so one that is moved out arrives as a new file. */
export function withoutExemptPast(changes: FileChange[], places: string[]): FileChange[] {
  return changes.flatMap((change) => {
    const { from, ...moved } = change;
    const leaves =
      from !== undefined &&
      isDecisionDocument(from, places) &&
      !isDecisionDocument(change.path, places);
    if (!leaves) return [change];
    return [
      { path: from, before: change.before, after: null },
      { ...moved, before: null, merged: [] },
    ];
  });
}

const PROSE =
  /\.(?:txt|text|org)$|(?:^|\/)(?:README|CHANGELOG|CHANGES|NEWS|LICEN[CS]E|NOTICE|AUTHORS|COPYING)$/i;

export function isProse(path: string): boolean {
  if (isDocumentFile(path)) return true;
  return PROSE.test(path) && !/(?:CMakeLists|requirements[^/]{0,40})\.txt$/.test(path);
}
