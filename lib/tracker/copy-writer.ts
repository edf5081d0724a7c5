// Writes the copy. A save replaces the thread files, then the progress, then the state. If it is
// cut short, the next fetch applies the same updates again, which changes nothing.
import fs from 'node:fs';
import path from 'node:path';
import { getErrorMessage, UserError } from '../domain/errors.js';
import { readChecked, serializeChecked } from '../system/checked-file.js';
import { writeAtomically } from '../system/files.js';
import { distinctBy, groupBy } from '../system/lists.js';
import {
  COPY_VERSION,
  type CopyState,
  getFileNumber,
  hasHead,
  readThreadFile,
  type StoredThread,
  serializeThreads,
  stateFile,
  threadFile,
} from './copy.js';
import type { ThreadUpdate } from './forge.js';
import { threadNumber } from './thread.js';

/**
 * The state that only a fetch needs. It is kept apart from `CopyState`, which every `check` reads.
 */
interface FetchProgress {
  version: typeof COPY_VERSION;
  /** Identifies the forge and the repository. Renaming the repository does not change it. */
  source: string;
  /** The forge's time at the start of the last pass that finished. */
  finished: string | null;
  pass: FetchPass | null;
  /** How many threads each file holds, by its number. */
  counts: Record<string, number>;
}

/** One reading of all that changed since the pass before. It can take several runs. */
export interface FetchPass {
  /** The forge's time when the pass started. */
  started: string;
  /**
   * The bookmark of each list that was begun, by name. Null for a list that was read to its end.
   */
  bookmarks: Record<string, string | null>;
  /** The threads that were listed but have not been read in full, by ref. */
  unread: Record<string, { isClosed: boolean; commentCount: number }>;
}

/**
 * How many pages or threads are added between saves. This bounds memory use, and the work that is
 * lost if the process is killed.
 */
const BATCHES_PER_SAVE = 20;

export class CopyWriter {
  readonly folder: string;
  readonly progress: FetchProgress;
  readonly #names: Pick<CopyState, 'forge' | 'repository'>;
  readonly #requireLock: () => void;
  #batches: ThreadUpdate[][] = [];

  /** Continues the copy in `folder` if it has the same source, and otherwise deletes that copy. */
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

  /** Adds the updates of one page or one thread. `progress` must already count them as read. */
  add(updates: ThreadUpdate[]): void {
    if (this.#batches.push(updates) >= BATCHES_PER_SAVE) this.save();
  }

  save(): void {
    this.#requireLock();
    const byFile = groupBy(this.#batches.flat(), ({ ref }) => String(getFileNumber(ref)));
    for (const [number, updates] of byFile) {
      const before = readThreadFile(this.folder, Number(number));
      const threads = applyUpdates(before, updates);
      const text = serializeThreads(threads);
      if (text !== serializeThreads(before))
        writeCopyFile(threadFile(this.folder, Number(number)), text);
      this.progress.counts[number] = threads.filter(hasHead).length;
    }
    this.#batches = [];
    writeCopyFile(progressFile(this.folder), serializeChecked(this.progress));
    // A first fetch that got nothing leaves no copy for others to find.
    const { state } = this;
    if (state.threads > 0 || state.complete)
      writeCopyFile(stateFile(this.folder), serializeChecked(state));
  }
}

/** Returns null if there is no copy, or none that a fetch can continue. */
export function readProgress(folder: string): FetchProgress | null {
  const progress = readChecked<FetchProgress>(progressFile(folder));
  return progress?.version === COPY_VERSION ? progress : null;
}

/**
 * Deletes the state and progress files first, so that a half-deleted copy is not taken for a copy.
 */
export function deleteCopy(folder: string): void {
  for (const target of [stateFile(folder), progressFile(folder), folder])
    fs.rmSync(target, { recursive: true, force: true });
}

function progressFile(folder: string): string {
  return path.join(folder, 'progress');
}

/** A killed fetch leaves a temporary file, which may hold text since deleted from the tracker. */
function removeHalfWrittenFiles(folder: string): void {
  for (const parent of [folder, path.dirname(threadFile(folder, 0))].filter(fs.existsSync)) {
    const names = fs.readdirSync(parent).filter((name) => name.startsWith('tmp_obj_'));
    for (const name of names) fs.rmSync(path.join(parent, name), { force: true });
  }
}

function applyUpdates(stored: StoredThread[], updates: ThreadUpdate[]): StoredThread[] {
  const threads = new Map(stored.map((thread) => [thread.ref, thread]));
  for (const [ref, threadUpdates] of groupBy(updates, (update) => update.ref)) {
    let { head = null, comments = [] } = threads.get(ref) ?? {};
    for (const { head: newHead, comments: added = [], replaces = [] } of threadUpdates) {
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

function writeCopyFile(file: string, text: string): void {
  try {
    writeAtomically(file, text, { durable: true });
  } catch (cause) {
    throw new UserError(
      'storage',
      `The copy of the tracker could not be saved: ${getErrorMessage(cause)}.`,
      {
        hint: 'Check free space and permissions. The next fetch goes on from what was saved before.',
        cause,
      },
    );
  }
}
