// Decides which files are docs. No other file is ever read on an agent's behalf.
import fs from 'node:fs';
import path from 'node:path';
import { LIMITS, overLimitError, sizeText } from '../../../domain/limits.js';
import { isThirdParty } from '../../../domain/places.js';
import { runLsFiles } from '../../../git/changes/edits.js';
import { type Repository, requireWorkTree } from '../../../git/repository.js';
import { isDocumentFile } from '../../../prose/markups.js';
import { type Document, splitIntoSections } from '../../../prose/sections.js';
import { decodeText } from '../../../system/encoding.js';

export type Group = 'adr' | 'openspec' | 'spec' | 'doc';

/** The parser's memory grows with the number of lines, and 5 MB of short lines would exhaust it. */
const MAX_LINES = 100_000;
const PLAIN_TEXT = /^docs?\/.*\.txt$|(?:^|\/)readme(?:\.txt)?$|\.mdc$/i;
/**
 * Ruling files are not docs, because they say what was once ruled, and not whether it still stands.
 */
const RULING_FILE = /(?:^|\/)(?:\d{4}-\d\d-\d\d-)?[a-z]+ed-(?:[a-z0-9-]+-)?[0-9a-f]{12}\.md$/;
const GROUPS: [Group, RegExp][] = [
  ['openspec', /^openspec\//],
  ['adr', /(?:^|\/)(?:\.?adrs?|decisions|decision-records)\//i],
  ['spec', /(?:^|\/)(?:specs?|rfcs?)\//i],
];

/**
 * Lists the docs that git tracks or would track and that no ignore rule covers, relative to the
 * root.
 */
export function listDocPaths(repo: Repository): string[] {
  requireWorkTree(repo);
  const ignored = new Set(runLsFiles(repo, ['--cached', '--ignored', '--exclude-standard']));
  const names = runLsFiles(repo, ['--cached', '--others', '--exclude-standard']);
  return names.filter((name) => isDoc(name) && !ignored.has(name));
}

/**
 * Follows links and returns the real path, relative to the root. Returns null if that is not a
 * plain file.
 */
export function resolveLinkTarget({ cwd: root }: Repository, name: string): string | null {
  const file = path.join(root, name);
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return null;
  return path.relative(root, fs.realpathSync.native(file)).replaceAll(path.sep, '/');
}

export function readDoc({ cwd: root }: Repository, name: string): Document {
  const file = path.join(root, name);
  const tooLarge = (limit: string): Error =>
    overLimitError(name, limit, 'Split it into smaller documents.');
  if (fs.statSync(file).size > LIMITS.documentBytes) throw tooLarge(sizeText(LIMITS.documentBytes));
  const text = decodeText(fs.readFileSync(file));
  if (text.trimEnd().split('\n', MAX_LINES + 1).length > MAX_LINES)
    throw tooLarge(`${MAX_LINES} lines`);
  return splitIntoSections(name, text);
}

export function classifyDoc(name: string): Group {
  return GROUPS.find(([, folder]) => folder.test(name))?.[0] ?? 'doc';
}

function isDoc(name: string): boolean {
  return (
    (isDocumentFile(name) || PLAIN_TEXT.test(name)) &&
    !isThirdParty(name) &&
    !RULING_FILE.test(name)
  );
}
