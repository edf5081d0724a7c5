import {
  biteOf,
  isDoubtful,
  queueGroupHeading,
  queueGroupOf,
} from '../../app/record/review/groups.js';
import { type Decision, labelOf } from '../../domain/decision.js';
import { STATUS_COLOURS } from '../../system/colour.js';
import { groupBy } from '../../system/lists.js';
import { memo } from '../memo.js';
import { MARKS } from '../preview/notes.js';
import { termOf } from '../preview/record.js';
import { decisionName, entryOf, isQueue } from '../state/entry.js';
import { typedText } from '../state/field.js';
import { clamp } from '../state/moves.js';
import { currentList, isGrouped, markedRows } from '../state/rows.js';
import type { Row, Size, State, Tab } from '../state/state.js';
import { gap, type Line, span, spread, type Tone, truncate } from '../text/lines.js';

const EMPTY: Record<Tab, string> = {
  Queue: 'Nothing is waiting for a ruling.',
  'In force': 'No decision is in force yet.',
  History: 'Nothing has been retired or rejected.',
  Waivers: 'No rule has been waived.',
};

/** Builds only the rows that are visible, and keeps the cursor near the middle. */
export function listLines(state: State, { columns, rows: height }: Size): Line[] {
  const { rows, selectedIndex } = currentList(state);
  const isFiltered = state.mode.name === 'picker' || typedText(state.filter).trim() !== '';
  if (rows.length === 0)
    return [[gap(1), span(isFiltered ? 'Nothing matches.' : EMPTY[state.tab], 'dim')]];
  const items = isGrouped(state) ? withHeadings(rows) : rows;
  const cursorIndex = items.indexOf(rows[selectedIndex] as Row);
  const top = clamp(cursorIndex - Math.floor((height - 1) / 2), items.length - height);
  const marked = new Set(markedRows(state));
  return items.slice(top, top + height).map((row, index) => {
    if (Array.isArray(row)) return truncate(row, columns);
    const isSelected = top + index === cursorIndex;
    const pointer = span(isSelected ? '❯ ' : '  ', 'cyan', 'bold');
    const mark = marked.has(row) ? [span('● ', 'cyan')] : markOf(state, row);
    const prefix =
      state.mode.name === 'graph' ? branch(row, top + index === rows.length - 1) : mark;
    const name = nameLine(state, row, isSelected);
    return spread([pointer, ...prefix, ...name], [gap(1), ...tagOf(state, row), gap(1)], columns);
  });
}

const withHeadings = memo((rows: Row[]): (Row | Line)[] =>
  [...groupBy(rows, ({ decision }) => queueGroupOf(decision))].flatMap(([group, members]) => [
    [gap(1), span(queueGroupHeading(group), 'bold', 'cyan'), span(` ${members.length}`, 'dim')],
    ...members,
  ]),
);

export function listCaption(state: State): Line {
  const { mode, filter, zoomed } = state;
  const { rows, selectedIndex } = currentList(state);
  if (mode.name === 'graph') {
    const trail = mode.trail
      .slice(-3)
      .map((id) => labelOf(state.byId.get(id) ?? { id, number: null, prefix: null }));
    return [span('Graph ', 'bold'), span(trail.join(' → '), 'dim')];
  }
  const marked = zoomed ? 0 : markedRows(state).length;
  const query = mode.name === 'browse' && typedText(filter);
  return [
    ...(rows.length > 0
      ? [span(`${selectedIndex + 1}/${rows.length}`, 'bold')]
      : [span('0/0', 'dim')]),
    ...(marked > 0 ? [span(` · ${marked} selected`, 'cyan')] : []),
    ...(query ? [span(` · /${query}`, 'yellow')] : []),
  ];
}

export function pickerCaption(state: State, subject: Decision): string {
  const name = decisionName(state, subject.id);
  return subject.status === 'proposed' ? `What does ${name} replace?` : `What replaces ${name}?`;
}

function branch({ relation }: Row, isLast: boolean): Line {
  return relation ? [span(`${isLast ? '└' : '├'} ${relation} `, 'dim')] : [];
}

function nameLine(state: State, row: Row, isSelected: boolean): Line {
  const { decision, waiver } = row;
  const { content, verdict } = entryOf(state, decision);
  const showsLabel = decision.number !== null && !isQueue(state);
  let tones: Tone[] = [];
  if (isSelected) tones = ['bold'];
  else if (verdict) tones = ['dim'];
  return [
    ...(showsLabel ? [span(`${labelOf(decision)} `, 'cyan')] : []),
    span(waiver ? waiver.paths.join(', ') : content.title, ...tones),
  ];
}

function markOf(state: State, { decision, waiver }: Row): Line {
  const { verdict, answers, stale } = entryOf(state, decision);
  const answer = waiver
    ? answers.find((given) => given.type === 'revoke' && given.waiver === waiver.id)
    : (verdict ?? answers[0]);
  if (answer) return [span(...MARKS[answer.type]), gap(1)];
  return [stale ? span('! ', 'yellow') : span(isQueue(state) ? '· ' : '  ', 'dim')];
}

/** Returns a tag only if something sets the row apart from the rest of its tab. */
function tagOf(state: State, { decision, waiver }: Row): Line {
  const { mode, board } = state;
  const { status, raced, amendment, advisory } = decision;
  if (waiver) return [span(termOf(waiver, board.today), 'dim')];
  if (mode.name === 'graph') return [];
  if (raced.length > 0) return [span('raced', 'red')];
  if (amendment) return [span('amendment', 'yellow')];
  if (advisory) return [span('advisory', 'dim')];
  const usual = isQueue(state) ? 'proposed' : 'accepted';
  if (status !== usual) return [span(status, STATUS_COLOURS[status])];
  if (isQueue(state) && isDoubtful(decision)) return [span('doubtful', 'yellow')];
  return biteOf(entryOf(state, decision).content.rules) === 'warns' ? [span('warns', 'dim')] : [];
}
