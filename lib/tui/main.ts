import { readReviewBoard } from '../app/record/review/board.js';
import type { SavedDraft } from '../app/record/review/saved-draft.js';
import type { Workspace } from '../project/workspace.js';
import { type ReviewOutcome, ReviewSession } from './session.js';
import { HeldTerminal } from './terminal/terminal.js';

/** Runs the review screen until the user leaves it. Nothing is written except `draft`. */
export async function openReview(workspace: Workspace, draft: SavedDraft): Promise<ReviewOutcome> {
  const board = await readReviewBoard(workspace);
  return new ReviewSession(
    workspace,
    new HeldTerminal(process.stdin, process.stdout),
    draft,
    board,
  ).run();
}
