// The search index of the reverts in the history of HEAD.
import fs from 'node:fs';
import path from 'node:path';
import { readHead } from '../../git/refs.js';
import type { Repository } from '../../git/repository.js';
import { readRevertMentions } from '../../git/reverts.js';
import { SavedIndex } from '../../search/saved-index.js';
import { formatFileStamp } from '../../system/files.js';
import { cacheKey, statePath } from '../../system/state-files.js';
import type { EntrySummary } from '../../tracker/index-entry.js';
import { indexRevert, summariseReverts } from '../../tracker/reverts.js';

interface RevertNote {
  /** The commit whose history was read. */
  tip: string;
  /** Changes with the build, and when a shallow clone is deepened. */
  key: string;
  reverts: number;
}

export type RevertIndex = SavedIndex<EntrySummary, RevertNote>;

const MAX_REVERTS = 5000;

export function revertIndexFile(repo: Repository): string {
  return statePath(repo, 'reverts');
}

/**
 * Opens the index, and reads only the commits that HEAD gained or lost since it was saved. Returns
 * null if HEAD has no commit.
 */
export async function openRevertIndex(repo: Repository): Promise<RevertIndex | null> {
  const tip = readHead(repo).commit;
  if (tip === null) return null;
  const shallow = fs.statSync(path.join(repo.commonDir, 'shallow'), { throwIfNoEntry: false });
  const key = cacheKey(formatFileStamp(shallow));
  const saved: RevertIndex | null = SavedIndex.open(revertIndexFile(repo));
  const savedTip = saved?.note.key === key ? saved.note.tip : null;
  if (savedTip === tip) return saved;

  const changes = savedTip === null ? null : readRevertMentions(repo, savedTip, tip);
  if (changes?.added.length === 0 && changes.removed.length === 0) return saved;
  const removed = new Set(changes?.removed);
  const earlier = saved && changes ? saved.summaries() : [];
  saved?.close();

  const added = (changes ?? readRevertMentions(repo, null, tip))?.added ?? [];
  const { redactAll } = await import('../../store/secrets.js');
  const summaries = [
    ...(await redactAll(summariseReverts(added))),
    ...earlier.filter(({ commit }) => !removed.has(commit?.id ?? '')),
  ].slice(0, MAX_REVERTS);
  const reverts = summaries.filter(({ kind }) => kind === 'revert').length;
  return SavedIndex.create(revertIndexFile(repo), summaries.map(indexRevert), {
    tip,
    key,
    reverts,
  });
}
