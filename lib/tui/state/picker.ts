// The picker for superseding. For a proposal, the reviewer picks the decision that it replaces. For
// a decision in force, the reviewer picks its successor.
import { type ReviewAnswer, retires, seenOf } from '../../app/record/review/answers.js';
import { type Decision, followedName, isInForce } from '../../domain/decision.js';
import { entryOf, type ReviewItem } from './entry.js';
import { EMPTY_FIELD } from './field.js';
import { inspectionOf } from './jobs.js';
import { rowOf, selectedRow } from './rows.js';
import { type State, say } from './state.js';

/** Lists similar decisions first, and then proposals before the other candidates. */
export function openPicker(state: State, entry: ReviewItem): State {
  const subject = entry.decision;
  const similarIds = inspectionOf(state, entry)?.similar.map(({ id }) => id) ?? [];
  const rank = ({ id, status }: Decision): number =>
    2 * Number(!similarIds.includes(id)) + Number(status !== 'proposed');
  const candidates = state.board.decisions
    .filter((other) => isCandidate(entryOf(state, other), subject))
    .sort((a, b) => rank(a) - rank(b))
    .map(rowOf);
  if (candidates.length === 0) return say(state, 'No other decision is in force.');
  const mode = { name: 'picker' as const, subject, candidates, field: EMPTY_FIELD, cursor: null };
  return { ...state, scroll: 0, zoomed: false, mode };
}

export function pick(state: State): State {
  const other = selectedRow(state)?.decision;
  if (state.mode.name !== 'picker' || !other) return say(state, 'Nothing matches.');
  const { subject } = state.mode;
  const isProposal = subject.status === 'proposed';
  const old = isProposal ? other : subject;
  const successor = isProposal ? subject : other;
  const seen = seenOf(old, successor);
  const accepted: ReviewAnswer[] = isInForce(successor)
    ? []
    : [{ type: 'accept', id: successor.id, seen }];
  const step: ReviewAnswer[] = [
    ...accepted,
    { type: 'supersede', id: old.id, by: successor.id, seen },
  ];
  return { ...state, effect: { type: 'vet', step } };
}

function isCandidate({ decision, verdict }: ReviewItem, subject: Decision): boolean {
  if (decision.id === subject.id || followedName(decision.id) !== null) return false;
  if (verdict && retires(verdict)) return false;
  return isInForce(decision) || (decision.status === 'proposed' && isInForce(subject));
}
