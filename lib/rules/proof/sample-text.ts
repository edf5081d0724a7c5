// Finds a text that a pattern matches, by walking the program that RE2 compiles it to.
import type { RE2JS } from 're2js';

interface Instruction {
  op: number;
  out: number;
  arg: number;
  runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

/**
 * One character of each kind that `^`, `$` and `\b` can tell apart. '' is the start or end of the
 * text.
 */
const KINDS = ['\n', ' ', 'x', ''];
// RE2's instruction codes.
const ALT = 1;
const ALT_MATCH = 2;
const CAPTURE = 3;
const EMPTY_WIDTH = 4;
const FAIL = 5;
const MATCH = 6;
const NOP = 7;
const ANY = 10;
const ANY_IN_LINE = 11;

const ASCII = Array.from({ length: 95 }, (_, index) => 32 + index);
const MAX_STATES = 100_000;

/**
 * Returns a text that `regex` matches, null if it matches no text, or undefined if the search gave
 * up.
 */
export function findSampleText(regex: RE2JS): string | null | undefined {
  const { inst, start }: { inst: Instruction[]; start: number } = regex.re2().prog;
  const queue: [index: number, last: string, next: string, text: string][] = [];
  const seen = new Set<string>();
  const visit = (index: number, last: string, next: string, text: string): void => {
    const key = `${index}|${last}|${next}`;
    if (!seen.has(key)) queue.push([index, last, next, text]);
    seen.add(key);
  };
  for (const last of KINDS) for (const next of KINDS) visit(start, last, next, last);
  for (let state = queue.pop(); state; state = queue.pop()) {
    const [index, last, next, text] = state;
    const instruction = inst[index];
    if (!instruction || instruction.op > ANY_IN_LINE || seen.size > MAX_STATES) return undefined;
    const { op, out, arg } = instruction;
    if (op === MATCH && text + next !== '') return text + next;
    if (op === ALT || op === ALT_MATCH) visit(arg, last, next, text);
    if (op === FAIL || op === MATCH) continue;
    if (op === EMPTY_WIDTH && (arg & ~getAssertionBits(last, next)) !== 0) continue;
    if ([ALT, ALT_MATCH, CAPTURE, EMPTY_WIDTH, NOP].includes(op)) visit(out, last, next, text);
    else {
      const character = pickCharacter(instruction, next);
      if (character) for (const kind of KINDS) visit(out, next, kind, text + character);
    }
  }
  return null;
}

function pickCharacter(instruction: Instruction, kind: string): string | undefined {
  if (instruction.op === ANY || instruction.op === ANY_IN_LINE)
    return instruction.op === ANY || kind !== '\n' ? kind : '';
  const first = instruction.runes[0] ?? 0;
  const runes =
    instruction.runes.length === 1 ? [first] : [10, ...ASCII, ...Array.from(instruction.runes)];
  const rune = runes.find(
    (candidate) => classifyRune(candidate) === kind && instruction.matchRune(candidate),
  );
  return rune === undefined ? undefined : String.fromCodePoint(rune);
}

function classifyRune(rune: number): string {
  if (rune === 10) return '\n';
  return /\w/.test(String.fromCodePoint(rune)) ? 'x' : ' ';
}

/**
 * Returns RE2's bits for the assertions that hold between two kinds of character: the start or end
 * of a line, the start or end of the text, a word boundary, or no word boundary.
 */
function getAssertionBits(last: string, next: string): number {
  const edgeBits = (kind: string, line: number, text: number): number => {
    if (kind === '') return line | text;
    return kind === '\n' ? line : 0;
  };
  const isWordBoundary = (last === 'x') !== (next === 'x');
  return edgeBits(last, 1, 4) | edgeBits(next, 2, 8) | (isWordBoundary ? 16 : 32);
}
