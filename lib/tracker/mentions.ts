// Finds the threads that a hook mentions. Nobody asked for them, so only titles are matched.
import { excerpt } from '../prose/text.js';
import { rank } from '../search/rank.js';
import { lookUpThread, type TrackerArchive } from './archive.js';
import { type EntrySummary, namingKey } from './index-entry.js';
import { speakerRole } from './people.js';
import { measureTitleOverlap, subjectStems } from './titles.js';

/** A hook shows only these fields of a thread, because anyone can write a thread. */
export interface ThreadMention {
  ref: string;
  /** As YYYY-MM-DD. */
  closed: string;
  title: string;
}

const CANDIDATES = 20;
const MOST_MENTIONS = 3;
const TITLE_LENGTH = 80;
/** A request clearly matches a title if it repeats this share of the title. */
const PLAIN_MATCH = 0.8;
/** A title with fewer words of substance, such as "Error handling", fits too many requests. */
const TELLING_TITLE_WORDS = 3;

/** Returns the closed threads whose title a person's request nearly repeats. */
export function mentionsForRequest(archive: TrackerArchive, request: string): ThreadMention[] {
  const minWords = Math.min(TELLING_TITLE_WORDS, Math.max(2, subjectStems(request).length / 2));
  const isPlainMatch = (title: string): boolean =>
    subjectStems(title).length >= minWords &&
    measureTitleOverlap(archive.index, title, request) >= PLAIN_MATCH;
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
  return rank(index, query, { limit: CANDIDATES, admits, textOnly: true })
    .map(({ slot }) => index.summaryAt(slot))
    .filter((summary) => acceptsTitle(summary.title))
    .filter(
      (summary) =>
        index.slotsUnder(namingKey(summary.ref)).length === 0 &&
        didMaintainerSpeak(archive, summary),
    )
    .slice(0, MOST_MENTIONS)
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
    ({ author }) => speakerRole(author, thread, archive.people) === 'maintainer',
  );
}
