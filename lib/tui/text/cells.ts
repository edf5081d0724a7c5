// Measures text as a terminal draws it, in cells, and never splits it inside a grapheme.
import stringWidth from 'string-width';

const PLAIN = /^[ -~·●…“”─│┬┴❯✓✗→←↑↓]*$/;

let segmenter: Intl.Segmenter | undefined;

/** True if each code unit of `text` takes exactly one cell. */
export function isPlain(text: string): boolean {
  return PLAIN.test(text);
}

export function widthOf(text: string): number {
  return isPlain(text) ? text.length : stringWidth(text);
}

export function graphemesOf(text: string): string[] {
  if (isPlain(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Returns the longest prefix of `text` that fits in `cells`. */
export function headOf(text: string, cells: number): string {
  if (cells <= 0) return '';
  // Segmenting long text is slow, and no ordinary grapheme takes more than 12 code units per cell.
  const start = text.slice(0, cells * 12);
  if (isPlain(start)) return start.slice(0, cells);
  let head = '';
  let used = 0;
  for (const grapheme of graphemesOf(start)) {
    used += widthOf(grapheme);
    if (used > cells) break;
    head += grapheme;
  }
  return head;
}
