// What was merged after a precedent. Refusals get reversed, and many a closed pull request was
// wanted and done another way, so a precedent is shown with what followed it.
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

const MOST_LATER = 3;
const TITLE_LENGTH = 120;
/** A comment that points to a thread's successor is one of its last. */
const LAST_COMMENTS = 3;
const MOST_ON_ONE_SUBJECT = 100;

/** Those that are linked to it come first. `thread` is null for a revert. */
export function findLater(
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
    .flatMap((key) => summariesUnder(archive, key))
    .filter((one) => one.closed >= since);
  const later = [...linked, ...findOnSameSubject(archive, precedent)].filter(
    (one) => !commit?.threads.includes(one.ref),
  );
  return firstOfEach(later, (one) => one.ref)
    .slice(0, MOST_LATER)
    .map((one) => ({ ref: one.ref, title: excerpt(one.title, TITLE_LENGTH) }));
}

/** True for a thread that was closed by the merging of a pull request which names it. */
export function wasClosedByMerge(archive: TrackerArchive, { ref, closed }: EntrySummary): boolean {
  return summariesUnder(archive, namingKey(ref)).some((merged) =>
    isSameMoment(merged.closed, closed),
  );
}

/** The first that was merged after it with much the same title. */
function findOnSameSubject(
  { index, isMerged }: TrackerArchive,
  { title, closed }: EntrySummary,
): EntrySummary[] {
  const slots = findSimilarTitles(index, title).filter(isMerged);
  // A title such as "Update README" names no subject: too many others have it.
  if (slots.length > MOST_ON_ONE_SUBJECT) return [];
  return slots
    .map((slot) => index.summaryAt(slot))
    .filter((merged) => merged.closed > closed)
    .sort((a, b) => a.closed.localeCompare(b.closed))
    .slice(0, 1);
}

function summariesUnder({ index }: TrackerArchive, key: string): EntrySummary[] {
  return index.slotsUnder(key).map((slot) => index.summaryAt(slot));
}
