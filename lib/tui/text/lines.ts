// Lines of styled text. Everything that is drawn goes through `span`, so no text can send control
// codes to the terminal.

import { toPrintable } from '../../prose/text.js';
import type { Style } from '../../system/colour.js';
import { measureWidth, sliceToWidth, splitGraphemes } from './cells.js';

export type Tone = keyof Style;

export interface Span {
  text: string;
  tones: Tone[];
}

export type Line = Span[];

export function span(text: string, ...tones: Tone[]): Span {
  return { text: toPrintable(text).replace(/[\t\n]/g, ' '), tones };
}

export function spacer(cells: number): Span {
  return span(' '.repeat(Math.max(0, cells)));
}

export function measureLine(line: Line): number {
  return line.reduce((sum, { text }) => sum + measureWidth(text), 0);
}

export function truncate(line: Line, cells: number): Line {
  if (measureLine(line) <= cells) return line;
  const kept: Line = [];
  for (const part of line) {
    const text = sliceToWidth(part.text, cells - 1 - measureLine(kept));
    if (text !== part.text) return cells > 0 ? [...kept, { ...part, text: `${text}…` }] : [];
    kept.push(part);
  }
  return kept;
}

/**
 * Returns a line exactly `cells` wide, with `right` at the right edge. `left` is truncated first.
 */
export function justify(left: Line, right: Line, cells: number, fill = spacer): Line {
  const end = truncate(right, cells);
  const start = truncate(left, cells - measureLine(end));
  return [...start, fill(cells - measureLine(start) - measureLine(end)), ...end];
}

/** Wraps at spaces, and breaks inside a word only if the word is longer than a whole line. */
export function wrapSpans(line: Line, cells: number): Line[] {
  const lines: Line[] = [[]];
  let used = 0;
  for (const { text, tones } of line) {
    for (const word of (text.match(/ +|[^ ]+/g) ?? []).flatMap((token) =>
      splitLongWord(token, cells),
    )) {
      const width = measureWidth(word);
      const overflows = used > 0 && used + width > cells;
      if (overflows && word.startsWith(' ')) used = cells;
      else {
        if (overflows) lines.push([]);
        appendSpan(lines.at(-1) ?? [], { text: word, tones });
        used = (overflows ? 0 : used) + width;
      }
    }
  }
  return lines;
}

/** Wraps `line` beside `head`, and indents the later lines by the width of `head`. */
export function wrapWithHangingIndent(head: Line, line: Line, cells: number): Line[] {
  const indent = measureLine(head);
  return wrapSpans(line, cells - indent).map((wrapped, index) => [
    ...(index === 0 ? head : [spacer(indent)]),
    ...wrapped,
  ]);
}

export function paint(line: Line, style: Style): string {
  return line
    .map(({ text, tones }) => tones.reduce((styled, tone) => style[tone](styled), text))
    .join('');
}

function appendSpan(line: Line, next: Span): void {
  const last = line.at(-1);
  if (last?.tones === next.tones) last.text += next.text;
  else line.push(next);
}

function splitLongWord(word: string, cells: number): string[] {
  if (word.length * 2 <= cells) return [word];
  const chunks: string[] = [];
  for (let rest = word; rest !== ''; rest = rest.slice(chunks.at(-1)?.length)) {
    chunks.push(sliceToWidth(rest, cells) || (splitGraphemes(rest.slice(0, 16))[0] ?? rest));
  }
  return chunks;
}
