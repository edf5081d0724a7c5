import {
  type Line,
  spacer,
  span,
  type Tone,
  truncate,
  wrapWithHangingIndent,
} from '../text/lines.js';

/** A paragraph, which may have a `head` before it. With `cut`, it is truncated, not wrapped. */
export type SectionItem = Line | { head: Line; text: Line; cut?: boolean };

export interface PreviewSection {
  label: string;
  tone?: Tone;
  items: SectionItem[];
}

const LABEL_CELLS = 12;
const MIN_CELLS_FOR_SIDE_LABELS = 48;
const MAX_CHARACTERS = 20_000;
const MAX_ITEMS = 500;

export function section(label: string, items: SectionItem[], tone?: Tone): PreviewSection {
  return { label, items, tone };
}

/** Splits text that a user wrote into lines, and truncates very long text. */
export function toProseLines(text: string, ...tones: Tone[]): Line[] {
  const lines = text.slice(0, MAX_CHARACTERS).trim().split(/\r?\n/);
  const more = text.length > MAX_CHARACTERS ? [[span(TRUNCATION_NOTE, 'yellow')]] : [];
  return text.trim() === '' ? [] : [...lines.map((line) => [span(line, ...tones)]), ...more];
}

const TRUNCATION_NOTE = '… and more: `git decide show --full` prints it all';

/** Puts the label beside the section's text if there is room, and above the text otherwise. */
export function layOutSection(
  { label, tone = 'dim', items }: PreviewSection,
  cells: number,
): Line[] {
  const isLabelBeside = cells >= MIN_CELLS_FOR_SIDE_LABELS;
  const indent = isLabelBeside ? LABEL_CELLS : 1;
  const shown =
    items.length > MAX_ITEMS
      ? [...items.slice(0, MAX_ITEMS), [span(TRUNCATION_NOTE, 'yellow')]]
      : items;
  const lines = shown.flatMap((item) => layOutItem(item, cells - indent));
  if (lines.length === 0) return [];
  if (!isLabelBeside)
    return [[span(label, tone)], ...lines.map((line) => [spacer(indent), ...line])];
  return lines.map((line, index) => [
    span((index === 0 ? label : '').padEnd(indent), tone),
    ...line,
  ]);
}

function layOutItem(item: SectionItem, cells: number): Line[] {
  const { head, text, cut } = Array.isArray(item) ? { head: [], text: item, cut: false } : item;
  return cut ? [truncate([...head, ...text], cells)] : wrapWithHangingIndent(head, text, cells);
}
