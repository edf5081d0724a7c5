import { checksumOfText } from '../system/checked-file.js';
import { Fences } from './fences.js';

export interface TextPart {
  text: string;
  /** The line that the part starts on, counted from 1. */
  line: number;
  /** The headings that the part is under, the nearest last. */
  under: string[];
}

interface Piece extends TextPart {
  /** How bad it would be to start a part at this piece. A heading costs its level. */
  cost: number;
}

const PARAGRAPH_COST = 7;
const LINE_COST = 8;
const CODE_COST = 9;

/**
 * Splits a text into parts of at most `length` characters. Each cut depends on the words at that
 * point, not on everything before it, so that an edit usually changes only one part.
 */
export function splitIntoParts(text: string, length: number): TextPart[] {
  return halveUntilFits(splitIntoPieces(text, Math.floor(length / 4)), length).flatMap((pieces) => {
    const first = pieces.find((piece) => piece.text.trim() !== '');
    if (!first) return [];
    const own = pieces.slice(pieces.indexOf(first)).map((piece) => piece.text);
    return { text: own.join('').trimEnd(), line: first.line, under: first.under };
  });
}

function splitIntoPieces(text: string, maxLength: number): Piece[] {
  const fences = new Fences();
  const lines = text.split(/(?<=\n)/);
  let headings: string[] = [];
  return lines.flatMap((line, index) => {
    const isCode = fences.take(line);
    const depth = isCode ? 0 : (/^#{1,6}(?= )/.exec(line)?.[0].length ?? 0);
    const under = depth > 0 ? headings.filter((heading) => heading.indexOf(' ') < depth) : headings;
    if (depth > 0) headings = [...under, line.trim()];
    const isAfterGap = lines[index - 1]?.trim() === '' && line.trim() !== '';
    const proseCost = depth || (isAfterGap ? PARAGRAPH_COST : LINE_COST);
    const cost = isCode ? CODE_COST : proseCost;
    return Array.from({ length: Math.ceil(line.length / maxLength) }, (_, n) => ({
      text: line.slice(n * maxLength, (n + 1) * maxLength),
      line: index + 1,
      under,
      cost: n === 0 ? cost : CODE_COST,
    }));
  });
}

function halveUntilFits(pieces: Piece[], length: number): Piece[][] {
  const measure = ({ text }: Piece): number => (text.trim() === '' ? 0 : text.length);
  const total = pieces.reduce((sum, piece) => sum + measure(piece), 0);
  if (total <= length) return [pieces];
  let before = 0;
  let cut = 1;
  let best = '~';
  for (const [index, piece] of pieces.entries()) {
    const rank = `${piece.cost}${checksumOfText(piece.text.trim())}`;
    const isNearMiddle = before >= total / 4 && before <= (3 * total) / 4;
    if (isNearMiddle && rank < best) {
      cut = index;
      best = rank;
    }
    before += measure(piece);
  }
  return [
    ...halveUntilFits(pieces.slice(0, cut), length),
    ...halveUntilFits(pieces.slice(cut), length),
  ];
}
