import { stripVTControlCharacters } from 'node:util';
import { isUserError, UserError } from '../domain/errors.js';
import { LIMITS, overLimitError, sizeText } from '../domain/limits.js';
import { decodeText } from '../system/encoding.js';
import { sha256 } from '../system/hash.js';
import { READER_EDITION, readAdr } from './adr.js';
import type { Entry, FileNotice, SourceText } from './entry.js';
import { readExportedEntry } from './exported/read.js';
import { readLemaEntries } from './peers/lema.js';
import { readMnemeEntries } from './peers/mneme.js';
import { isOpenSpec, readOpenSpecEntries } from './peers/openspec.js';
import { mayCiteOthers } from './references.js';

export interface SourceDocument {
  /** Relative to the repository root, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

export interface FoundEntries {
  entries: Entry[];
  /** Files that could not be read, or not in full. */
  problems: FileNotice[];
}

/**
 * Returns the records in some files, choosing a reader by each file's type. A bad file is reported
 * and does not stop the others.
 */
export function findEntries(
  documents: SourceDocument[],
  isImported: (path: string) => boolean,
): FoundEntries {
  const problems: FileNotice[] = [];
  const texts = documents.flatMap(
    (document) => catchAsNotice(document.path, problems, () => decodeDocument(document)) ?? [],
  );
  const paths = new Set(texts.map(({ path }) => path));
  const hasAdr = (path: string): boolean => paths.has(path) || isImported(path);
  const readEntries = (source: SourceText): Entry[] => {
    const { path, text } = source;
    if (/\.jsonl$/i.test(path))
      return readLemaEntries(source, (message) => problems.push({ path, message }));
    if (/\.json$/i.test(path)) return readMnemeEntries(source, hasAdr);
    return [
      readExportedEntry(source) ?? {
        path,
        id: null,
        hash: sha256(text),
        reader: READER_EDITION,
        files: [path],
        citesOthers: () => mayCiteOthers(text),
        read: () => readAdr(path, text),
      },
    ];
  };
  const entries = texts
    .filter(({ path }) => !isOpenSpec(path))
    .flatMap((source) => catchAsNotice(source.path, problems, () => readEntries(source)) ?? []);
  return {
    entries: [...entries, ...readOpenSpecEntries(texts.filter(({ path }) => isOpenSpec(path)))],
    problems,
  };
}

export function requireDocumentSize(bytes: number): void {
  if (bytes > LIMITS.documentBytes)
    throw overLimitError('The file', sizeText(LIMITS.documentBytes), 'Split it.');
}

function decodeDocument({ path, bytes }: SourceDocument): SourceText {
  requireDocumentSize(bytes.length);
  const text = stripColours(decodeText(bytes));
  const refuse = (message: string, hint: string): UserError =>
    new UserError('bad-input', message, { hint });
  if (text.trim() === '') throw refuse('It is empty.', 'Fill it in, or delete it.');
  if (text.includes('\0')) throw refuse('It is not a text file.', 'Save it as UTF-8.');
  if (/^<{7} /m.test(text) && /^>{7} /m.test(text) && !text.includes('```')) {
    throw refuse('It has the markers of a merge conflict.', 'Resolve it, and import again.');
  }
  return { path, text };
}

/** Text that was pasted from a terminal may still contain colour codes. */
function stripColours(text: string): string {
  return text.includes('\x1b') ? stripVTControlCharacters(text) : text;
}

/**
 * Returns the result of `work`. If it throws a user error, adds that to `problems` and returns
 * undefined.
 */
export function catchAsNotice<T>(
  path: string,
  problems: FileNotice[],
  work: () => T,
): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isUserError(error)) throw error;
    problems.push({ path, message: `${error.message} ${error.hint}` });
    return undefined;
  }
}
