import type { FileChange } from '../domain/change.js';
import { findUsualRecordFolder, isUnderAnyPath } from '../domain/places.js';
import { isDocumentFile } from '../prose/markups.js';

/**
 * A decision document has to name what it forbids, so it never breaks a rule. A document counts as
 * one by its location alone, because a change controls its own text and file names and must not be
 * able to exempt itself.
 */
export function isDecisionDocument(path: string, places: string[]): boolean {
  return (
    isListedDocument(path, places) || (isDocumentFile(path) && findUsualRecordFolder(path) !== null)
  );
}

/**
 * Returns true for a document that is read from `places`, on disk or at a commit. All subfolders
 * are included.
 */
export function isListedDocument(path: string, places: string[]): boolean {
  return isDocumentFile(path) && isUnderAnyPath(path, places);
}

/**
 * Turns the move of a decision document to an ordinary path into a deletion and a new file, because
 * the document's content was never checked against the rules.
 */
export function splitMovedDocuments(changes: FileChange[], places: string[]): FileChange[] {
  return changes.flatMap((change) => {
    const { from, ...moved } = change;
    const isMovedOut =
      from !== undefined &&
      isDecisionDocument(from, places) &&
      !isDecisionDocument(change.path, places);
    if (!isMovedOut) return [change];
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
