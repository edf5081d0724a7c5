// Plans each ruling in a draft, and refuses rulings that the lifecycle does not allow. Each `plan…`
// function returns false if the decision is already in the requested state.
import { type Decision, formatLabel, isLive } from '../domain/decision.js';
import { UserError } from '../domain/errors.js';
import { isEventuallySupersededBy, listSuccessorIds } from '../domain/supersession.js';
import type { Draft } from './draft.js';

/** Accepts the newest revision, and supersedes the decisions that it says it supersedes. */
export function planAccept(draft: Draft, id: string, reason?: string): boolean {
  const decision = requireDecision(draft, id);
  const { status, amendment, proposal, raced, number, source } = decision;
  const before = getSignedDecision(draft, id);
  if (status === 'accepted' && !amendment && raced.length === 0) return false;
  const newNumber = number === null && source === null ? draft.nextNumber() : undefined;
  draft.add(id, {
    type: 'accepted',
    revision: (amendment ?? proposal).revision,
    number: newNumber,
    reason,
  });
  // A decision that an earlier revision superseded may since have been restored on purpose.
  const settled = status === 'accepted' && amendment ? before.edges : [];
  for (const { type, to } of getSignedDecision(draft, id).edges) {
    const isNew = !settled.some((edge) => edge.type === type && edge.to === to);
    if (type === 'supersedes' && isNew && draft.get(to)) markSuperseded(draft, to, id, reason);
  }
  return true;
}

/** Declines a proposal, or the amendment that waits on a decision. */
export function planReject(draft: Draft, id: string, reason: string): boolean {
  const decision = requireDecision(draft, id);
  const { status, amendment, proposal, raced } = decision;
  if (status !== 'proposed' && !amendment && raced.length === 0) {
    if (status === 'rejected') return false;
    throw transitionError(
      decision,
      'there is no proposal to reject',
      '`git decide deprecate` retires a decision.',
    );
  }
  draft.add(id, { type: 'rejected', revision: (amendment ?? proposal).revision, reason });
  return true;
}

export function planDeprecate(draft: Draft, id: string, reason?: string): boolean {
  const decision = requireDecision(draft, id);
  if (decision.status !== 'accepted' && decision.raced.length === 0) {
    if (decision.status === 'deprecated') return false;
    throw transitionError(
      decision,
      'it is not in force',
      '`git decide reject` declines a proposal.',
    );
  }
  draft.add(id, { type: 'deprecated', revision: decision.proposal.revision, reason });
  return true;
}

/** Changes both records together. A successor that is only proposed is accepted too. */
export function planSupersede(
  draft: Draft,
  id: string,
  successorId: string,
  reason?: string,
): boolean {
  requireNoCycle(draft, id, successorId);
  const successor = requireDecision(draft, successorId);
  if (!isLive(successor)) {
    throw transitionError(
      successor,
      'it cannot replace another',
      'Accept it first, or name a decision in force.',
    );
  }
  const accepted = successor.status === 'proposed' && planAccept(draft, successorId, reason);
  const retired = markSuperseded(draft, id, successorId, reason);
  const { edges } = getSignedDecision(draft, successorId);
  if (!edges.some(({ type, to }) => type === 'supersedes' && to === id)) {
    draft.add(successorId, { type: 'connected', edge: { type: 'supersedes', to: id } });
  }
  return accepted || retired;
}

export function requireNoCycle(draft: Draft, id: string, successorId: string): void {
  if (
    id !== successorId &&
    !isEventuallySupersededBy((other) => draft.getSigned(other), successorId, id)
  )
    return;
  const old = formatLabel(requireDecision(draft, id));
  const successor = formatLabel(requireDecision(draft, successorId));
  const cause = id === successorId ? 'itself' : `${old}, which supersedes it`;
  throw new UserError('cycle', `${successor} cannot supersede ${cause}: that would be a cycle.`, {
    hint: `To go back to an old choice, propose it anew with --supersedes ${old}.`,
  });
}

function markSuperseded(
  draft: Draft,
  id: string,
  successor: string,
  reason: string | undefined,
): boolean {
  const old = requireDecision(draft, id);
  if (listSuccessorIds(getSignedDecision(draft, id)).includes(successor) && old.raced.length === 0)
    return false;
  requireNoCycle(draft, id, successor);
  draft.add(id, { type: 'superseded', revision: old.proposal.revision, successor, reason });
  return true;
}

export function requireDecision(draft: Draft, id: string): Decision {
  const decision = draft.get(id);
  if (decision) return decision;
  throw new UserError('unknown-decision', `${id} is no longer in the log.`, {
    hint: 'Run `git decide list` to see what is here.',
  });
}

/**
 * Returns the decision as reviewers signed it, so that an unsigned edge never decides what a ruling
 * retires.
 */
function getSignedDecision(draft: Draft, id: string): Decision {
  return draft.getSigned(id) ?? requireDecision(draft, id);
}

function transitionError(decision: Decision, why: string, hint: string): UserError {
  return new UserError(
    'bad-transition',
    `${formatLabel(decision)} is ${decision.status}, so ${why}.`,
    {
      hint,
    },
  );
}
