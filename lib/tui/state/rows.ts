// The rows of the list: a tab's decisions, the picker's candidates, or one decision's edges.

import { type Board, buildReviewQueue } from '../../app/record/review/board.js';
import { getQueueGroup, getWaitingRevision } from '../../app/record/review/groups.js';
import {
  type Decision,
  type EdgeType,
  followedName,
  formatLabel,
  isInForce,
} from '../../domain/decision.js';
import { ruleText } from '../../domain/rule.js';
import { distinctBy } from '../../system/lists.js';
import { memoizeLast } from '../memo.js';
import { getReviewEntry, isQueueShown, type ReviewEntry } from './entry.js';
import { typedText } from './field.js';
import type { Row, State, Tab } from './state.js';

export interface RowList {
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

export const getTabRows = memoizeLast(({ decisions }: Board): Record<Tab, Row[]> => {
  const own = decisions.filter(({ id }) => followedName(id) === null);
  return {
    Queue: buildReviewQueue(own).map(toRow),
    'In force': decisions.filter(isInForce).map(toRow),
    History: own
      .filter((decision) => !isInForce(decision) && decision.status !== 'proposed')
      .map(toRow),
    Waivers: decisions.flatMap((decision) =>
      decision.waivers.map((waiver) => ({ key: waiver.id, decision, waiver })),
    ),
  };
});

export function getCurrentList(state: State): RowList {
  const { mode, cursors, tab } = state;
  const rows = getListedRows(state);
  const cursor = 'cursor' in mode ? mode.cursor : cursors[tab];
  return { rows, selectedIndex: indexRowsByKey(rows).get(cursor ?? '') ?? 0 };
}

const indexRowsByKey = memoizeLast(
  (rows: Row[]) => new Map(rows.map(({ key }, index) => [key, index])),
);

export function getSelectedRow(state: State): Row | undefined {
  const { rows, selectedIndex } = getCurrentList(state);
  return rows[selectedIndex];
}

export function getSelectedEntry(state: State): ReviewEntry | undefined {
  const row = getSelectedRow(state);
  return row && getReviewEntry(state, row.decision);
}

/** Returns the rows that were marked one by one, and the rows in the range being selected. */
export function getMarkedRows(state: State): Row[] {
  if ('cursor' in state.mode || (state.marked.length === 0 && state.anchor === null)) return [];
  const { rows, selectedIndex } = getCurrentList(state);
  const marked = new Set(state.marked);
  const start = rows.findIndex(({ key }) => key === state.anchor);
  const inRange = (index: number): boolean =>
    start >= 0 && (index - start) * (index - selectedIndex) <= 0;
  return rows.filter(({ key }, index) => marked.has(key) || inRange(index));
}

/** True if the list has headings, which the queue has when it holds anything that a tool found. */
export function isGrouped(state: State): boolean {
  return (
    isQueueShown(state) && listGroups(getTabRows(state.board).Queue).some((group) => group !== '')
  );
}

export const listGroups = memoizeLast((rows: Row[]) => [
  ...new Set(rows.map(({ decision }) => getQueueGroup(decision))),
]);

/** Returns the listed rows that come from the same source as the selected row. */
export function getRowsInSelectedGroup(state: State): Row[] {
  const { rows, selectedIndex } = getCurrentList(state);
  const group = rows[selectedIndex] && getQueueGroup(rows[selectedIndex].decision);
  return rows.filter(({ decision }) => getQueueGroup(decision) === group);
}

const listDecisionsWithEdges = memoizeLast((byId: State['byId']): Decision[] =>
  [...byId.values()].filter(({ edges }) => edges.length > 0),
);

/** Returns a row for the decision, then a row for each edge that leads to it or from it. */
export const getEdgeRows = memoizeLast((byId: State['byId'], id: string | undefined): Row[] => {
  const centre = byId.get(id ?? '');
  if (!centre) return [];
  const outward = centre.edges.map(
    ({ type, to }) => [getRelationLabels(centre, type)[0], byId.get(to)] as const,
  );
  const inward = listDecisionsWithEdges(byId).flatMap((other) =>
    other.edges
      .filter(({ to }) => to === id)
      .map(({ type }) => [getRelationLabels(other, type)[1], other] as const),
  );
  const rows = [...outward, ...inward].flatMap(([relation, decision]) =>
    decision ? [{ key: `${relation} ${decision.id}`, decision, relation }] : [],
  );
  return [toRow(centre), ...distinctBy(rows, ({ key }) => key)];
});

/** A proposal supersedes nothing until it is accepted, so its edge gets different labels. */
function getRelationLabels(
  { status }: Decision,
  type: EdgeType,
): [outward: string, inward: string] {
  const isOnlyClaimed = type === 'supersedes' && (status === 'proposed' || status === 'rejected');
  return isOnlyClaimed ? ['would supersede', 'challenged by'] : RELATIONS[type];
}

function getListedRows({ board, byId, tab, filter, mode }: State): Row[] {
  if (mode.name === 'graph') return getEdgeRows(byId, mode.trail.at(-1));
  if (mode.name !== 'picker') return filterRows(getTabRows(board)[tab], typedText(filter));
  return filterRows(mode.candidates, typedText(mode.field));
}

const filterRows = memoizeLast((rows: Row[], query: string): Row[] => {
  const words = query.toLowerCase().split(' ').filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter((row) => words.every((word) => getSearchText(row).includes(word)));
});

const searchTextCache = new WeakMap<Row, string>();

function getSearchText(row: Row): string {
  const known = searchTextCache.get(row);
  if (known !== undefined) return known;
  const { decision, waiver } = row;
  const { title, chosen, rejected, paths, scope, rules } = decision.amendment?.content ?? decision;
  const { by, origin, evidence } = getWaitingRevision(decision);
  const parts = [
    [decision.id, formatLabel(decision), decision.status, title, chosen, paths, scope],
    [rejected.map(({ option }) => option), rules.map(ruleText), by?.name, by?.agent],
    [waiver?.paths, waiver?.reason, origin.source, evidence.map(({ source }) => source)],
  ];
  const text = parts.flat(2).join('\n').toLowerCase();
  searchTextCache.set(row, text);
  return text;
}

export function toRow(decision: Decision): Row {
  return { key: decision.id, decision };
}
