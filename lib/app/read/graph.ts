import { type Decision, type EdgeType, type Named, toNamed } from '../../domain/decision.js';
import { byNumber } from '../../domain/order.js';
import type { Catalog } from '../../project/catalog.js';
import { findDecision } from '../../project/find-decision.js';
import type { Workspace } from '../../project/workspace.js';
import { openProject } from '../open/project.js';

export interface GraphEdge {
  from: string;
  to: string;
  type: EdgeType;
}

export interface Graph {
  /** Null for the whole log's graph. */
  root: string | null;
  nodes: Named[];
  edges: GraphEdge[];
}

export interface GraphInput {
  id?: string | number | undefined;
  depth?: number | undefined;
}

/**
 * Returns the decisions within `depth` edges of `id`, in either direction. Without `id`, returns
 * all that have an edge.
 */
export async function readDecisionGraph(
  workspace: Workspace,
  { id, depth }: GraphInput,
): Promise<Graph> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => {
      const root = id === undefined ? null : findDecision(catalog, id);
      const found = root
        ? findNeighbourhood(catalog, root, depth ?? Number.POSITIVE_INFINITY)
        : listConnected(catalog);
      const ids = new Set(found.map((decision) => decision.id));
      return {
        root: root?.id ?? null,
        nodes: found.map(toNamed),
        edges: found.flatMap((from) =>
          from.edges
            .filter(({ to }) => ids.has(to))
            .map(({ type, to }) => ({ from: from.id, to, type })),
        ),
      };
    },
    { reportGaps: true },
  );
}

function findNeighbourhood(catalog: Catalog, root: Decision, depth: number): Decision[] {
  const found = new Map([[root.id, root]]);
  let frontier = [root];
  for (let step = 0; step < depth && frontier.length > 0; step++) {
    const neighbours = frontier.flatMap(({ id, edges }) => [
      ...edges.map(({ to }) => catalog.get(to)),
      ...catalog.where('edge', id),
    ]);
    frontier = [];
    for (const decision of neighbours) {
      if (decision === null || found.has(decision.id)) continue;
      found.set(decision.id, decision);
      frontier.push(decision);
    }
  }
  return [...found.values()];
}

function listConnected(catalog: Catalog): Decision[] {
  const all = catalog.all({ followed: true });
  const targets = new Set(all.flatMap(({ edges }) => edges.map(({ to }) => to)));
  return all.filter(({ id, edges }) => edges.length > 0 || targets.has(id)).sort(byNumber);
}
