import fs from 'node:fs';
import type { Repository } from '../../git/repository.js';
import { JoinedIndex } from '../../search/saved-index.js';
import { CacheDamaged } from '../../system/paged-file/layout.js';
import type { TrackerArchive } from '../../tracker/archive.js';
import { openCopy } from '../../tracker/copy.js';
import { ALL_MERGED, type EntrySummary } from '../../tracker/index-entry.js';
import { joinPeople } from '../../tracker/people.js';
import { type IndexPart, openThreadIndex, threadIndexFolder } from '../../tracker/thread-index.js';
import { openRevertIndex, type RevertIndex, revertIndexFile } from './revert-index.js';

export interface ArchiveOptions {
  /** Whether to search the reverts in the history. */
  reverts: boolean;
  /** Whether to search the copy of the tracker, where there is one. */
  threads: boolean;
  /** A hook cannot wait for threads to be indexed, so it searches only those that already are. */
  mayIndex: boolean;
}

/** Runs `read` on this clone's closed threads and reverts. A damaged index is rebuilt. */
export async function withArchive<T>(
  repo: Repository,
  options: ArchiveOptions,
  read: (archive: TrackerArchive) => T | Promise<T>,
): Promise<T> {
  try {
    return await readArchive(repo, options, read);
  } catch (error) {
    if (!(error instanceof CacheDamaged)) throw error;
    fs.rmSync(revertIndexFile(repo), { force: true });
    const copy = openCopy(repo.stateDir);
    if (copy) fs.rmSync(threadIndexFolder(copy), { recursive: true, force: true });
    return readArchive(repo, options, read);
  }
}

/** Brings the index up to date with the copy, so that the hooks can search it. */
export function indexThreads(repo: Repository): Promise<void> {
  return withArchive(repo, { reverts: false, threads: true, mayIndex: true }, () => {});
}

async function readArchive<T>(
  repo: Repository,
  options: ArchiveOptions,
  read: (archive: TrackerArchive) => T | Promise<T>,
): Promise<T> {
  const copy = options.threads ? openCopy(repo.stateDir) : null;
  let reverts: RevertIndex | null = null;
  let parts: IndexPart[] = [];
  try {
    if (options.reverts) reverts = await openRevertIndex(repo);
    if (copy) parts = openThreadIndex(copy, options.mayIndex);
    const index = new JoinedIndex<EntrySummary>(reverts ? [...parts, reverts] : parts);
    return await read({
      index,
      isMerged: index.buildKeyTest(ALL_MERGED),
      copy,
      people: joinPeople(parts.map(({ note }) => note)),
      reverts: reverts?.note.reverts ?? 0,
    });
  } finally {
    reverts?.close();
    for (const part of parts) part.close();
  }
}
