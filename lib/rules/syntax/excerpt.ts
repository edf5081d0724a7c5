import { countBelow } from '../../system/lists.js';
import type { Extent } from './nodes.js';
import type { Block, Outline } from './outline.js';

/** A smaller program that is made of pieces of a file. */
export interface Excerpt {
  text: string;
  /** Converts an offset in the excerpt to the offset in the file. */
  locate(offset: number): number;
}

/** The places that an excerpt must keep, as offsets in rising order. */
export interface Anchors {
  /** The innermost statement around each of these is kept with all that is in its blocks. */
  deep?: number[];
  /** The innermost statement around each of these is kept, but its blocks may be emptied. */
  shallow?: number[];
}

/** `findInCode`, for one file. */
export type CodeFinder = (pattern: RegExp) => number[];

/**
 * Returns `text` with only the statements that hold an anchor, at any depth. A line break stands
 * for whatever is left out.
 */
export function cutExcerpt(
  text: string,
  outline: Block,
  { deep = [], shallow = [] }: Anchors,
): Excerpt {
  const gaps: Extent[] = [];
  const leaveOut = (start: number, end: number): void => {
    const last = gaps.at(-1);
    if (last?.[1] === start) last[1] = end;
    else if (start < end) gaps.push([start, end]);
  };
  const hasAnchor = (start: number, end: number): boolean =>
    countBetween(deep, start, end) + countBetween(shallow, start, end) > 0;
  const trim = (block: Block): void => {
    const { cuts, inner, needsStatement } = block;
    const keepsFirst = needsStatement && !hasAnchor(getStart(block), getEnd(block));
    const starts = inner.map(getStart);
    for (let index = 1; index < cuts.length; index++) {
      const start = cuts[index - 1] as number;
      const end = cuts[index] as number;
      if (!hasAnchor(start, end) && !(keepsFirst && index === 1)) {
        leaveOut(start, end);
        continue;
      }
      const blocks = inner.slice(countBelow(starts, start + 1), countBelow(starts, end + 1));
      const inBlocks = blocks.reduce(
        (sum, one) => sum + countBetween(deep, getStart(one), getEnd(one)),
        0,
      );
      if (inBlocks === countBetween(deep, start, end)) blocks.forEach(trim);
    }
  };
  trim(outline);
  return removeGaps(text, gaps);
}

/** Returns where each match of a global pattern starts, except in what is sure not to be code. */
export function findInCode(text: string, { prose }: Outline, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), ({ index }) => index).filter(
    (offset) => !prose || !touchesProse(prose, [offset, offset + 1]),
  );
}

export function touchesProse(prose: number[], [start, end]: Extent): boolean {
  const before = countBelow(prose, start + 1);
  return before % 2 === 1 || countBelow(prose, end) > before;
}

function removeGaps(whole: string, gaps: Extent[]): Excerpt {
  const startsInFile = [0, ...gaps.map(([, end]) => end)];
  const starts: number[] = [];
  let text = '';
  for (const [index, start] of startsInFile.entries()) {
    starts.push(text.length);
    text += `${whole.slice(start, gaps[index]?.[0])}\n`;
  }
  const locate = (offset: number): number => {
    const piece = countBelow(starts, offset + 1) - 1;
    return (startsInFile[piece] ?? 0) + offset - (starts[piece] ?? 0);
  };
  return { text, locate };
}

function countBetween(offsets: number[], start: number, end: number): number {
  return countBelow(offsets, end) - countBelow(offsets, start);
}

function getStart({ cuts }: Block): number {
  return cuts[0] ?? 0;
}

function getEnd({ cuts }: Block): number {
  return cuts.at(-1) ?? 0;
}
