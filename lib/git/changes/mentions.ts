// Searches the work tree and the history for words. The results are only hints: whatever git cannot
// find quickly and offline is left out.
import { escapeRegex } from '../../prose/text.js';
import { isSparse } from '../config.js';
import { readObjects } from '../objects.js';
import type { Repository } from '../repository.js';
import { type RunOptions, tryGit } from '../run.js';
import { decodeContents } from './disk.js';
import { parseRawEdit, RAW_DIFF_FLAGS } from './edits.js';
import { searchChangedFiles } from './search-memo.js';
import { OFFLINE } from './touching.js';

const MAX_COMMITS = 200;
const BOUNDED: RunOptions = { timeoutMs: 10_000, env: OFFLINE };
// The limit is far off, so that a busy machine finds what a quiet one does.
const WHOLE_TREE: RunOptions = { timeoutMs: 60_000, env: OFFLINE };
const GREP = ['grep', '-z', '-I', '-w', '-E', '--no-color', '--no-line-number', '--no-column'];

export interface FileText {
  path: string;
  text: string;
}

/**
 * Returns the lines of the work tree that hold one of `words` and one of `beside`. The words must
 * be only letters and digits.
 */
export function grepLines(repo: Repository, words: string[], beside: string[]): FileText[] {
  const patterns = ['-e', beside.join('|'), '--and', '-e', words.join('|')];
  return searchChangedFiles(repo, patterns.join(' '), (paths) => {
    const args = ['--literal-pathspecs', ...GREP, '-i', '--untracked', ...patterns, '--', ...paths];
    const { code, stdout } = tryGit(repo, args, WHOLE_TREE);
    return { found: parseMatches(stdout), isWhole: code === 0 || code === 1 };
  });
}

/**
 * Returns each place where one of `names` stands as a whole word, or null if git could not search
 * every file. A sparse checkout is searched in the index, which has the files that the disk lacks.
 */
export function grepNames(repo: Repository, names: string[]): FileText[] | null {
  if (names.length === 0) return [];
  const place = isSparse(repo) ? '--cached' : '--untracked';
  const options = { ...WHOLE_TREE, input: names.map(escapeRegex).join('|') };
  const { code, stdout, stderr } = tryGit(repo, [...GREP, place, '-o', '-f', '-'], options);
  return code === 0 || (code === 1 && stderr === '') ? parseMatches(stdout) : null;
}

function parseMatches(output: Buffer): FileText[] {
  const listed = output.toString();
  return Array.from(listed.matchAll(/([^\0]+)\0([^\n]*)\n/gy), ([, path = '', text = '']) => ({
    path,
    text,
  }));
}

/**
 * Returns the versions of `paths` from just before a commit added or removed one of `words`. The
 * paths are literal, since a wildcard makes git open every tree of every commit.
 */
export function findFormerVersions(repo: Repository, paths: string[], words: string[]): FileText[] {
  if (paths.length === 0) return [];
  const pickaxe = ['-i', '--pickaxe-regex', `-S${words.join('|')}`, '--no-textconv'];
  const flags = [
    `-${MAX_COMMITS}`,
    '--no-merges',
    '--no-show-signature',
    '--no-follow',
    '--format=',
    ...RAW_DIFF_FLAGS,
  ];
  const args = ['--literal-pathspecs', 'log', ...flags, ...pickaxe, 'HEAD', '--', ...paths];
  const fields = tryGit(repo, args, BOUNDED).stdout.toString().split('\0');
  const versions = new Map<string, string>();
  for (let index = 0; index + 2 < fields.length; ) {
    const { edit, next } = parseRawEdit(fields, index);
    if (edit.before) versions.set(edit.before.oid, edit.path);
    index = next;
  }
  const blobs = readObjects(repo, [...versions.keys()]);
  return [...versions.values()].flatMap((path, index) => {
    const bytes = blobs[index];
    return bytes ? [{ path, text: decodeContents(bytes).text }] : [];
  });
}
