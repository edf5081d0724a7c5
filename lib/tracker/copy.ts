// This clone's copy of the tracker: one file of state, and one file for each hundred thread numbers.
// A fetch replaces each file in one rename, and the state last, so the state never claims too much.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../domain/errors.js';
import { readChecked } from '../system/checked-file.js';
import { readOrNull } from '../system/files.js';
import { statePath } from '../system/state-files.js';
import { type Thread, type ThreadHead, threadNumber } from './thread.js';

export const COPY_VERSION = 1;
const NUMBERS_PER_FILE = 100;

export interface CopyState {
  version: typeof COPY_VERSION;
  forge: string;
  /** As `owner/name`. */
  repository: string;
  threads: number;
  /** True once a fetch has read the whole tracker. */
  complete: boolean;
  /** The forge's time at the start of the last fetch that finished, or else of the first one. */
  asOf: string;
}

export interface TrackerCopy {
  folder: string;
  state: CopyState;
}

/** One line of a thread file. Comments can arrive before the head of their thread. */
export interface StoredThread extends Omit<Thread, 'head'> {
  head: ThreadHead | null;
}

/** `stateDir` is the repository's folder for local state. */
export function copyFolder(stateDir: string): string {
  return statePath({ stateDir }, 'tracker');
}

export function stateFile(folder: string): string {
  return path.join(folder, 'state');
}

/** Returns null if this clone has no copy, or none that this release can read. */
export function openCopy(stateDir: string): TrackerCopy | null {
  const folder = copyFolder(stateDir);
  const state = readChecked<CopyState>(stateFile(folder));
  return state?.version === COPY_VERSION ? { folder, state } : null;
}

/** Returns the number of the file that holds a thread. */
export function getFileNumber(ref: string): number {
  return Math.floor(threadNumber(ref) / NUMBERS_PER_FILE);
}

export function threadFile(folder: string, fileNumber: number): string {
  return path.join(folder, 'threads', `${fileNumber}.jsonl`);
}

/** Returns the numbers of the thread files, lowest first. */
export function listThreadFiles(folder: string): number[] {
  const threads = path.dirname(threadFile(folder, 0));
  const names = fs.existsSync(threads) ? fs.readdirSync(threads) : [];
  return names
    .filter((name) => /^\d+\.jsonl$/.test(name))
    .map((name) => Number.parseInt(name, 10))
    .sort((a, b) => a - b);
}

/**
 * Returns the text of a thread file. Each line starts with its `ref`, which `readThread` looks for.
 */
export function serializeThreads(threads: StoredThread[]): string {
  return threads
    .map(({ ref, head, comments }) => `${JSON.stringify({ ref, head, comments })}\n`)
    .join('');
}

export function readThreadFile(folder: string, fileNumber: number): StoredThread[] {
  const file = threadFile(folder, fileNumber);
  const lines = readOrNull(file)?.toString().split('\n') ?? [];
  return lines.filter(Boolean).map((line) => parseLine(file, line));
}

/** Returns null if the copy lacks the thread. Only that thread's line is parsed. */
export function readThread(folder: string, ref: string): Thread | null {
  const file = threadFile(folder, getFileNumber(ref));
  const bytes = readOrNull(file);
  const start = bytes?.indexOf(`{"ref":${JSON.stringify(ref)},`) ?? -1;
  if (!bytes || start < 0) return null;
  const thread = parseLine(file, bytes.toString('utf8', start, bytes.indexOf('\n', start)));
  return hasHead(thread) ? thread : null;
}

export function hasHead(thread: StoredThread): thread is Thread {
  return thread.head !== null;
}

function parseLine(file: string, line: string): StoredThread {
  try {
    return JSON.parse(line);
  } catch (cause) {
    throw new UserError('storage', `The copy of the tracker is damaged, in ${file}.`, {
      hint: 'Run `git decide tracker forget`, and then `git decide tracker fetch`.',
      cause,
    });
  }
}
