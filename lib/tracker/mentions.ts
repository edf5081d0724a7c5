// Finds the threads that a hook mentions. Nobody asked for them, so only titles are matched.
import { excerpt } from '../prose/text.js';
import { rank } from '../search/rank.js';
import { lookUpThread, type TrackerArchive } from './archive.js';
import { type EntrySummary, namingKey } from './index-entry.js';
import { getSpeakerRole } from './people.js';
import { listSubjectStems, measureTitleOverlap } from './titles.js';

/** A hook shows only these fields of a thread, because anyone can write a thread. */
export interface ThreadMention {
  ref: string;
  /** As YYYY-MM-DD. */
  closed: string;
  title: string;
}

const MAX_CANDIDATES = 20;
const MAX_MENTIONS = 3;
const TITLE_LENGTH = 80;
/** A request clearly matches a title if it repeats this share of the title. */
const MIN_TITLE_OVERLAP = 0.8;
/** A title with fewer words of substance, such as "Error handling", fits too many requests. */
const MIN_TITLE_WORDS = 3;

/** Returns the closed threads whose title a person's request nearly repeats. */
export function findMentionsForRequest(archive: TrackerArchive, request: string): ThreadMention[] {
  const minWords = Math.min(MIN_TITLE_WORDS, Math.max(2, listSubjectStems(request).length / 2));
  const isPlainMatch = (title: string): boolean =>
    listSubjectStems(title).length >= minWords &&
    measureTitleOverlap(archive.index, title, request) >= MIN_TITLE_OVERLAP;
  return findMentions(archive, request, isPlainMatch);
}

/**
 * Returns the best matches for `query` whose title passes the test, and in which a maintainer
 * spoke. A hook has no room to say what came later, so a thread that a merged pull request names is
 * left out.
 */
export function findMentions(
  archive: TrackerArchive,
  query: string,
  acceptsTitle: (title: string) => boolean,
): ThreadMention[] {
  const { index, isMerged } = archive;
  const admits = (slot: number): boolean => !isMerged(slot);
  return rank(index, query, { limit: MAX_CANDIDATES, admits, textOnly: true })
    .map(({ slot }) => index.readSummary(slot))
    .filter((summary) => acceptsTitle(summary.title))
    .filter(
      (summary) =>
        index.findSlots(namingKey(summary.ref)).length === 0 &&
        didMaintainerSpeak(archive, summary),
    )
    .slice(0, MAX_MENTIONS)
    .map(({ ref, closed, title }) => ({
      ref,
      closed: closed.slice(0, 10),
      title: excerpt(title, TITLE_LENGTH),
    }));
}

function didMaintainerSpeak(archive: TrackerArchive, { ref }: EntrySummary): boolean {
  const thread = lookUpThread(archive, ref);
  if (!thread) return false;
  return thread.comments.some(
    ({ author }) => getSpeakerRole(author, thread, archive.people) === 'maintainer',
  );
}
