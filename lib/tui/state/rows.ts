// The rows of the list: a tab's decisions, the picker's candidates, or one decision's edges.

import { type Board, queueOf } from '../../app/record/review/board.js';
import { queueGroupOf, waitingRevision } from '../../app/record/review/groups.js';
import {
  type Decision,
  type EdgeType,
  followedName,
  isInForce,
  labelOf,
} from '../../domain/decision.js';
import { ruleText } from '../../domain/rule.js';
import { distinctBy } from '../../system/lists.js';
import { memo } from '../memo.js';
import { entryOf, isQueue, type ReviewItem } from './entry.js';
import { typedText } from './field.js';
import type { Row, State, Tab } from './state.js';

export interface List {
  rows: Row[];
  /** The index of the selected row, or 0 if there are no rows. */
  selectedIndex: number;
}

const RELATIONS: Record<EdgeType, [outward: string, inward: string]> = {
  supersedes: ['supersedes', 'superseded by'],
  superseded_by: ['superseded by', 'supersedes'],
  depends_on: ['depends on', 'needed by'],
  related_to: ['related to', 'related to'],
};

export const tabRows = memo(({ decisions }: Board): Record<Tab, Row[]> => {
  const own = decisions.filter(({ id }) => followedName(id) === null);
  return {
    Queue: queueOf(own).map(rowOf),
    'In force': decisions.filter(isInForce).map(rowOf),
    History: own
      .filter((decision) => !isInForce(decision) && decision.status !== 'proposed')
      .map(rowOf),
    Waivers: decisions.flatMap((decision) =>
      decision.waivers.map((waiver) => ({ key: waiver.id, decision, waiver })),
    ),
  };
});

export function currentList(state: State): List {
  const { mode, cursors, tab } = state;
  const rows = rowsOf(state);
  const cursor = 'cursor' in mode ? mode.cursor : cursors[tab];
  return { rows, selectedIndex: positions(rows).get(cursor ?? '') ?? 0 };
}

const positions = memo((rows: Row[]) => new Map(rows.map(({ key }, index) => [key, index])));

export function selectedRow(state: State): Row | undefined {
  const { rows, selectedIndex } = currentList(state);
  return rows[selectedIndex];
}

export function selectedEntry(state: State): ReviewItem | undefined {
  const row = selectedRow(state);
  return row && entryOf(state, row.decision);
}

/** Returns the rows that were marked one by one, and the rows in the range being selected. */
export function markedRows(state: State): Row[] {
  if ('cursor' in state.mode || (state.marked.length === 0 && state.anchor === null)) return [];
  const { rows, selectedIndex } = currentList(state);
  const marked = new Set(state.marked);
  const start = rows.findIndex(({ key }) => key === state.anchor);
  const inRange = (index: number): boolean =>
    start >= 0 && (index - start) * (index - selectedIndex) <= 0;
  return rows.filter(({ key }, index) => marked.has(key) || inRange(index));
}

/** True if the list has headings, which the queue has when it holds anything that a tool found. */
export function isGrouped(state: State): boolean {
  return isQueue(state) && groupsOf(tabRows(state.board).Queue).some((group) => group !== '');
}

export const groupsOf = memo((rows: Row[]) => [
  ...new Set(rows.map(({ decision }) => queueGroupOf(decision))),
]);

/** Returns the listed rows that come from the same source as the selected row. */
export function groupRows(state: State): Row[] {
  const { rows, selectedIndex } = currentList(state);
  const group = rows[selectedIndex] && queueGroupOf(rows[selectedIndex].decision);
  return rows.filter(({ decision }) => queueGroupOf(decision) === group);
}

const withEdges = memo((byId: State['byId']): Decision[] =>
  [...byId.values()].filter(({ edges }) => edges.length > 0),
);

/** Returns a row for the decision, then a row for each edge that leads to it or from it. */
export const edgeRows = memo((byId: State['byId'], id: string | undefined): Row[] => {
  const centre = byId.get(id ?? '');
  if (!centre) return [];
  const outward = centre.edges.map(
    ({ type, to }) => [relationsOf(centre, type)[0], byId.get(to)] as const,
  );
  const inward = withEdges(byId).flatMap((other) =>
    other.edges
      .filter(({ to }) => to === id)
      .map(({ type }) => [relationsOf(other, type)[1], other] as const),
  );
  const rows = [...outward, ...inward].flatMap(([relation, decision]) =>
    decision ? [{ key: `${relation} ${decision.id}`, decision, relation }] : [],
  );
  return [rowOf(centre), ...distinctBy(rows, ({ key }) => key)];
});

/** A proposal supersedes nothing until it is accepted, so its edge gets different labels. */
function relationsOf({ status }: Decision, type: EdgeType): [outward: string, inward: string] {
  const isOnlyClaimed = type === 'supersedes' && (status === 'proposed' || status === 'rejected');
  return isOnlyClaimed ? ['would supersede', 'challenged by'] : RELATIONS[type];
}

function rowsOf({ board, byId, tab, filter, mode }: State): Row[] {
  if (mode.name === 'graph') return edgeRows(byId, mode.trail.at(-1));
  if (mode.name !== 'picker') return matching(tabRows(board)[tab], typedText(filter));
  return matching(mode.candidates, typedText(mode.field));
}

const matching = memo((rows: Row[], query: string): Row[] => {
  const words = query.toLowerCase().split(' ').filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter((row) => words.every((word) => haystackOf(row).includes(word)));
});

const haystacks = new WeakMap<Row, string>();

function haystackOf(row: Row): string {
  const known = haystacks.get(row);
  if (known !== undefined) return known;
  const { decision, waiver } = row;
  const { title, chosen, rejected, paths, scope, rules } = decision.amendment?.content ?? decision;
  const { by, origin, evidence } = waitingRevision(decision);
  const parts = [
    [decision.id, labelOf(decision), decision.status, title, chosen, paths, scope],
    [rejected.map(({ option }) => option), rules.map(ruleText), by?.name, by?.agent],
    [waiver?.paths, waiver?.reason, origin.source, evidence.map(({ source }) => source)],
  ];
  const text = parts.flat(2).join('\n').toLowerCase();
  haystacks.set(row, text);
  return text;
}

export function rowOf(decision: Decision): Row {
  return { key: decision.id, decision };
}
