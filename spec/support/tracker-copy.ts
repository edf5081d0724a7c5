// Writes a copy of a tracker straight to disk, for specs that are not about fetching one.
import fs from 'node:fs';
import { writeChecked } from '../../lib/system/checked-file.js';
import { writeAtomically } from '../../lib/system/files.js';
import { groupBy } from '../../lib/system/lists.js';
import {
  COPY_VERSION,
  copyFolder,
  getFileNumber,
  serializeThreads,
  stateFile,
  threadFile,
} from '../../lib/tracker/copy.js';
import type { Thread, ThreadComment, ThreadHead } from '../../lib/tracker/thread.js';
import type { Folder } from './sandbox.js';

type CommentSketch = [login: string, text: string, more?: Partial<ThreadComment>];

export interface ThreadSketch extends Partial<Omit<ThreadHead, 'author' | 'closedBy'>> {
  title: string;
  author?: string;
  closedBy?: string | null;
  comments?: CommentSketch[];
}

/** By default, a pull request by "visitor" that "keeper" closed unmerged in March 2020. */
export function sketchThread(ref: string | number, sketch: ThreadSketch): Thread {
  const { author = 'visitor', closedBy = 'keeper', comments = [], ...head } = sketch;
  const number = Number(String(ref).replace(/^[#!]/, ''));
  return {
    ref: typeof ref === 'number' ? `#${ref}` : ref,
    head: {
      kind: 'pull',
      url: `https://forge.example/team/library/pull/${number}`,
      body: '',
      opened: '2020-03-01T00:00:00Z',
      closed: '2020-03-09T00:00:00Z',
      merged: false,
      closedAs: null,
      ...head,
      author: { login: author },
      closedBy: closedBy === null || head.closed === null ? null : { login: closedBy },
    },
    comments: comments.map(([login, text, more], at) => ({
      id: number * 1000 + at,
      kind: 'comment',
      author: { login },
      at: new Date(Date.parse('2020-03-02T00:00:00Z') + at * 60_000).toISOString(),
      text,
      ...more,
    })),
  };
}

/** Replaces the threads of the repository's copy. */
export function writeTrackerCopy(repo: Folder, threads: Thread[], state = {}): Folder {
  const folder = copyFolder(repo.path('.git/decide'));
  fs.rmSync(`${folder}/threads`, { recursive: true, force: true });
  for (const [number, some] of groupBy(threads, ({ ref }) => String(getFileNumber(ref))))
    writeAtomically(threadFile(folder, Number(number)), serializeThreads(some));
  writeChecked(stateFile(folder), {
    version: COPY_VERSION,
    forge: 'github',
    repository: 'team/library',
    threads: threads.length,
    complete: true,
    asOf: '2024-05-01T00:00:00Z',
    ...state,
  });
  return repo;
}
