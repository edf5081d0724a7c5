// A caveat tells the reviewer how a proposed rule differs from its source. It is no part of the
// decision, so it is kept in this clone and never reaches the log or an agent.
import { readChecked, writeChecked } from '../../../system/checked-file.js';
import { statePath } from '../../../system/state-files.js';

/** The caveats of each proposal, by its id. */
export type Caveats = Record<string, string[]>;

export function readCaveats(repo: { stateDir: string }): Caveats {
  return readChecked(statePath(repo, 'caveats')) ?? {};
}

/** Saves `added`, and drops the earlier caveats of every proposal that is not among `waiting`. */
export function saveCaveats(repo: { stateDir: string }, added: Caveats, waiting: string[]): void {
  const kept = Object.entries(readCaveats(repo)).filter(([id]) => waiting.includes(id));
  writeChecked(statePath(repo, 'caveats'), { ...Object.fromEntries(kept), ...added });
}
