import { checksumOfText } from '../system/checked-file.js';
import { Fences } from './fences.js';

export interface TextPart {
  text: string;
  /** The line that it starts on, from 1. */
  line: number;
  /** The headings that it stands under, the nearest last. */
  under: string[];
}

interface Piece extends TextPart {
  /** How bad a place it is to start a part at. */
  cost: number;
}

const [PARAGRAPH, LINE, CODE] = [7, 8, 9];

/**
 * A text in parts of at most `length` characters. Where it is cut depends on the words there, and
 * not on all that comes before, so that an edit mostly changes one part.
 */
export function partsWithin(text: string, length: number): TextPart[] {
  return halved(piecesOf(text, Math.floor(length / 4)), length).flatMap((pieces) => {
    const first = pieces.find((one) => one.text.trim() !== '');
    if (!first) return [];
    const own = pieces.slice(pieces.indexOf(first)).map((one) => one.text);
    return { text: own.join('').trimEnd(), line: first.line, under: first.under };
  });
}

function piecesOf(text: string, longest: number): Piece[] {
  const fences = new Fences();
  const lines = text.split(/(?<=\n)/);
  let headings: string[] = [];
  return lines.flatMap((line, at) => {
    const isCode = fences.take(line);
    const depth = isCode ? 0 : (/^#{1,6}(?= )/.exec(line)?.[0].length ?? 0);
    const under = depth > 0 ? headings.filter((one) => one.indexOf(' ') < depth) : headings;
    if (depth > 0) headings = [...under, line.trim()];
    const isAfterGap = lines[at - 1]?.trim() === '' && line.trim() !== '';
    const cost = isCode ? CODE : depth || (isAfterGap ? PARAGRAPH : LINE);
    return Array.from({ length: Math.ceil(line.length / longest) }, (_, n) => ({
      text: line.slice(n * longest, (n + 1) * longest),
      line: at + 1,
      under,
      cost: n === 0 ? cost : CODE,
    }));
  });
}

function halved(pieces: Piece[], length: number): Piece[][] {
  const sizeOf = ({ text }: Piece): number => (text.trim() === '' ? 0 : text.length);
  const total = pieces.reduce((sum, one) => sum + sizeOf(one), 0);
  if (total <= length) return [pieces];
  let [before, cut, best] = [0, 1, '~'];
  for (const [at, piece] of pieces.entries()) {
    const rank = `${piece.cost}${checksumOfText(piece.text.trim())}`;
    if (before >= total / 4 && before <= (3 * total) / 4 && rank < best) [cut, best] = [at, rank];
    before += sizeOf(piece);
  }
  return [...halved(pieces.slice(0, cut), length), ...halved(pieces.slice(cut), length)];
}
