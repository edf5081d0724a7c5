import type { Decision } from '../domain/decision.js';
import type { Draft } from './draft.js';
import type { Project } from './project.js';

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
  const touched = await project.write(plan);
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
