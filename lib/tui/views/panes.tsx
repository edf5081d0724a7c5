import { Box } from 'ink';
import type { ReactNode } from 'react';
import { labelOf } from '../../domain/decision.js';
import { STATUS_COLOURS } from '../../system/colour.js';
import { bodyRows, screenLayoutOf } from '../layout.js';
import { previewOf } from '../preview/preview.js';
import { helpLines } from '../state/help.js';
import { BINDINGS } from '../state/keys.js';
import { clamp } from '../state/moves.js';
import { selectedRow } from '../state/rows.js';
import type { State } from '../state/state.js';
import { gap, type Line, span } from '../text/lines.js';
import { promptCaption } from './bars.js';
import { Lines, rule } from './lines-view.js';
import { listCaption, listLines } from './list.js';

/** Draws the list and the preview, with their dividers. */
export function Panes({ state }: { state: State }): ReactNode {
  const { kind, list, preview } = screenLayoutOf(state);
  const { columns } = state.size;
  const lines = previewOf(state);
  const top = clamp(state.scroll, lines.length - preview.rows);
  const shown = lines.slice(top, top + preview.rows).map((line) => [gap(1), ...line]);
  const more = scrollCaption(top, lines.length - top - preview.rows, 'J');
  const listPane = <Lines lines={listLines(state, list)} {...list} />;
  const previewPane = <Lines lines={shown} columns={preview.columns + 2} rows={preview.rows} />;
  const left = listCaption(state);
  const right = previewCaption(state);
  const prompt = promptCaption(state);
  const drawLine = (content: Line): ReactNode => <Lines lines={[content]} columns={columns} />;
  const bottom = rule(columns, prompt, prompt.length > 0 ? [] : more);
  if (kind !== 'beside') {
    return (
      <>
        {drawLine(rule(columns, left, kind === 'zoomed' ? right : []))}
        {kind === 'stacked' && listPane}
        {kind === 'stacked' && drawLine(rule(columns, right))}
        {previewPane}
        {drawLine(bottom)}
      </>
    );
  }
  const joinDividers = (joint: string, start: Line, end: Line, last: Line): Line => [
    ...rule(list.columns, start),
    span(joint, 'dim'),
    ...rule(preview.columns + 2, end, last),
  ];
  return (
    <>
      {drawLine(joinDividers('┬', left, right, []))}
      <Box>
        {listPane}
        <Lines lines={Array(list.rows).fill([span('│', 'dim')])} columns={1} />
        {previewPane}
      </Box>
      {drawLine(prompt.length > 0 ? bottom : joinDividers('┴', [], [], more))}
    </>
  );
}

export function Help({ state, scroll }: { state: State; scroll: number }): ReactNode {
  const { columns } = state.size;
  const rows = bodyRows(state);
  const lines = helpLines(BINDINGS, columns);
  const top = clamp(scroll, lines.length - rows);
  return (
    <>
      <Lines lines={[rule(columns, [span('Keys', 'bold')])]} columns={columns} />
      <Lines lines={lines.slice(top)} columns={columns} rows={rows} />
      <Lines
        lines={[rule(columns, [], scrollCaption(top, lines.length - top - rows, 'j'))]}
        columns={columns}
      />
    </>
  );
}

function previewCaption(state: State): Line {
  const row = selectedRow(state);
  if (!row) return [];
  const { status } = row.decision;
  return [span(labelOf(row.decision), 'cyan'), gap(1), span(status, STATUS_COLOURS[status])];
}

function scrollCaption(above: number, below: number, key: string): Line {
  if (below > 0) return [span(key, 'cyan', 'bold'), span(` ↓ ${below} more`, 'dim')];
  return above > 0
    ? [span(key === 'J' ? 'K' : 'k', 'cyan', 'bold'), span(` ↑ ${above} above`, 'dim')]
    : [];
}
