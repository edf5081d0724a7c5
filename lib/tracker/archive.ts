import type { JoinedIndex } from '../search/saved-index.js';
import { readThread, type TrackerCopy } from './copy.js';
import type { EntrySummary } from './index-entry.js';
import type { People } from './people.js';
import type { Thread } from './thread.js';

/** The closed threads and the reverts that this clone knows, ready to be searched. */
export interface TrackerArchive {
  index: JoinedIndex<EntrySummary>;
  /** True for a slot of the index that is no precedent, since it was merged. */
  isMerged(slot: number): boolean;
  copy: TrackerCopy | null;
  people: People;
  /** How many reverts the index holds. */
  reverts: number;
}

export function lookUpThread({ copy }: TrackerArchive, ref: string): Thread | null {
  return copy && readThread(copy.folder, ref);
}
