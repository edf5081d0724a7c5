import { completeContent, type Decision } from '../../domain/decision.js';
import type { Draft } from '../../project/draft.js';

const TAKEN_BACK = 'Later in the conversation, this was taken back.';

/** Only a person can reject a proposal, so this adds a note to it for the reviewer. */
export function planTakenBack(draft: Draft, decision: Decision, note = TAKEN_BACK): boolean {
  const { id, status, local, proposal } = decision;
  if (status !== 'proposed' || !local || draft.get(id)?.body !== '') return false;
  const content = completeContent({ ...decision, body: note });
  draft.add(id, { type: 'amended', content, evidence: proposal.evidence, origin: proposal.origin });
  return true;
}
