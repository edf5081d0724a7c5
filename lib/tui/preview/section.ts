import { gap, hang, type Line, span, type Tone, truncate } from '../text/lines.js';

/** A paragraph, which may have a `head` before it. With `cut`, it is truncated, not wrapped. */
export type Item = Line | { head: Line; text: Line; cut?: boolean };

export interface PreviewSection {
  label: string;
  tone?: Tone;
  items: Item[];
}

const LABEL_CELLS = 12;
const LABELS_BESIDE_FROM = 48;
const MOST_CHARACTERS = 20_000;
const MOST_ITEMS = 500;

export function section(label: string, items: Item[], tone?: Tone): PreviewSection {
  return { label, items, tone };
}

/** Splits text that a user wrote into lines, and truncates very long text. */
export function prose(text: string, ...tones: Tone[]): Line[] {
  const lines = text.slice(0, MOST_CHARACTERS).trim().split(/\r?\n/);
  const more = text.length > MOST_CHARACTERS ? [[span(REST, 'yellow')]] : [];
  return text.trim() === '' ? [] : [...lines.map((line) => [span(line, ...tones)]), ...more];
}

const REST = '… and more: `git decide show --full` prints it all';

/** Puts the label beside the section's text if there is room, and above the text otherwise. */
export function sectionLines(
  { label, tone = 'dim', items }: PreviewSection,
  cells: number,
): Line[] {
  const isLabelBeside = cells >= LABELS_BESIDE_FROM;
  const indent = isLabelBeside ? LABEL_CELLS : 1;
  const shown =
    items.length > MOST_ITEMS ? [...items.slice(0, MOST_ITEMS), [span(REST, 'yellow')]] : items;
  const lines = shown.flatMap((item) => itemLines(item, cells - indent));
  if (lines.length === 0) return [];
  if (!isLabelBeside) return [[span(label, tone)], ...lines.map((line) => [gap(indent), ...line])];
  return lines.map((line, index) => [
    span((index === 0 ? label : '').padEnd(indent), tone),
    ...line,
  ]);
}

function itemLines(item: Item, cells: number): Line[] {
  const { head, text, cut } = Array.isArray(item) ? { head: [], text: item, cut: false } : item;
  return cut ? [truncate([...head, ...text], cells)] : hang(head, text, cells);
}
