// Writes the copy. A save replaces the thread files, then the progress, then the state. If it is
// cut short, the next fetch applies the same updates again, which changes nothing.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../domain/errors.js';
import { readChecked, serializeChecked } from '../system/checked-file.js';
import { writeAtomically } from '../system/files.js';
import { distinctBy, groupBy } from '../system/lists.js';
import {
  COPY_VERSION,
  type CopyState,
  fileNumberFor,
  hasHead,
  readThreadFile,
  type StoredThread,
  serializeThreads,
  stateFile,
  threadFile,
} from './copy.js';
import type { ThreadUpdate } from './forge.js';
import { threadNumber } from './thread.js';

/** What only a fetch needs to know. It is kept apart from the state, which every `check` reads. */
interface FetchProgress {
  version: typeof COPY_VERSION;
  /** Names the forge and the repository, in a way that a rename leaves alone. */
  source: string;
  /** The forge's time at the start of the last pass that finished. */
  finished: string | null;
  pass: FetchPass | null;
  /** How many threads each file holds, by its number. */
  counts: Record<string, number>;
}

/** One reading of all that changed since the pass before. It can take several runs. */
export interface FetchPass {
  /** The forge's time. */
  started: string;
  /** Where each list that was begun stands, by its name. Null for one that was read to its end. */
  bookmarks: Record<string, string | null>;
  /** The threads that a list gave and whose rest is still to be read, by ref. */
  unread: Record<string, { isClosed: boolean; commentCount: number }>;
}

/** How many pages or threads are taken between saves. It bounds memory, and what a kill loses. */
const BATCHES_PER_SAVE = 20;

export class CopyWriter {
  readonly folder: string;
  readonly progress: FetchProgress;
  readonly #names: Pick<CopyState, 'forge' | 'repository'>;
  readonly #requireLock: () => void;
  #batches: ThreadUpdate[][] = [];

  /** Goes on with the copy in `folder` if it has the same source, and otherwise deletes it. */
  constructor(
    folder: string,
    { source, ...names }: Pick<CopyState, 'forge' | 'repository'> & { source: string },
    requireLock: () => void,
  ) {
    this.folder = folder;
    this.#names = names;
    this.#requireLock = requireLock;
    const saved = readProgress(folder);
    if (saved?.source === source) {
      this.progress = saved;
      removeHalfWrittenFiles(folder);
    } else {
      this.progress = { version: COPY_VERSION, source, finished: null, pass: null, counts: {} };
      deleteCopy(folder);
    }
  }

  get state(): CopyState {
    const { finished, pass, counts } = this.progress;
    return {
      version: COPY_VERSION,
      ...this.#names,
      threads: Object.values(counts).reduce((sum, count) => sum + count, 0),
      complete: finished !== null,
      asOf: finished ?? pass?.started ?? '',
    };
  }

  /** Takes the updates of one page or one thread. `progress` must already count them as read. */
  add(updates: ThreadUpdate[]): void {
    if (this.#batches.push(updates) >= BATCHES_PER_SAVE) this.save();
  }

  save(): void {
    this.#requireLock();
    const byFile = groupBy(this.#batches.flat(), ({ ref }) => String(fileNumberFor(ref)));
    for (const [number, updates] of byFile) {
      const before = readThreadFile(this.folder, Number(number));
      const threads = applyUpdates(before, updates);
      const text = serializeThreads(threads);
      if (text !== serializeThreads(before)) write(threadFile(this.folder, Number(number)), text);
      this.progress.counts[number] = threads.filter(hasHead).length;
    }
    this.#batches = [];
    write(progressFile(this.folder), serializeChecked(this.progress));
    // A first fetch that got nothing leaves no copy for others to find.
    const { state } = this;
    if (state.threads > 0 || state.complete) write(stateFile(this.folder), serializeChecked(state));
  }
}

/** Null where there is no copy, or none that a fetch can go on with. */
export function readProgress(folder: string): FetchProgress | null {
  const progress = readChecked<FetchProgress>(progressFile(folder));
  return progress?.version === COPY_VERSION ? progress : null;
}

/** The files that vouch for the threads go first, so that a half-deleted copy is no copy. */
export function deleteCopy(folder: string): void {
  for (const target of [stateFile(folder), progressFile(folder), folder])
    fs.rmSync(target, { recursive: true, force: true });
}

function progressFile(folder: string): string {
  return path.join(folder, 'progress');
}

/** A killed fetch leaves the file that it was writing, whose text may since have been deleted. */
function removeHalfWrittenFiles(folder: string): void {
  for (const parent of [folder, path.dirname(threadFile(folder, 0))].filter(fs.existsSync)) {
    const names = fs.readdirSync(parent).filter((name) => name.startsWith('tmp_obj_'));
    for (const name of names) fs.rmSync(path.join(parent, name), { force: true });
  }
}

function applyUpdates(stored: StoredThread[], updates: ThreadUpdate[]): StoredThread[] {
  const threads = new Map(stored.map((thread) => [thread.ref, thread]));
  for (const [ref, some] of groupBy(updates, (update) => update.ref)) {
    let { head = null, comments = [] } = threads.get(ref) ?? {};
    for (const { head: newHead, comments: added = [], replaces = [] } of some) {
      head = newHead ?? head;
      comments = [...comments.filter(({ kind }) => !replaces.includes(kind)), ...added];
    }
    const distinct = distinctBy(comments, ({ kind, id }) => `${kind} ${id}`)
      // An approval without words says nothing. An empty comment stays, since the forge counts it.
      .filter(({ kind, text }) => kind !== 'review' || text !== '')
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || a.id - b.id);
    threads.set(ref, { ref, head, comments: distinct });
  }
  return [...threads.values()].sort((a, b) => threadNumber(a.ref) - threadNumber(b.ref));
}

function write(file: string, text: string): void {
  try {
    writeAtomically(file, text, { durable: true });
  } catch (cause) {
    throw new UserError(
      'storage',
      `The copy of the tracker could not be saved: ${messageOf(cause)}.`,
      {
        hint: 'Check free space and permissions. The next fetch goes on from what was saved before.',
        cause,
      },
    );
  }
}
