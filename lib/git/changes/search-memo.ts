// Saves what a search of the work tree found, so that the next one reads only the changed files.
import path from 'node:path';
import { compareText } from '../../domain/order.js';
import { formatFileStamp } from '../../system/files.js';
import { openMemo } from '../../system/memo.js';
import { isSparse } from '../config.js';
import { readHead } from '../refs.js';
import type { Repository } from '../repository.js';
import { gitOrNull } from '../run.js';
import { statOrNull } from './disk.js';
import { runLsFiles } from './edits.js';

interface SavedSearch<T> {
  commit: string;
  /** The stamp of each file that differed from `commit`, or was untracked. */
  stamps: [path: string, stamp: string][];
  found: T[];
}

/** Searches `paths`, or every file if there are none. A search that was cut short is not saved. */
type Search<T> = (paths: string[]) => { found: T[]; isWhole: boolean };

// Git takes the paths on its command line.
const MAX_CHANGED_PATHS = 200;
const MAX_SAVED_SEARCHES = 6;

/** Returns what `search` would find in the whole work tree. `query` names the search. */
export function searchChangedFiles<T extends { path: string }>(
  repo: Repository,
  query: string,
  search: Search<T>,
): T[] {
  const { commit } = readHead(repo);
  // The files are stamped before they are read, so that an edit meanwhile is noticed next time.
  const stamps = commit && !isSparse(repo) ? stampChangedFiles(repo, commit) : null;
  if (!commit || !stamps) return search([]).found;
  const memo = openMemo<SavedSearch<T>>(repo, 'cache/searches', {
    maxEntries: MAX_SAVED_SEARCHES,
    onlyIfInUse: true,
  });
  const saved = memo.get(query);
  const stale =
    saved &&
    listStalePaths(saved, saved.commit === commit ? stamps : stampChangedFiles(repo, saved.commit));
  if (saved && stale?.length === 0) return saved.found;
  const paths = stale && stale.length <= MAX_CHANGED_PATHS ? stale : [];
  const kept =
    saved && paths.length > 0 ? saved.found.filter((one) => !paths.includes(one.path)) : [];
  const fresh = search(paths);
  const found = [...kept, ...fresh.found].sort((a, b) => compareText(a.path, b.path));
  if (fresh.isWhole) memo.save(query, { commit, stamps: [...stamps], found });
  return found;
}

/** Returns null if the clone no longer has `commit`. */
function stampChangedFiles(repo: Repository, commit: string): Map<string, string> | null {
  const flags = ['--name-only', '-z', '--no-renames', '--no-relative', '--ignore-submodules'];
  const changed = gitOrNull(repo, ['--no-optional-locks', 'diff', ...flags, commit, '--']);
  if (changed === null) return null;
  const files = [...changed.split('\0'), ...runLsFiles(repo, ['--others', '--exclude-standard'])];
  const stampFile = (file: string): string =>
    formatFileStamp(statOrNull(path.join(repo.cwd, file)));
  return new Map(files.filter(Boolean).map((file) => [file, stampFile(file)]));
}

function listStalePaths<T>(
  saved: SavedSearch<T>,
  now: Map<string, string> | null,
): string[] | null {
  const then = new Map(saved.stamps);
  return (
    now &&
    [...new Set([...then.keys(), ...now.keys()])].filter((file) => then.get(file) !== now.get(file))
  );
}
