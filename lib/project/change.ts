import { type Decision, formatLabel, isInForce } from '../domain/decision.js';
import { listSuccessorIds } from '../domain/supersession.js';
import { excerpt } from '../prose/text.js';
import type { Draft } from './draft.js';
import type { Project } from './project.js';
import { type Notice, notify, type Transition } from './workspace.js';

export interface ChangeResult {
  decision: Decision;
  /** False if the decision was already in that state, so nothing was written. */
  changed: boolean;
}

/**
 * Writes a plan that reports which decisions it touched, and returns those decisions as they are
 * after the write.
 */
export async function changeDecisions(
  project: Project,
  plan: (draft: Draft) => { id: string; changed: boolean }[],
): Promise<ChangeResult[]> {
  const { touched, transitions, warnings } = await project.write((draft) => {
    const touched = plan(draft);
    const transitions = listTransitions(draft);
    return {
      touched,
      transitions,
      warnings: transitions.flatMap((each) => listSuccessorWarnings(draft, each)),
    };
  });
  project.workspace.transitions.push(...transitions);
  for (const warning of warnings) notify(project.workspace, warning);
  return project.read(
    (catalog) =>
      touched.flatMap(({ id, changed }) => {
        const decision = catalog.get(id);
        return decision ? [{ decision, changed }] : [];
      }),
    { reportGaps: true },
  );
}

/** Does the same as `changeDecisions` for a single decision. */
export async function changeDecision(
  project: Project,
  plan: (draft: Draft) => { id: string; changed: boolean },
): Promise<ChangeResult> {
  const [result] = await changeDecisions(project, (draft) => [plan(draft)]);
  if (!result) throw new Error('The decision vanished while it was being written.');
  return result;
}

function listTransitions(draft: Draft): Transition[] {
  const ids = draft.added
    .filter(({ event }) => ['accepted', 'deprecated', 'superseded'].includes(event.type))
    .map(({ event }) => event.decision);
  return [...new Set(ids)].flatMap((id) => {
    const after = draft.get(id);
    return after ? [{ before: draft.catalog.get(id), after }] : [];
  });
}

/** Accepting a superseded decision again does not retire what replaced it, so both are then in force. */
function listSuccessorWarnings(draft: Draft, { before, after }: Transition): Notice[] {
  const ids = new Set(isInForce(after) ? listSuccessorIds(before) : []);
  for (const id of ids) for (const next of listSuccessorIds(draft.get(id))) ids.add(next);
  ids.delete(after.id);
  const label = formatLabel(after);
  return [...ids]
    .flatMap((id) => draft.get(id) ?? [])
    .filter(isInForce)
    .map((successor) => ({
      message: `${formatLabel(successor)} "${excerpt(successor.title, 60)}" replaced ${label}, and both are now in force.`,
      hint: `To keep only ${label}, run \`git decide supersede ${formatLabel(successor)} --by ${label}\`.`,
    }));
}
