// Separates code from comments and strings, in the languages that have no parser here.
import { blankExtents, type Extent } from '../syntax/nodes.js';
import { type Import, toSlashedName } from './language.js';

/**
 * A comment or a string. Its markers are the sources of regular expressions, in which `^` is the
 * start of a line.
 */
export interface Literal {
  /** The closing marker. Absent if the opening match is the whole literal. */
  end?: string;
  /** Text that cannot end the literal, such as an escaped quote. */
  skip?: string;
  /**
   * The marker that starts code inside the literal. The code runs until the marker's last bracket
   * is closed.
   */
  hole?: string;
  /** The marker that opens a nested level, which takes one more `end` to close. */
  nest?: string;
  isComment?: boolean;
  /** True if the literal's text starts on the next line, as a heredoc's may. */
  startsOnNextLine?: boolean;
}

export interface LiteralTable {
  /** The first opening that matches wins. No pattern may have a named group or a backreference. */
  openings: [RegExp, Literal | ((opening: string) => Literal)][];
  /** The literal that a file starts in, if it does not start in code. */
  prologue?: Literal;
}

export interface Lexed {
  /** The text with its comments blanked. */
  uncommented: string;
  /** The text with its strings blanked too, except for the code inside them. */
  code: string;
  /** The offset of a literal that never ends, which may mean that the literal was misread. */
  unclosed?: number;
}

interface OpenLiteral {
  literal: Literal;
  start: number;
  /** The offset at which the literal's text last resumed. */
  from: number;
  nested: number;
  /** The number of brackets that are open in the code inside the literal. */
  brackets: number;
}

export const ESCAPE = '\\\\[^]';
export const LINE_COMMENT: LiteralTable['openings'][number] = [/\/\/.*/, { isComment: true }];
export const BLOCK_COMMENT: Literal = { end: '\\*/', isComment: true };
/** A string that cannot run past its line, so that a stray quote affects only that line. */
export const ONE_LINE: Literal = { end: '"|$', skip: ESCAPE };

export function lex(text: string, { openings, prologue }: LiteralTable): Lexed {
  const sources = openings.map(([{ source }], index) => `(?<_${index}>${source})`);
  const inCode = new RegExp(`${sources.join('|')}|[(){}\\n]`, 'gm');
  const comments: Extent[] = [];
  const strings: Extent[] = [];
  const stack: OpenLiteral[] = [];
  const pending: Literal[] = [];
  const patterns = new Map<string, RegExp>();
  const open = (literal: Literal, start: number): number =>
    stack.push({ literal, start, from: start, nested: 0, brackets: 0 });
  const keep = ({ isComment }: Literal, ...extent: Extent): number =>
    (isComment ? comments : strings).push(extent);

  const stepInText = (top: OpenLiteral, { groups = {} }: RegExpExecArray, end: number): void => {
    if (groups.nest !== undefined) top.nested++;
    if (groups.hole !== undefined) top.brackets = 1;
    const isClosed = groups.end !== undefined && top.nested-- === 0;
    if (isClosed || top.brackets > 0) keep(top.literal, top.from, end);
    if (isClosed) stack.pop();
  };
  const stepInCode = (top: OpenLiteral | undefined, match: RegExpExecArray, end: number): void => {
    const [mark] = match;
    const [, given] = openings.find((_, index) => match.groups?.[`_${index}`] !== undefined) ?? [];
    const literal = typeof given === 'function' ? given(mark) : given;
    const next = mark === '\n' && pending.shift();
    if (next) open(next, end);
    else if (literal?.end !== undefined && !literal.startsOnNextLine) open(literal, match.index);
    else if (literal) keep(literal, match.index, end);
    else if (top && mark !== '\n') top.brackets += '({'.includes(mark) ? 1 : -1;
    if (literal?.startsOnNextLine) pending.push(literal);
    if (top?.brackets === 0) top.from = match.index;
  };

  if (prologue) open(prologue, 0);
  for (let offset = 0; ; ) {
    const top = stack.at(-1);
    const isInText = top?.brackets === 0;
    const pattern = isInText ? getMarkerPattern(top.literal, patterns) : inCode;
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (!match) break;
    offset = pattern.lastIndex;
    if (isInText) stepInText(top, match, offset);
    else stepInCode(top, match, offset);
  }
  const [outermost] = stack;
  if (outermost) keep(outermost.literal, outermost.start, text.length);
  const uncommented = blankExtents(text, comments);
  const code = blankExtents(uncommented, strings);
  return { uncommented, code, ...(outermost && { unclosed: outermost.start }) };
}

/** Returns the matches that start in code. A match may continue into a string. */
export function findMatchesInCode(
  { uncommented, code }: Lexed,
  pattern: RegExp,
): RegExpExecArray[] {
  return [...uncommented.matchAll(pattern)].filter(({ index }) => code[index] !== ' ');
}

export function getMatchExtent({ 0: text, index }: RegExpExecArray): Extent {
  return [index, index + text.length];
}

/** Returns everything in `text` from `start` on that could be a name, each as a doubtful import. */
export function listDoubtfulNames(
  text: string,
  start: number | undefined,
  doubt: string,
): Import[] {
  if (start === undefined) return [];
  return Array.from(text.slice(start).matchAll(/\w+(?:(?:[./\\-]|::)\w+){0,30}/g), (match) => ({
    start: start + match.index,
    statement: match[0],
    names: [toSlashedName(match[0]), match[0].replaceAll('-', '_')],
    paths: [],
    doubt,
  }));
}

/** Returns the names that a comment or a string which never ends may be hiding. */
export function listHiddenNames(text: string, { unclosed }: Lexed): Import[] {
  return listDoubtfulNames(text, unclosed, 'a comment or a string in it never ends');
}

function getMarkerPattern({ skip, hole, end, nest }: Literal, known: Map<string, RegExp>): RegExp {
  const marks = Object.entries({ hole, skip, end, nest }).filter(([, mark]) => mark !== undefined);
  const source = marks.map(([name, mark]) => `(?<${name}>${mark})`).join('|');
  const pattern = known.get(source) ?? new RegExp(source, 'gm');
  known.set(source, pattern);
  return pattern;
}
