import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Stage } from '../app/setup/demo/stage.js';
import { type Exchange, playStory, type Scene } from '../app/setup/demo/story.js';
import { SIGNAL_EXITS } from '../system/signals.js';
import type { Context, Reply } from './command.js';
import { formatTable } from './layout.js';
import type { Terminal } from './terminal.js';

const MAX_WIDTH = 100;
/** The pause that lets a viewer read new output: a fixed time, plus a time for each character. */
const PAUSE = { ms: 500, msPerCharacter: 7 };

export async function playDemo({ workspace, terminal, json }: Context): Promise<Reply | null> {
  const { bold, dim } = terminal.style;
  const stage = new Stage(workspace, !json && bold('x') !== 'x');
  process.once('exit', () => stage.remove());
  for (const [signal, code] of Object.entries(SIGNAL_EXITS))
    process.once(signal, () => process.exit(code));
  try {
    if (json) return { data: { scenes: [...playStory(stage)] }, text: () => '' };
    terminal.print(
      dim('Alice, her coding agent and Bob share a scratch repository. All output is real.'),
    );
    let count = 0;
    for (const scene of playStory(stage)) await playScene(++count, scene, terminal);
    terminal.print(`\nTo start in your own repository: ${bold('git decide init')}`);
    return null;
  } finally {
    // Ctrl-C also kills the git process that is running, which makes the demo throw. Wait one turn
    // of the event loop, so that the signal handler exits before that error is reported.
    await nextTurn();
  }
}

async function playScene(
  count: number,
  { title, exchanges }: Scene,
  terminal: Terminal,
): Promise<void> {
  const show = async (text: string): Promise<void> => {
    terminal.print(text);
    await (terminal.isOutputTerminal
      ? sleep(PAUSE.ms + PAUSE.msPerCharacter * text.length)
      : nextTurn());
  };
  await show(`\n${terminal.style.bold(`${count}. ${title}`)}`);
  for (const exchange of exchanges)
    for (const text of formatExchange(exchange, terminal)) await show(text);
}

function formatExchange({ who, action, output }: Exchange, { style, columns }: Terminal): string[] {
  const layout = { indent: 3, columns: Math.min(columns, MAX_WIDTH) };
  const speaker = who === 'agent' ? style.yellow('agent ›') : style.cyan(`${who.padStart(5)} $`);
  const actionText = formatTable([[speaker, action]], layout);
  const printed = output.split('\n').map((line) => [' '.repeat(7), line]);
  return output === '' ? [actionText] : [actionText, formatTable(printed, layout)];
}
