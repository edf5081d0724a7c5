import { Box, Text } from 'ink';
import { createContext, type ReactNode, useContext } from 'react';
import { createStyle } from '../../system/colour.js';
import type { Size } from '../state/state.js';
import { justify, type Line, paint, spacer, span, truncate } from '../text/lines.js';

export const StyleContext = createContext(createStyle(false, {}));

/** A block of a fixed size. Text that does not fit is truncated, so it cannot move other blocks. */
export function Lines({
  lines,
  columns,
  rows = lines.length,
}: {
  lines: Line[];
  columns: number;
  rows?: Size['rows'];
}): ReactNode {
  const style = useContext(StyleContext);
  const text = lines.slice(0, rows).map((line) => paint(truncate(line, columns), style) || ' ');
  return (
    <Box width={columns} height={rows} flexShrink={0}>
      <Text>{text.join('\n')}</Text>
    </Box>
  );
}

/** Returns a horizontal line with an optional caption at each end. */
export function buildDivider(cells: number, left: Line = [], right: Line = []): Line {
  const dashes = (count: number): Line[number] => span('─'.repeat(Math.max(0, count)), 'dim');
  const caption = (line: Line): Line =>
    line.length > 0 ? [spacer(1), ...truncate(line, cells - 4), spacer(1)] : [];
  return justify([dashes(1), ...caption(left)], [...caption(right), dashes(1)], cells, dashes);
}
