import type { Graph, GraphEdge } from '../app/read/graph.js';
import { type EdgeType, formatLabel, type Named } from '../domain/decision.js';
import { excerpt } from '../prose/text.js';
import type { Style } from '../system/colour.js';
import { distinctBy } from '../system/lists.js';
import { formatHeadline, statusText } from './decision-text.js';

export const GRAPH_RENDERERS: Record<
  'tree' | 'mermaid' | 'dot',
  (graph: Graph, style: Style) => string
> = { tree: drawTree, mermaid: drawMermaid, dot: drawDot };

const REVERSE_LABELS: Record<EdgeType, string> = {
  supersedes: 'superseded by',
  superseded_by: 'supersedes',
  depends_on: 'needed by',
  related_to: 'related to',
};
// Beyond this depth, a long chain continues as a new tree instead of running off the screen.
const MAX_DEPTH = 20;

function drawTree(graph: Graph, style: Style): string {
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const undrawnEdges = new Map(graph.nodes.map(({ id }) => [id, new Set<GraphEdge>()]));
  for (const edge of listDistinctEdges(graph))
    for (const end of [edge.from, edge.to]) undrawnEdges.get(end)?.add(edge);
  const lines: string[] = [];
  const name = (node: Named): string =>
    `${formatHeadline(node, style)} (${statusText(node, style)})`;
  const drawBranches = (id: string, indent: string): void => {
    const edges = [...(undrawnEdges.get(id) ?? [])];
    for (const edge of edges)
      for (const end of [edge.from, edge.to]) undrawnEdges.get(end)?.delete(edge);
    for (const [index, { from, to, type }] of edges.entries()) {
      const other = nodes.get(from === id ? to : from) as Named;
      const isLast = index === edges.length - 1;
      const relation = from === id ? type.replace('_', ' ') : REVERSE_LABELS[type];
      lines.push(`${indent}${isLast ? '└─' : '├─'} ${style.dim(relation)} ${name(other)}`);
      if (indent.length < MAX_DEPTH * 3)
        drawBranches(other.id, `${indent}${isLast ? '   ' : '│  '}`);
    }
  };
  const rank = ({ id, status }: Named): number => {
    if (id === graph.root) return 0;
    return status === 'accepted' ? 1 : 2;
  };
  for (const node of graph.nodes.toSorted((a, b) => rank(a) - rank(b))) {
    if (undrawnEdges.get(node.id)?.size === 0 && node.id !== graph.root) continue;
    lines.push(name(node));
    drawBranches(node.id, '');
  }
  return lines.join('\n') || 'No decision supersedes, depends on or relates to another yet.';
}

function drawMermaid(graph: Graph): string {
  const key = (id: string): string => id.replace(/\W/g, '_');
  const escapeLabel = (text: string): string =>
    text.replace(/["#&<>`]/g, (mark) => `#${mark.charCodeAt(0)};`);
  return [
    'flowchart LR',
    ...graph.nodes.map((node) => `  ${key(node.id)}["${escapeLabel(captionText(node))}"]`),
    ...listDistinctEdges(graph).map(
      ({ from, to, type }) => `  ${key(from)} -->|${type.replace('_', ' ')}| ${key(to)}`,
    ),
  ].join('\n');
}

function drawDot(graph: Graph): string {
  const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
  return [
    'digraph decisions {',
    '  node [shape=box];',
    ...graph.nodes.map((node) => `  ${quote(node.id)} [label=${quote(captionText(node))}];`),
    ...listDistinctEdges(graph).map(
      ({ from, to, type }) =>
        `  ${quote(from)} -> ${quote(to)} [label=${quote(type.replace('_', ' '))}];`,
    ),
    '}',
  ].join('\n');
}

function captionText(node: Named): string {
  return `${formatLabel(node)} ${excerpt(node.title, 80)} (${node.status})`;
}

/**
 * Returns the edges without duplicates. A supersession is recorded on both decisions, but is drawn
 * once.
 */
function listDistinctEdges({ edges }: Graph): GraphEdge[] {
  const forwards = edges.map(
    ({ from, to, type }): GraphEdge =>
      type === 'superseded_by' ? { from: to, to: from, type: 'supersedes' } : { from, to, type },
  );
  const edgeKey = ({ from, to, type }: GraphEdge): string =>
    `${type} ${type === 'related_to' ? [from, to].sort() : [from, to]}`;
  return distinctBy(forwards, edgeKey);
}
