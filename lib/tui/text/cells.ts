// Measures text as a terminal draws it, in cells, and never splits it inside a grapheme.
import stringWidth from 'string-width';

const SINGLE_CELL_TEXT = /^[ -~·●…“”─│┬┴❯✓✗→←↑↓]*$/;

let segmenter: Intl.Segmenter | undefined;

/** True if each code unit of `text` takes exactly one cell. */
export function isSingleCellText(text: string): boolean {
  return SINGLE_CELL_TEXT.test(text);
}

export function measureWidth(text: string): number {
  return isSingleCellText(text) ? text.length : stringWidth(text);
}

export function splitGraphemes(text: string): string[] {
  if (isSingleCellText(text)) return [...text];
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Returns the longest prefix of `text` that fits in `cells`. */
export function sliceToWidth(text: string, cells: number): string {
  if (cells <= 0) return '';
  // Segmenting long text is slow, and no ordinary grapheme takes more than 12 code units per cell.
  const start = text.slice(0, cells * 12);
  if (isSingleCellText(start)) return start.slice(0, cells);
  let head = '';
  let used = 0;
  for (const grapheme of splitGraphemes(start)) {
    used += measureWidth(grapheme);
    if (used > cells) break;
    head += grapheme;
  }
  return head;
}
