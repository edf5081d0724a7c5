import { Box, Text } from 'ink';
import { createContext, type ReactNode, useContext } from 'react';
import { styleFor } from '../../system/colour.js';
import type { Size } from '../state/state.js';
import { gap, type Line, paint, span, spread, truncate } from '../text/lines.js';

export const StyleContext = createContext(styleFor(false, {}));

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
export function rule(cells: number, left: Line = [], right: Line = []): Line {
  const dashes = (count: number): Line[number] => span('─'.repeat(Math.max(0, count)), 'dim');
  const caption = (line: Line): Line =>
    line.length > 0 ? [gap(1), ...truncate(line, cells - 4), gap(1)] : [];
  return spread([dashes(1), ...caption(left)], [...caption(right), dashes(1)], cells, dashes);
}
