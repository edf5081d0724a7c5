// Finds which decisions superseded which, and lays out a drawing of them.
import { type Decision, isInForce, isLive } from '../domain/decision.js';
import { distinctBy, groupBy } from '../system/lists.js';

export interface Arrow {
  older: Decision;
  newer: Decision;
  /** False if the older decision is not superseded, as when the newer decision is only proposed. */
  isSettled: boolean;
}

/**
 * A decision's box or, if `decision` is null, the space through which a long arrow crosses a row.
 */
export interface PlotNode {
  decision: Decision | null;
  row: number;
  /**
   * The distance from the middle of the drawing to the middle of this node. A box and its margin
   * are 1 wide.
   */
  x: number;
}

export interface Plot {
  rows: PlotNode[][];
  routes: { arrow: Arrow; nodes: PlotNode[] }[];
  width: number;
}

const GAP_WIDTH = 0.2;

/** Returns the arrows in connected groups, which are called families. */
export function findFamilies(decisions: Map<string, Decision>): Arrow[][] {
  const arrows = distinctBy(
    [...decisions.values()].flatMap((decision) => listArrows(decision, decisions)),
    ({ older, newer }) => older.id + newer.id,
  );
  const families = new Map<Decision, Decision[]>();
  for (const { older, newer } of arrows) {
    const olderFamily = families.get(older) ?? [older];
    const newerFamily = families.get(newer) ?? [newer];
    const isOlderLarger = olderFamily.length >= newerFamily.length;
    const large = isOlderLarger ? olderFamily : newerFamily;
    const small = isOlderLarger ? newerFamily : olderFamily;
    if (large !== small) large.push(...small);
    for (const member of [older, newer, ...small]) families.set(member, large);
  }
  return [...groupBy(arrows, ({ older }) => families.get(older)?.[0]?.id ?? '').values()];
}

export function listFamilyMembers(family: Arrow[]): Decision[] {
  return [...new Set(family.flatMap(({ older, newer }) => [older, newer]))];
}

/** Follows a decision's supersessions to their ends, and returns those ends that are in force. */
export function findSuccessorsInForce(family: Arrow[], decision: Decision): Decision[] {
  const settled = family.filter(({ isSettled }) => isSettled);
  const outgoing = groupBy(settled, ({ older }) => older.id);
  const reached = new Set([decision]);
  for (const { id } of reached) for (const { newer } of outgoing.get(id) ?? []) reached.add(newer);
  return [...reached].slice(1).filter(isInForce);
}

function listArrows(decision: Decision, decisions: Map<string, Decision>): Arrow[] {
  return decision.edges.flatMap(({ type, to }): Arrow[] => {
    const other = decisions.get(to);
    if (!other || other === decision || !type.startsWith('supersede')) return [];
    const older = type === 'supersedes' ? other : decision;
    const newer = type === 'supersedes' ? decision : other;
    const isRuled = type === 'superseded_by' || !['proposed', 'rejected'].includes(newer.status);
    const isSettled = older.status === 'superseded' && isRuled;
    const isNamed = older.edges.some(
      (edge) => edge.type === 'superseded_by' && edge.to === newer.id,
    );
    if (type === 'supersedes' && isNamed) return [];
    return isSettled || isLive(newer) ? [{ older, newer, isSettled }] : [];
  });
}

/**
 * Lays out a family in rows, oldest at the top. Each node is placed near the nodes that lead to it.
 */
export function layOutFamily(family: Arrow[]): Plot {
  const rows: PlotNode[][] = [];
  const add = (decision: Decision | null, row: number): PlotNode => {
    const node = { decision, row, x: 0 };
    rows[row] = [...(rows[row] ?? []), node];
    return node;
  };
  const boxes = new Map(
    [...assignRows(family)].map(([decision, row]) => [decision, add(decision, row)]),
  );
  const above = new Map<PlotNode, PlotNode[]>();
  const routes = family.flatMap((arrow) => {
    const from = boxes.get(arrow.older);
    const to = boxes.get(arrow.newer);
    if (!from || !to) return [];
    const length = Math.max(0, to.row - from.row - 1);
    const nodes = [
      from,
      ...Array.from({ length }, (_, index) => add(null, from.row + index + 1)),
      to,
    ];
    for (const [index, node] of nodes.slice(1).entries())
      above.set(node, [...(above.get(node) ?? []), nodes[index] ?? from]);
    return [{ arrow, nodes }];
  });
  const meanParentX = (node: PlotNode): number => {
    const parents = above.get(node) ?? [];
    return parents.reduce((sum, { x }) => sum + x / parents.length, 0);
  };
  const widths = rows.map((row) => centreRow(row.sort((a, b) => meanParentX(a) - meanParentX(b))));
  return { rows, routes, width: Math.max(...widths) };
}

/** Centres a row, and returns its width. */
function centreRow(row: PlotNode[]): number {
  const getWidth = ({ decision }: PlotNode): number => (decision ? 1 : GAP_WIDTH);
  const width = row.reduce((sum, node) => sum + getWidth(node), 0);
  let edge = -width / 2;
  for (const node of row) {
    node.x = edge + getWidth(node) / 2;
    edge += getWidth(node);
  }
  return width;
}

/**
 * Puts each decision one row above the highest of its successors. Racing rulings can make a cycle,
 * which is cut.
 */
function assignRows(family: Arrow[]): Map<Decision, number> {
  const outgoing = groupBy(family, ({ older }) => older.id);
  const heights = new Map<Decision, number>();
  const computeHeight = (decision: Decision): number => {
    const known = heights.get(decision);
    if (known !== undefined) return known;
    heights.set(decision, -1);
    const below = (outgoing.get(decision.id) ?? []).map(({ newer }) => computeHeight(newer));
    const height = Math.max(-1, ...below) + 1;
    heights.set(decision, height);
    return height;
  };
  const members = listFamilyMembers(family);
  const top = Math.max(...members.toReversed().map(computeHeight));
  return new Map(members.map((member) => [member, top - computeHeight(member)]));
}
