// When a forbidden name appears in text that cannot be parsed, the file is reported as not checked.

import { isVendored } from '../../domain/places.js';
import { splitCode } from '../../prose/fences.js';
import { isDocumentFile } from '../../prose/markups.js';
import type { AppliedRule } from '../directives/directive.js';
import type { FileVersion } from '../engine/file-version.js';
import { findEmbeddingExtension, findUnparsedExtension } from '../languages.js';
import { blankComments } from '../syntax/comments.js';
import { hasWordSequence, listLastWords, splitKeyWords } from '../words.js';

const IMPORTING =
  /^\W{0,200}(?:imports?|export|from|include|use|using|open|alias|library)\b|\b(?:require|import)\s{0,9}[("']|<script\b/i;

// Files that mix code with other text, each with the pattern that marks a line of code.
const CODE_LINES: [extension: RegExp, line: RegExp][] = [
  [/\.mdx$/i, /^(?:import|export) .*["']|^\} from /],
  [/\.(?:erb|ejs|jsp)$/i, /<%/],
  [/\.(?:csproj|props|targets)$/i, /<Using\b/],
];

/**
 * Returns true for a line that looks like an import, and has the last word of one of `spellings`.
 */
export function mayBeImportLine(line: string, spellings: string[]): boolean {
  if (!IMPORTING.test(line)) return false;
  const words = listLastWords(spellings);
  return words === null || splitKeyWords(line).some((word) => words.includes(word));
}

/** Reports source in a language with no reader, if a change writes one of `spellings` in it. */
export function reportUnreadSource(
  applied: AppliedRule,
  file: FileVersion,
  spellings: string[],
): void {
  const source = findUnparsedExtension(file.path);
  const embedding = findEmbeddingExtension(file.path);
  const [mixed, codeLine] = CODE_LINES.find(([pattern]) => pattern.test(file.path)) ?? [];
  const extension = source ?? embedding ?? mixed?.exec(file.path)?.[0];
  if (!extension || isVendored(file.path)) return;
  const names = spellings.map(takeLastTwoSegments).filter((name) => splitKeyWords(name).length > 0);
  const isSuspect = (line: string): boolean => {
    const isCode = !!source || !!codeLine?.test(line);
    const isImport = (isCode || !!embedding) && mayBeImportLine(line, spellings);
    // An allow-list names nothing, and a relative path leaves out the start of a name.
    if (isImport && (listLastWords(spellings) === null || /["'<]\.\.?\//.test(line))) return true;
    return (isImport || isCode) && names.some((name) => hasWordSequence(line, name));
  };
  const text = isDocumentFile(file.path) ? splitCode(file.text).prose : file.text;
  const lines = blankComments(file.path, text).split('\n').filter(isSuspect);
  reportUnread(applied, file, lines, `imports cannot be read from ${extension} files`);
}

/**
 * Reports a file as not checked, unless it already contained all of `passages` before the change.
 */
export function reportUnread(
  { files, named, skip }: AppliedRule,
  file: FileVersion,
  passages: string[],
  why: string,
): void {
  if (named || passages.length === 0) return;
  const earlier = files.find(({ after }) => after === file)?.earlier;
  const isOld = (passage: string): boolean =>
    earlier?.some(({ text }) => text.includes(passage.trim())) ?? true;
  if (!passages.every(isOld)) skip({ path: file.path, cause: 'language', why });
}

/**
 * Keeps only the end of a path, because an import omits the source folder that a path from the root
 * starts with.
 */
function takeLastTwoSegments(spelling: string): string {
  return spelling.split('/').slice(-2).join('/');
}
