// Reads a tracker into the copy: first the forge's lists, then the rest of each thread in them.
import { memoizer } from '../../system/memoize.js';
import { isRefusedWith } from '../../tracker/api-replies.js';
import { fileNumberFor, hasHead, readThreadFile, type StoredThread } from '../../tracker/copy.js';
import type { CopyWriter, FetchPass } from '../../tracker/copy-writer.js';
import type { HostedRepository } from '../../tracker/forge.js';
import { formatThreadTime, threadNumber } from '../../tracker/thread.js';
import { cleanUpdate } from './clean-update.js';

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

/** Closed threads come first, and the newest of them first. */
async function readThreads(
  { hosted, writer, report }: TrackerReading,
  { unread }: FetchPass,
): Promise<void> {
  const queue = Object.entries(unread).sort(
    ([refA, a], [refB, b]) =>
      Number(b.isClosed) - Number(a.isClosed) || threadNumber(refB) - threadNumber(refA),
  );
  const rememberFile = memoizer<StoredThread[]>(1);
  for (const [at, [ref, { commentCount }]] of queue.entries()) {
    const number = fileNumberFor(ref);
    const threads = rememberFile(String(number), () => readThreadFile(writer.folder, number));
    const thread = threads.filter(hasHead).find((one) => one.ref === ref);
    const rest = thread && (await hosted.readRest(thread, commentCount).catch(passOverDeleted));
    const update = rest && (await cleanUpdate(rest));
    delete unread[ref];
    if (!update) continue;
    writer.add([update]);
    report(`thread ${at + 1} of ${queue.length}`);
  }
}

/** A thread that was deleted after it was listed must not hold up every later fetch. */
function passOverDeleted(error: unknown): null {
  if (isRefusedWith(error, 404, 410)) return null;
  throw error;
}
