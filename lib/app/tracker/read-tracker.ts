// Reads a tracker into the copy: first the forge's lists, then the rest of each thread in them.
import { dropHtmlComments, dropUnprintable } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import { createMemoizer } from '../../system/memoize.js';
import { isRefusedWith } from '../../tracker/api-replies.js';
import { getFileNumber, hasHead, readThreadFile, type StoredThread } from '../../tracker/copy.js';
import type { CopyWriter, FetchPass } from '../../tracker/copy-writer.js';
import type { HostedRepository, ThreadUpdate } from '../../tracker/forge.js';
import { formatThreadTime, threadNumber } from '../../tracker/thread.js';

export interface TrackerReading {
  hosted: HostedRepository;
  writer: CopyWriter;
  report(text: string): void;
}

/** A forge's replicas lag, so a change can show up in its lists a little after its own time. */
const OVERLAP_MS = 60_000;

/** Finishes any pass that an earlier run began, and then reads what changed up to the forge's `now`. */
export async function readTracker(reading: TrackerReading, now: Date): Promise<void> {
  const { writer } = reading;
  const started = formatThreadTime(now);
  try {
    if (writer.progress.pass) await runPass(reading, writer.progress.pass);
    await runPass(reading, { started, bookmarks: {}, unread: {} });
  } finally {
    writer.save();
  }
}

async function runPass(reading: TrackerReading, pass: FetchPass): Promise<void> {
  const { progress } = reading.writer;
  progress.pass = pass;
  await readLists(reading, pass);
  await readThreads(reading, pass);
  progress.finished = pass.started;
  progress.pass = null;
}

async function readLists(
  { hosted, writer, report }: TrackerReading,
  { bookmarks, unread }: FetchPass,
): Promise<void> {
  const { finished } = writer.progress;
  const since = finished && formatThreadTime(new Date(Date.parse(finished) - OVERLAP_MS));
  for (const [name, list] of Object.entries(hosted.listChanges(since))) {
    if (bookmarks[name] === null) continue;
    let count = 0;
    for await (const page of list(bookmarks[name] ?? null)) {
      const updates = await Promise.all(page.updates.map(cleanUpdate));
      for (const { ref, head, commentCount = 0 } of updates)
        if (head) unread[ref] = { isClosed: head.closed !== null, commentCount };
      bookmarks[name] = page.bookmark;
      writer.add(updates);
      count += updates.length;
      report(`${count} ${name}`);
    }
    bookmarks[name] = null;
  }
  writer.save();
}

/** Reads the rest of each unread thread: closed threads before open ones, and newest first. */
async function readThreads(
  { hosted, writer, report }: TrackerReading,
  { unread }: FetchPass,
): Promise<void> {
  const queue = Object.entries(unread).sort(
    ([refA, a], [refB, b]) =>
      Number(b.isClosed) - Number(a.isClosed) || threadNumber(refB) - threadNumber(refA),
  );
  const rememberFile = createMemoizer<StoredThread[]>(1);
  for (const [index, [ref, { commentCount }]] of queue.entries()) {
    const number = getFileNumber(ref);
    const threads = rememberFile(String(number), () => readThreadFile(writer.folder, number));
    const thread = threads.filter(hasHead).find((stored) => stored.ref === ref);
    const rest = thread && (await hosted.readRest(thread, commentCount).catch(ignoreDeletedThread));
    const update = rest && (await cleanUpdate(rest));
    delete unread[ref];
    if (!update) continue;
    writer.add([update]);
    report(`thread ${index + 1} of ${queue.length}`);
  }
}

/** A thread that was deleted after it was listed must not hold up every later fetch. */
function ignoreDeletedThread(error: unknown): null {
  if (isRefusedWith(error, 404, 410)) return null;
  throw error;
}

/** Anyone can write in a tracker, so hidden text and credentials are removed before saving. */
async function cleanUpdate(given: ThreadUpdate): Promise<ThreadUpdate> {
  // Control characters are removed from every field first, since one could split a credential.
  const update: ThreadUpdate = JSON.parse(JSON.stringify(given), (_, value) =>
    typeof value === 'string' ? dropUnprintable(value) : value,
  );
  if (update.head) {
    update.head.title = await redact(update.head.title);
    update.head.body = await cleanMarkdown(update.head.body);
  }
  for (const comment of update.comments ?? []) comment.text = await cleanMarkdown(comment.text);
  return update;
}

function cleanMarkdown(text: string): Promise<string> {
  return redact(dropHtmlComments(text).trim());
}
