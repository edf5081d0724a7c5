// Remembers the rulings that were made in this clone, so that `undo` can find the last one.
import { type DecisionEvent, type EventType, isRuling } from '../domain/event.js';
import type { Repository } from '../git/repository.js';
import { readChecked, writeChecked } from '../system/checked-file.js';
import { statePath } from '../system/state-files.js';

export interface OwnRuling {
  type: EventType;
  decision: string;
  event: string;
}

const MAX_COMMANDS = 20;

/** Returns the rulings of each command or review, with the oldest command first. */
export function readOwnRulings(repo: Repository): OwnRuling[][] {
  return readChecked<OwnRuling[][]>(statePath(repo, 'rulings')) ?? [];
}

/** Remembers the rulings that one command wrote, and the edges that came with them. */
export function rememberOwnRulings(
  repo: Repository,
  written: { id: string; event: DecisionEvent }[],
): void {
  if (!written.some(({ event }) => isRuling(event) && !event.undoes)) return;
  // A ruling with no author is a document's own.
  if (written.some(({ event }) => isRuling(event) && !event.by)) {
    rememberFinalRuling(repo, 'imported');
    return;
  }
  const rulings = written
    .filter(({ event }) => isRuling(event) || event.type === 'connected')
    .map(({ id, event }) => ({ type: event.type, decision: event.decision, event: id }));
  writeChecked(statePath(repo, 'rulings'), [...readOwnRulings(repo), rulings].slice(-MAX_COMMANDS));
}

/** Remembers a ruling that cannot be taken back, so that `undo` does not reach past it. */
export function rememberFinalRuling(repo: Repository, type: 'imported' | 'purged'): void {
  writeChecked(statePath(repo, 'rulings'), [[{ type, decision: '', event: '' }]]);
}
