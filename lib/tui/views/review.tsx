import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Style } from '../../system/colour.js';
import { MIN_SIZE } from '../layout.js';
import type { State } from '../state/state.js';
import { span } from '../text/lines.js';
import { buildFooter, buildStatusLine, buildTabBar } from './bars.js';
import { Lines, StyleContext } from './lines-view.js';
import { Help, Panes } from './panes.js';

/** Draws the whole screen from the state alone. */
export function Review({ state, style }: { state: State; style: Style }): ReactNode {
  const { size, mode } = state;
  const { columns } = size;
  if (columns < MIN_SIZE.columns || size.rows < MIN_SIZE.rows) {
    return <Lines lines={[[span('Too small. q saves.')]]} columns={columns} />;
  }
  return (
    <StyleContext value={style}>
      <Box flexDirection="column" width={columns}>
        <Lines lines={[buildTabBar(state, style.bold('x') !== 'x')]} columns={columns} />
        {mode.name === 'help' ? (
          <Help state={state} scroll={mode.scroll} />
        ) : (
          <Panes state={state} />
        )}
        <Lines lines={[buildStatusLine(state), buildFooter(state)]} columns={columns} />
      </Box>
    </StyleContext>
  );
}
