import { type Decision, followedName, type Kind, type Status } from '../domain/decision.js';
import { compareText } from '../domain/text.js';
import { openProject } from './project.js';
import { withCatalog } from './with-catalog.js';
import type { Workspace } from './workspace.js';

export interface ListInput {
  status?: Status | undefined;
  kind?: Kind | undefined;
  scope?: string | undefined;
  /** Include the decisions of followed repositories. */
  followed?: boolean | undefined;
}

/** Records without their bodies, by number, and then those with none by date. */
export async function list(workspace: Workspace, input: ListInput = {}): Promise<Decision[]> {
  const { status, kind, scope, followed } = input;
  const found = await withCatalog(await openProject(workspace), (catalog) =>
    status ? catalog.where('status', status, { followed }) : catalog.all({ followed }),
  );
  return found
    .filter((one) => (!kind || one.kind === kind) && (!scope || one.scope.includes(scope)))
    .sort(byNumber);
}

export function byNumber(a: Decision, b: Decision): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (
    compareText(followedName(a.id) ?? '', followedName(b.id) ?? '') ||
    (a.number ?? last) - (b.number ?? last) ||
    compareText(a.proposal.at ?? a.date ?? '', b.proposal.at ?? b.date ?? '') ||
    compareText(a.id, b.id)
  );
}
