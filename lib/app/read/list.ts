import { type Decision, hasScope, type Kind, type Status } from '../../domain/decision.js';
import { byNumber } from '../../domain/order.js';
import type { Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';

export interface ListInput {
  status?: Status | undefined;
  kind?: Kind | undefined;
  scope?: string | undefined;
  /** Include the decisions of followed repositories. */
  followed?: boolean | undefined;
}

/**
 * Lists records without their bodies, sorted by number. Records with no number come last, sorted by
 * date.
 */
export async function list(workspace: Workspace, input: ListInput = {}): Promise<Decision[]> {
  const { status, kind, scope, followed } = input;
  const project = await openProject(workspace);
  const found = await project.read(
    (catalog) =>
      status ? catalog.where('status', status, { followed }) : catalog.all({ followed }),
    { reportGaps: true },
  );
  return found
    .filter(
      (decision) => (!kind || decision.kind === kind) && (!scope || hasScope(decision, scope)),
    )
    .sort(byNumber);
}
