import type { Decision } from '../../domain/decision.js';
import { findDecision } from '../core/find-decision.js';
import { openProject } from '../core/project.js';
import { withCatalog } from '../core/with-catalog.js';
import type { Workspace } from '../core/workspace.js';

export interface Shown {
  decision: Decision;
  /** The decisions that its edges point at. */
  neighbours: Decision[];
}

export async function show(workspace: Workspace, id: string | number): Promise<Shown> {
  return withCatalog(await openProject(workspace), (catalog) => {
    const decision = findDecision(catalog, id);
    return { decision, neighbours: decision.edges.flatMap(({ to }) => catalog.get(to) ?? []) };
  });
}
