// Finds the threads that hooks mention. Without a copy of the tracker, hooks load only this file.
import { isUserError } from '../../domain/errors.js';
import type { Repository } from '../../git/repository.js';
import { hasWordSequence } from '../../rules/words.js';
import { firstOfEach } from '../../system/lists.js';
import type { TrackerArchive } from '../../tracker/archive.js';
import { openCopy } from '../../tracker/copy.js';
import type { ThreadMention } from '../../tracker/mentions.js';

export type { ThreadMention };

const MAX_PACKAGES = 6;
/** The rest of a longer request is mostly pasted output, which would match any title. */
const MAX_REQUEST_LENGTH = 600;

export function findThreadsMatchingRequest(
  repo: Repository,
  request: string,
): Promise<ThreadMention[]> {
  return searchTitles(repo, async (archive) => {
    const { findMentionsForRequest } = await import('../../tracker/mentions.js');
    return findMentionsForRequest(archive, request.slice(0, MAX_REQUEST_LENGTH));
  });
}

/** Returns the closed threads that have one of these packages in their title. */
export function findThreadsNamingPackages(
  repo: Repository,
  names: string[],
): Promise<ThreadMention[]> {
  return searchTitles(repo, async (archive) => {
    const { findMentions } = await import('../../tracker/mentions.js');
    const mentions = names
      .slice(0, MAX_PACKAGES)
      .flatMap((name) => findMentions(archive, name, (title) => hasWordSequence(title, name)));
    return firstOfEach(mentions, ({ ref }) => ref);
  });
}

/** Returns a heading that says why the threads are shown, and then one line for each thread. */
export function mentionsText(heading: string, mentions: ThreadMention[]): string {
  const lines = mentions.map(
    ({ ref, closed, title }) => `  ${ref}, closed ${closed}: ${JSON.stringify(title)}`,
  );
  return [`${heading} \`git decide tracker show NUMBER\` reads one.`, ...lines].join('\n');
}

/** A damaged copy must not fail a hook. `check` and `doctor` report it. */
async function searchTitles(
  repo: Repository,
  search: (archive: TrackerArchive) => Promise<ThreadMention[]>,
): Promise<ThreadMention[]> {
  if (!openCopy(repo.stateDir)) return [];
  const { withArchive } = await import('./with-archive.js');
  try {
    return await withArchive(repo, { reverts: false, threads: true, mayIndex: false }, search);
  } catch (error) {
    if (isUserError(error)) return [];
    throw error;
  }
}
