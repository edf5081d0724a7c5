import { stampDecisions } from '../app/record/review/answers.js';
import { toFailure } from '../domain/errors.js';
import type { Workspace } from '../project/workspace.js';
import { getReviewEntry, listStandingAnswers } from './state/entry.js';
import type { Action } from './state/reducer.js';
import type { ReviewEffect, State } from './state/state.js';
import type { HeldTerminal } from './terminal/terminal.js';

interface EffectContext {
  workspace: Workspace;
  terminal: HeldTerminal;
}

type RunnableEffect = Exclude<ReviewEffect, { type: 'exit' }>;

/** Runs an effect that the reducer asked for, and returns the action that reports the outcome. */
export async function runEffect(
  effect: RunnableEffect,
  state: State,
  context: EffectContext,
): Promise<Action | null> {
  try {
    return await dispatchEffect(effect, state, context);
  } catch (error) {
    const { message, hint } = toFailure(error);
    // The hint says where the edited text is kept. The status line is soon overwritten, so the hint
    // is also added to the workspace's notices.
    if (effect.type === 'edit') context.workspace.notices.push({ message, hint });
    return { type: 'notice', status: { text: message, tone: 'red' } };
  }
}

async function dispatchEffect(
  effect: RunnableEffect,
  state: State,
  context: EffectContext,
): Promise<Action | null> {
  if (effect.type === 'edit') return runEditor(effect.id, state, context);
  if (effect.type === 'vet') {
    const { validateStep } = await import('../app/record/review/save.js');
    return {
      type: 'answered',
      step: await validateStep(context.workspace, listStandingAnswers(state), effect.step),
    };
  }
  // Signals the whole process group, as the terminal would: git is waiting for this process, and
  // must stop too.
  await context.terminal.lend(() => process.kill(0, 'SIGTSTP'));
  return null;
}

async function runEditor(
  id: string,
  state: State,
  { workspace, terminal }: EffectContext,
): Promise<Action | null> {
  const decision = state.byId.get(id);
  if (!decision) return null;
  const { editDecision } = await import('../app/record/review/edit.js');
  const earlier = getReviewEntry(state, decision).edit?.fields;
  const edited = await terminal.lend(() => editDecision(workspace, id, earlier));
  if (!edited) return { type: 'notice', status: { text: 'You made no change.', tone: 'dim' } };
  return { type: 'answered', step: [{ ...edited, id, seen: stampDecisions(decision) }] };
}
