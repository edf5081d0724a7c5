// Finds what was merged after a precedent. Refusals get reversed, and many closed pull requests
// were wanted and then done another way, so a precedent is shown with what followed it.
import { excerpt } from '../prose/text.js';
import { firstOfEach } from '../system/lists.js';
import type { TrackerArchive } from './archive.js';
import { type EntrySummary, mergedKey, namingKey } from './index-entry.js';
import { findReferences } from './references.js';
import { isSameMoment, type Thread } from './thread.js';
import { findSimilarTitles } from './titles.js';

export interface LaterChange {
  ref: string;
  title: string;
}

const MAX_LATER_CHANGES = 3;
const TITLE_LENGTH = 120;
/** A comment that points to a thread's successor is among the last few comments of the thread. */
const LAST_COMMENTS = 3;
const MAX_SIMILAR_TITLES = 100;

/** Changes that are linked to the precedent come first. `thread` is null for a revert. */
export function findLaterChanges(
  archive: TrackerArchive,
  precedent: EntrySummary,
  thread: Thread | null,
): LaterChange[] {
  const { ref, closed, commit } = precedent;
  // A thread is often closed some days after its successor was merged.
  const since = thread?.head.opened ?? closed;
  const lastWords = thread?.comments.slice(-LAST_COMMENTS).map(({ text }) => text) ?? [];
  const named = findReferences(lastWords.join('\n'), archive.copy?.state.repository ?? null);
  const linked = [namingKey(ref), ...named.map(mergedKey)]
    .flatMap((key) => lookUpSummaries(archive, key))
    .filter((summary) => summary.closed >= since);
  const later = [...linked, ...findOnSameSubject(archive, precedent)].filter(
    (summary) => !commit?.threads.includes(summary.ref),
  );
  return firstOfEach(later, (summary) => summary.ref)
    .slice(0, MAX_LATER_CHANGES)
    .map((summary) => ({ ref: summary.ref, title: excerpt(summary.title, TITLE_LENGTH) }));
}

/** True for a thread that was closed by the merging of a pull request which names it. */
export function wasClosedByMerge(archive: TrackerArchive, { ref, closed }: EntrySummary): boolean {
  return lookUpSummaries(archive, namingKey(ref)).some((merged) =>
    isSameMoment(merged.closed, closed),
  );
}

/** Returns the first change that was merged after the precedent and has much the same title. */
function findOnSameSubject(
  { index, isMerged }: TrackerArchive,
  { title, closed }: EntrySummary,
): EntrySummary[] {
  const slots = findSimilarTitles(index, title).filter(isMerged);
  // A title such as "Update README" names no subject: too many others have it.
  if (slots.length > MAX_SIMILAR_TITLES) return [];
  return slots
    .map((slot) => index.readSummary(slot))
    .filter((merged) => merged.closed > closed)
    .sort((a, b) => a.closed.localeCompare(b.closed))
    .slice(0, 1);
}

function lookUpSummaries({ index }: TrackerArchive, key: string): EntrySummary[] {
  return index.findSlots(key).map((slot) => index.readSummary(slot));
}
