import {
  getQueueGroup,
  getStrongestEffect,
  isDoubtful,
  queueGroupHeading,
} from '../../app/record/review/groups.js';
import { type Decision, formatLabel } from '../../domain/decision.js';
import { formatWaiverScope } from '../../prose/wording.js';
import { STATUS_COLOURS } from '../../system/colour.js';
import { groupBy } from '../../system/lists.js';
import { memoizeLast } from '../memo.js';
import { ANSWER_MARKS } from '../preview/notes.js';
import { formatWaiverTerm } from '../preview/record.js';
import { formatDecisionName, getReviewEntry, isQueueShown } from '../state/entry.js';
import { typedText } from '../state/field.js';
import { clamp } from '../state/moves.js';
import { getCurrentList, getMarkedRows, isGrouped } from '../state/rows.js';
import type { Row, Size, State, Tab } from '../state/state.js';
import { justify, type Line, spacer, span, type Tone, truncate } from '../text/lines.js';

const EMPTY_TAB_MESSAGES: Record<Tab, string> = {
  Queue: 'Nothing is waiting for a ruling.',
  'In force': 'No decision is in force yet.',
  History: 'Nothing has been retired or rejected.',
  Waivers: 'No rule has been waived.',
};

/** Builds only the rows that are visible, and keeps the cursor near the middle. */
export function buildListLines(state: State, { columns, rows: height }: Size): Line[] {
  const { rows, selectedIndex } = getCurrentList(state);
  const isFiltered = state.mode.name === 'picker' || typedText(state.filter).trim() !== '';
  if (rows.length === 0)
    return [
      [spacer(1), span(isFiltered ? 'Nothing matches.' : EMPTY_TAB_MESSAGES[state.tab], 'dim')],
    ];
  const items = isGrouped(state) ? insertHeadings(rows) : rows;
  const cursorIndex = items.indexOf(rows[selectedIndex] as Row);
  const top = clamp(cursorIndex - Math.floor((height - 1) / 2), items.length - height);
  const marked = new Set(getMarkedRows(state));
  return items.slice(top, top + height).map((row, index) => {
    if (Array.isArray(row)) return truncate(row, columns);
    const isSelected = top + index === cursorIndex;
    const pointer = span(isSelected ? '❯ ' : '  ', 'cyan', 'bold');
    const mark = marked.has(row) ? [span('● ', 'cyan')] : buildRowMark(state, row);
    const prefix =
      state.mode.name === 'graph' ? buildBranch(row, top + index === rows.length - 1) : mark;
    const name = buildRowName(state, row, isSelected);
    return justify(
      [pointer, ...prefix, ...name],
      [spacer(1), ...buildRowTag(state, row), spacer(1)],
      columns,
    );
  });
}

const insertHeadings = memoizeLast((rows: Row[]): (Row | Line)[] =>
  [...groupBy(rows, ({ decision }) => getQueueGroup(decision))].flatMap(([group, members]) => [
    [spacer(1), span(queueGroupHeading(group), 'bold', 'cyan'), span(` ${members.length}`, 'dim')],
    ...members,
  ]),
);

export function buildListCaption(state: State): Line {
  const { mode, filter, zoomed } = state;
  const { rows, selectedIndex } = getCurrentList(state);
  if (mode.name === 'graph') {
    const trail = mode.trail
      .slice(-3)
      .map((id) => formatLabel(state.byId.get(id) ?? { id, number: null, prefix: null }));
    return [span('Graph ', 'bold'), span(trail.join(' → '), 'dim')];
  }
  const marked = zoomed ? 0 : getMarkedRows(state).length;
  const query = mode.name === 'browse' && typedText(filter);
  return [
    ...(rows.length > 0
      ? [span(`${selectedIndex + 1}/${rows.length}`, 'bold')]
      : [span('0/0', 'dim')]),
    ...(marked > 0 ? [span(` · ${marked} selected`, 'cyan')] : []),
    ...(query ? [span(` · /${query}`, 'yellow')] : []),
  ];
}

export function formatPickerCaption(state: State, subject: Decision): string {
  const name = formatDecisionName(state, subject.id);
  return subject.status === 'proposed' ? `What does ${name} replace?` : `What replaces ${name}?`;
}

function buildBranch({ relation }: Row, isLast: boolean): Line {
  return relation ? [span(`${isLast ? '└' : '├'} ${relation} `, 'dim')] : [];
}

function buildRowName(state: State, row: Row, isSelected: boolean): Line {
  const { decision, waiver } = row;
  const { content, verdict } = getReviewEntry(state, decision);
  const showsLabel = decision.number !== null && !isQueueShown(state);
  let tones: Tone[] = [];
  if (isSelected) tones = ['bold'];
  else if (verdict) tones = ['dim'];
  return [
    ...(showsLabel ? [span(`${formatLabel(decision)} `, 'cyan')] : []),
    span(waiver ? formatWaiverScope(waiver) : content.title, ...tones),
  ];
}

function buildRowMark(state: State, { decision, waiver }: Row): Line {
  const { verdict, answers, stale } = getReviewEntry(state, decision);
  const answer = waiver
    ? answers.find((given) => given.type === 'revoke' && given.waiver === waiver.id)
    : (verdict ?? answers[0]);
  if (answer) return [span(...ANSWER_MARKS[answer.type]), spacer(1)];
  return [stale ? span('! ', 'yellow') : span(isQueueShown(state) ? '· ' : '  ', 'dim')];
}

/** Returns a tag only if something sets the row apart from the rest of its tab. */
function buildRowTag(state: State, { decision, waiver }: Row): Line {
  const { mode, board } = state;
  const { status, raced, amendment, advisory } = decision;
  if (waiver) return [span(formatWaiverTerm(waiver, board.today), 'dim')];
  if (mode.name === 'graph') return [];
  if (raced.length > 0) return [span('conflict', 'red')];
  if (amendment) return [span('amendment', 'yellow')];
  if (advisory) return [span('advisory', 'dim')];
  const usual = isQueueShown(state) ? 'proposed' : 'accepted';
  if (status !== usual) return [span(status, STATUS_COLOURS[status])];
  if (isQueueShown(state) && isDoubtful(decision)) return [span('doubtful', 'yellow')];
  return getStrongestEffect(getReviewEntry(state, decision).content.rules) === 'warns'
    ? [span('warns', 'dim')]
    : [];
}
