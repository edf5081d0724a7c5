import { Box } from 'ink';
import type { ReactNode } from 'react';
import { formatLabel } from '../../domain/decision.js';
import { STATUS_COLOURS } from '../../system/colour.js';
import { computeScreenLayout, countBodyRows } from '../layout.js';
import { getPreviewLines } from '../preview/preview.js';
import { buildHelpLines } from '../state/help.js';
import { BINDINGS } from '../state/keys.js';
import { clamp } from '../state/moves.js';
import { getSelectedRow } from '../state/rows.js';
import type { State } from '../state/state.js';
import { type Line, spacer, span } from '../text/lines.js';
import { buildPromptCaption } from './bars.js';
import { buildDivider, Lines } from './lines-view.js';
import { buildListCaption, buildListLines } from './list.js';

/** Draws the list and the preview, with their dividers. */
export function Panes({ state }: { state: State }): ReactNode {
  const { kind, list, preview } = computeScreenLayout(state);
  const { columns } = state.size;
  const lines = getPreviewLines(state);
  const top = clamp(state.scroll, lines.length - preview.rows);
  const shown = lines.slice(top, top + preview.rows).map((line) => [spacer(1), ...line]);
  const more = buildScrollCaption(top, lines.length - top - preview.rows, 'J');
  const listPane = <Lines lines={buildListLines(state, list)} {...list} />;
  const previewPane = <Lines lines={shown} columns={preview.columns + 2} rows={preview.rows} />;
  const left = buildListCaption(state);
  const right = buildPreviewCaption(state);
  const prompt = buildPromptCaption(state);
  const drawLine = (content: Line): ReactNode => <Lines lines={[content]} columns={columns} />;
  const bottom = buildDivider(columns, prompt, prompt.length > 0 ? [] : more);
  if (kind !== 'beside') {
    return (
      <>
        {drawLine(buildDivider(columns, left, kind === 'zoomed' ? right : []))}
        {kind === 'stacked' && listPane}
        {kind === 'stacked' && drawLine(buildDivider(columns, right))}
        {previewPane}
        {drawLine(bottom)}
      </>
    );
  }
  const joinDividers = (joint: string, start: Line, end: Line, last: Line): Line => [
    ...buildDivider(list.columns, start),
    span(joint, 'dim'),
    ...buildDivider(preview.columns + 2, end, last),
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
  const rows = countBodyRows(state);
  const lines = buildHelpLines(BINDINGS, columns);
  const top = clamp(scroll, lines.length - rows);
  return (
    <>
      <Lines lines={[buildDivider(columns, [span('Keys', 'bold')])]} columns={columns} />
      <Lines lines={lines.slice(top)} columns={columns} rows={rows} />
      <Lines
        lines={[buildDivider(columns, [], buildScrollCaption(top, lines.length - top - rows, 'j'))]}
        columns={columns}
      />
    </>
  );
}

function buildPreviewCaption(state: State): Line {
  const row = getSelectedRow(state);
  if (!row) return [];
  const { status } = row.decision;
  return [span(formatLabel(row.decision), 'cyan'), spacer(1), span(status, STATUS_COLOURS[status])];
}

function buildScrollCaption(above: number, below: number, key: string): Line {
  if (below > 0) return [span(key, 'cyan', 'bold'), span(` ↓ ${below} more`, 'dim')];
  return above > 0
    ? [span(key === 'J' ? 'K' : 'k', 'cyan', 'bold'), span(` ↑ ${above} above`, 'dim')]
    : [];
}
