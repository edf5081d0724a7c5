// ink lays out each frame, and this file writes the frame to the terminal. ink's own writer erases
// by counting lines, which garbles a resized screen, and it clears the scrollback for a frame of
// full height.
import { Writable } from 'node:stream';
import type { WriteStream } from 'node:tty';
import { type Instance, render } from 'ink';
import type { ReactNode } from 'react';
import type { Size } from '../state/state.js';
import { isSingleCellText, measureWidth, splitGraphemes } from '../text/cells.js';

const CSI = '\u001b[';
/**
 * Switches to the alternate screen, hides the cursor, turns off wrapping at the margin, and turns
 * on bracketed paste.
 */
const ENTER_SCREEN = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}?2004h`;
const LEAVE_SCREEN = `${CSI}?2004l${CSI}?7h${CSI}?25h${CSI}0m${CSI}?1049l`;
const COLOUR_CODE = /(\p{Cc}\[[\d;]*m)/u;

export class Screen {
  #ink: Instance | undefined;
  #drawn: string[] = [];
  #isOpen = false;

  constructor(private readonly output: WriteStream) {}

  get size(): Size {
    return { columns: this.output.columns || 80, rows: this.output.rows || 24 };
  }

  open(): void {
    this.#isOpen = true;
    this.output.write(ENTER_SCREEN);
    this.invalidate();
  }

  close(): void {
    if (this.#isOpen) this.output.write(LEAVE_SCREEN);
    this.#isOpen = false;
  }

  /** Makes the next frame redraw the whole screen. */
  invalidate(): void {
    this.#drawn = [];
  }

  draw(view: ReactNode): void {
    if (this.#ink) this.#ink.rerender(view);
    // In debug mode, ink writes each frame whole and at once, and ignores $CI.
    else
      this.#ink = render(view, {
        stdout: this.#createFrameSink(),
        debug: true,
        patchConsole: false,
        isScreenReaderEnabled: false,
      });
  }

  #createFrameSink(): NodeJS.WriteStream {
    const sink = new Writable({
      decodeStrings: false,
      write: (frame: string, _encoding, done) => {
        if (this.#isOpen && frame !== '') this.#show(frame.split('\n').slice(0, this.size.rows));
        done();
      },
    });
    return Object.defineProperty(sink, 'columns', {
      get: () => this.size.columns,
    }) as NodeJS.WriteStream;
  }

  #show(lines: string[]): void {
    const changes = lines.map((line, row) =>
      line === this.#drawn[row] ? '' : `${CSI}${row + 1};1H${CSI}2K${pinColumns(line)}`,
    );
    const update = (this.#drawn.length === 0 ? `${CSI}2J` : '') + changes.join('');
    this.#drawn = lines;
    if (update) this.output.write(`${CSI}?2026h${update}${CSI}?2026l`);
  }
}

/**
 * Terminals disagree on how wide an emoji is, so this moves the cursor to the expected column after
 * each emoji.
 */
export function pinColumns(line: string): string {
  let column = 1;
  const place = (grapheme: string): string => {
    column += measureWidth(grapheme);
    return grapheme.length > 1 ? `${grapheme}${CSI}${column}G` : grapheme;
  };
  const parts = line.split(COLOUR_CODE);
  if (parts.every((part, index) => index % 2 === 1 || isSingleCellText(part))) return line;
  return parts
    .map((part, index) => (index % 2 === 1 ? part : splitGraphemes(part).map(place).join('')))
    .join('');
}
