// Text measured as a terminal draws it: in cells, and never split inside a grapheme.
import stringWidth from 'string-width';

const PLAIN = /^[ -~·●…“”─│┬┴❯✓✗→←↑↓]*$/;

let segmenter: Intl.Segmenter | undefined;

/** True where each code unit is one cell. */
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

/** The longest start of `text` that fits. */
export function headOf(text: string, cells: number): string {
  if (cells <= 0) return '';
  // Segmenting is slow on long text, and no sane grapheme takes more units than this a cell.
  const start = text.slice(0, cells * 12);
  if (isPlain(start)) return start.slice(0, cells);
  let [head, used] = ['', 0];
  for (const grapheme of graphemesOf(start)) {
    used += widthOf(grapheme);
    if (used > cells) break;
    head += grapheme;
  }
  return head;
}
