// Finds where a repository keeps its decision records.
import { posix } from 'node:path';
import { compareText } from '../domain/order.js';
import { findUsualRecordFolder, isSampleOrCopy, isUnderAnyPath } from '../domain/places.js';
import { isDocumentFile } from '../prose/markups.js';
import { groupBy } from '../system/lists.js';
import { documentName, isNeverRecord, isNumberedOrDated } from './identity.js';

const USUAL_NAME = /^adr[-_ ]?\d/i;
// An `adr` folder under a hidden folder or `skills/` may hold an agent's skill or command for
// writing ADRs, rather than records.
const AGENT_TOOL_FOLDER = /(?:^|\/)(?:\.|skills\/)/;

/**
 * Returns the folders and files, among a repository's `paths`, that hold its records. `isAdr` says
 * whether a document has the parts of an ADR. It is called only when the name and the folder leave
 * a doubt.
 */
export function findRecordLocations(paths: string[], isAdr: (path: string) => boolean): string[] {
  const documents = paths.filter((path) => isDocumentFile(path) && !isSampleOrCopy(path));
  const usual = groupBy(documents, (path) => findUsualRecordFolder(path) ?? '');
  const others = (usual.get('') ?? []).filter((path) => !isNeverRecord(path));
  usual.delete('');
  const named = [...usual]
    .filter(
      ([folder, files]) =>
        !AGENT_TOOL_FOLDER.test(folder) || files.some((file) => isNumbered(file) || isAdr(file)),
    )
    .map(([folder]) => folder);
  const records = others.filter((path) => hasUsualName(path) || isAdr(path));
  const places = [...named, ...collapseToFolders(records, others)];
  return places.filter((place) => !isUnderAnyPath(posix.dirname(place), places)).sort(compareText);
}

/**
 * Returns a folder in place of its records if they are at least half of its documents. Otherwise
 * returns each record's path.
 */
function collapseToFolders(records: string[], documents: string[]): string[] {
  return [...groupBy(records, findRecordFolder)].flatMap(([folder, files]) => {
    const count = (paths: string[]): number =>
      paths.filter((path) => isUnderAnyPath(path, [folder])).length;
    const isRecordFolder = folder !== '.' && count(records) * 2 >= count(documents);
    // A single page with a decision in it may be a guide, an RFC or the notes of a meeting.
    const isSure = files.length > 1 || files.some(isRecordFolder ? isNumbered : hasUsualName);
    if (!isSure) return [];
    return isRecordFolder ? [folder] : files;
  });
}

/** A record may be the README of its own folder, in which case this returns the folder above. */
function findRecordFolder(path: string): string {
  const folder = posix.dirname(path);
  return documentName(path) === posix.basename(folder) ? posix.dirname(folder) : folder;
}

function hasUsualName(path: string): boolean {
  return USUAL_NAME.test(posix.basename(path));
}

function isNumbered(path: string): boolean {
  return isNumberedOrDated(documentName(path));
}
