import { type Decision, type EdgeType, type Named, namedOf } from '../../domain/decision.js';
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

/** The decisions within `depth` edges of one, in either direction, or all that have an edge. */
export async function graph(workspace: Workspace, { id, depth }: GraphInput): Promise<Graph> {
  const project = await openProject(workspace);
  return project.read(
    (catalog) => {
      const root = id === undefined ? null : findDecision(catalog, id);
      const found = root
        ? around(catalog, root, depth ?? Number.POSITIVE_INFINITY)
        : connected(catalog);
      const ids = new Set(found.map((one) => one.id));
      return {
        root: root?.id ?? null,
        nodes: found.map(namedOf),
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

function around(catalog: Catalog, root: Decision, depth: number): Decision[] {
  const found = new Map([[root.id, root]]);
  let ring = [root];
  for (let step = 0; step < depth && ring.length > 0; step++) {
    ring = ring
      .flatMap(({ id, edges }) => [
        ...edges.map(({ to }) => catalog.get(to)),
        ...catalog.where('edge', id),
      ])
      .filter(
        (one): one is Decision =>
          one !== null && !found.has(one.id) && Boolean(found.set(one.id, one)),
      );
  }
  return [...found.values()];
}

function connected(catalog: Catalog): Decision[] {
  const all = catalog.all({ followed: true });
  const targets = new Set(all.flatMap(({ edges }) => edges.map(({ to }) => to)));
  return all.filter(({ id, edges }) => edges.length > 0 || targets.has(id)).sort(byNumber);
}
