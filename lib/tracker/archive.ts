import type { JoinedIndex } from '../search/saved-index.js';
import { readThread, type TrackerCopy } from './copy.js';
import type { EntrySummary } from './index-entry.js';
import type { People } from './people.js';
import type { Thread } from './thread.js';

/** The closed threads and the reverts that this clone knows, ready to be searched. */
export interface TrackerArchive {
  index: JoinedIndex<EntrySummary>;
  /** Returns true if the entry in this slot was merged, and so is not a precedent. */
  isMerged(slot: number): boolean;
  copy: TrackerCopy | null;
  people: People;
  /** How many reverts the index holds. */
  reverts: number;
}

export function lookUpThread({ copy }: TrackerArchive, ref: string): Thread | null {
  return copy && readThread(copy.folder, ref);
}
