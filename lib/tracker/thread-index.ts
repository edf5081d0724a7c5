// The search index of a copy's closed threads. It is derived from the thread files, a part at a
// time, so that a fetch which changes a few threads does not index the whole tracker again.
import fs from 'node:fs';
import path from 'node:path';
import { indexDiscussion } from '../search/document.js';
import { type IndexEntry, SavedIndex } from '../search/saved-index.js';
import { formatFileStamp } from '../system/files.js';
import { groupBy } from '../system/lists.js';
import { cacheKey } from '../system/state-files.js';
import { hasHead, listThreadFiles, readThreadFile, type TrackerCopy, threadFile } from './copy.js';
import { ALL_MERGED, type EntrySummary, mergedKey, namingKey } from './index-entry.js';
import { getSpeakerRole, isBot, observePeople, type People } from './people.js';
import { findReferences } from './references.js';
import type { Thread } from './thread.js';

/** `sources` changes whenever the part's thread files do, and with the build. */
export type IndexPart = SavedIndex<EntrySummary, People & { sources: string }>;

const FILES_PER_PART = 50;
/** The percentage of its score that a thread keeps. An unanswered thread was seldom turned down. */
const SCORE_PERCENT = { answeredByMaintainer: 100, answered: 80, unanswered: 60 };

export function threadIndexFolder({ folder }: TrackerCopy): string {
  return path.join(folder, 'index');
}

/** With `mayIndex`, a part that is missing or out of date is built. Otherwise it is left out. */
export function openThreadIndex(copy: TrackerCopy, mayIndex: boolean): IndexPart[] {
  const groups = groupBy(listThreadFiles(copy.folder), (number) =>
    String(Math.floor(number / FILES_PER_PART)),
  );
  return [...groups].flatMap(([name, numbers]) => {
    const stamps = numbers.map((number) =>
      formatFileStamp(fs.statSync(threadFile(copy.folder, number), { throwIfNoEntry: false })),
    );
    const sources = cacheKey(stamps);
    const file = path.join(threadIndexFolder(copy), name);
    const saved: IndexPart | null = SavedIndex.open(file);
    if (saved?.note.sources === sources) return saved;
    saved?.close();
    if (!mayIndex) return [];
    const { entries, people } = indexThreadFiles(copy, numbers);
    return SavedIndex.create(file, entries, { ...people, sources });
  });
}

/** Reads the files twice, so that only one of them is in memory at a time. */
function indexThreadFiles(
  copy: TrackerCopy,
  numbers: number[],
): { entries: IndexEntry<EntrySummary>[]; people: People } {
  function* threads(): Generator<Thread> {
    for (const number of numbers) yield* readThreadFile(copy.folder, number).filter(hasHead);
  }
  const people = observePeople(threads());
  const entries: IndexEntry<EntrySummary>[] = [];
  for (const thread of threads()) {
    const { closed, merged } = thread.head;
    if (closed === null) continue;
    entries.push(
      merged ? indexMerged(thread, closed, copy) : indexUnmerged(thread, closed, people),
    );
  }
  return { entries, people };
}

function indexMerged(
  { ref, head }: Thread,
  closed: string,
  { state }: TrackerCopy,
): IndexEntry<EntrySummary> {
  const { title, body } = head;
  const named = findReferences(`${title}\n${body}`, state.repository);
  return {
    document: indexDiscussion({ title, firstPost: body, replies: [], standing: 100 }),
    summary: { kind: 'merged', ref, title, closed },
    keys: [ALL_MERGED, mergedKey(ref), ...named.map(namingKey)],
  };
}

function indexUnmerged(thread: Thread, closed: string, people: People): IndexEntry<EntrySummary> {
  const { kind, title, body, author } = thread.head;
  const comments = thread.comments.filter((comment) => !isBot(comment.author, people));
  const answers = comments.filter((comment) => comment.author.login !== author.login);
  const roles = answers.map((answer) => getSpeakerRole(answer.author, thread, people));
  let standing = SCORE_PERCENT.unanswered;
  if (roles.includes('maintainer')) standing = SCORE_PERCENT.answeredByMaintainer;
  else if (roles.length > 0) standing = SCORE_PERCENT.answered;
  const replies = comments.map(({ text }) => text);
  return {
    document: indexDiscussion({ title, firstPost: body, replies, standing }),
    summary: { kind, ref: thread.ref, title, closed },
    keys: [],
  };
}
