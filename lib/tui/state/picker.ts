// The picker for superseding. For a proposal, the reviewer picks the decision that it replaces. For
// a decision in force, the reviewer picks its successor.
import {
  isRetirement,
  type ReviewAnswer,
  stampDecisions,
} from '../../app/record/review/answers.js';
import { type Decision, followedName, isInForce } from '../../domain/decision.js';
import { getReviewEntry, type ReviewEntry } from './entry.js';
import { EMPTY_FIELD } from './field.js';
import { getInspection } from './jobs.js';
import { getSelectedRow, toRow } from './rows.js';
import { type State, showStatus } from './state.js';

/** Lists similar decisions first, and then proposals before the other candidates. */
export function openPicker(state: State, entry: ReviewEntry): State {
  const subject = entry.decision;
  const similarIds = getInspection(state, entry)?.similar.map(({ id }) => id) ?? [];
  const rank = ({ id, status }: Decision): number =>
    2 * Number(!similarIds.includes(id)) + Number(status !== 'proposed');
  const candidates = state.board.decisions
    .filter((other) => isCandidate(getReviewEntry(state, other), subject))
    .sort((a, b) => rank(a) - rank(b))
    .map(toRow);
  if (candidates.length === 0) return showStatus(state, 'No other decision is in force.');
  const mode = { name: 'picker' as const, subject, candidates, field: EMPTY_FIELD, cursor: null };
  return { ...state, scroll: 0, zoomed: false, mode };
}

export function pickCandidate(state: State): State {
  const other = getSelectedRow(state)?.decision;
  if (state.mode.name !== 'picker' || !other) return showStatus(state, 'Nothing matches.');
  const { subject } = state.mode;
  const isProposal = subject.status === 'proposed';
  const old = isProposal ? other : subject;
  const successor = isProposal ? subject : other;
  const seen = stampDecisions(old, successor);
  const accepted: ReviewAnswer[] = isInForce(successor)
    ? []
    : [{ type: 'accept', id: successor.id, seen }];
  const step: ReviewAnswer[] = [
    ...accepted,
    { type: 'supersede', id: old.id, by: successor.id, seen },
  ];
  return { ...state, effect: { type: 'vet', step } };
}

function isCandidate({ decision, verdict }: ReviewEntry, subject: Decision): boolean {
  if (decision.id === subject.id || followedName(decision.id) !== null) return false;
  if (verdict && isRetirement(verdict)) return false;
  return isInForce(decision) || (decision.status === 'proposed' && isInForce(subject));
}
