import type { Repository } from './repository.js';
import { gitOrNull } from './run.js';

/** Drops the files that git ignores. `files` are relative to the root. */
export function withoutIgnored(repo: Repository, files: string[]): string[] {
  const listIgnored = (candidates: string[], ...flags: string[]): string[] => {
    if (candidates.length === 0) return [];
    const input = candidates.map((file) => `${file}\0`).join('');
    const found = gitOrNull(repo, ['check-ignore', '-z', '--stdin', ...flags], { input });
    return found?.split('\0').filter(Boolean) ?? [];
  };
  // Git reads the whole index for each file to see if it is tracked. So a first pass skips the
  // index, and only the files that match an ignore pattern are checked again with it.
  const ignored = new Set(listIgnored(listIgnored(files, '--no-index')));
  return files.filter((file) => !ignored.has(file));
}
