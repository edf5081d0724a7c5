// Finds where a file's statements start and end, far faster than a parser does. It
// reads only brackets, comments, strings and indentation, and it gives up when they do not add up.
import type { Grammar } from '../code/dialects.js';

/** A whole file, the inside of a pair of braces, or an indented block of Python. */
export interface Block {
  /**
   * The offsets of the block's start, of the places where it can be cut, and of its end. Between
   * two of them stand only whole statements, declarations or comments.
   */
  cuts: number[];
  inner: Block[];
  /** True if the block would not parse without a statement. */
  needsStatement?: boolean;
}

export interface Outline extends Block {
  grammar: Grammar;
  /**
   * The start and the end of each comment, and of each string with no code in it. Null for
   * JavaScript, where what looks like one may be part of JSX or of a regular expression.
   */
  prose: number[] | null;
}

interface Syntax {
  comment: RegExp;
  /** Matches a string, or a quote or a slash that opens nothing. */
  literal: RegExp;
  /** Matches the last character of a line that ends a statement. Null if indentation does that. */
  ending: RegExp | null;
}

interface OpenBracket {
  closer: string;
  /** Absent where the text between the brackets is never cut. */
  block?: Block;
  /** True in a template's `${`, after which its text goes on. */
  isInTemplate?: boolean;
  /** True in a Rust macro's arguments, whose meaning is the macro's own. */
  isInMacro?: boolean;
  /** True if the closing bracket can end a statement, unlike that of `a={b}` in JSX. */
  mayEnd?: boolean;
  /** True in a `switch`, which is cut only between its cases. */
  hasCases?: boolean;
}

const MAX_DEPTH = 200;

const C_COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?\*\//y;
const QUOTED = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/;
const TRIPLE_QUOTED = /("""|''')[^\\]*?(?:\\[\s\S][^\\]*?)*?\1/;
const SLASH = /\/(?!\*)/;
const REGEX =
  /(?<=(?:[(,=:[!&|?{;]|=>|\breturn)\s{0,200})\/(?!\*)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\[\n]){1,500}\//;
const TEMPLATE_TEXT = /[`}][^`\\$]*(?:(?:\\[\s\S]|\$(?!\{))[^`\\$]*)*(?:`|\$\{)/y;
const STATEMENT_START =
  /(?!(?:else|catch|finally|while|as|in|instanceof|satisfies|from|extends|implements|where)\b)[\w@#$]/y;
const PYTHON_CLAUSE = /(?:else|elif|except|finally)\b/y;
const F_STRING = /(?<=[ft]r?)["']/iy;
const CASE = /(?:case|default)\b/y;

const SCRIPT: Syntax = {
  comment: C_COMMENT,
  // The text of a JSX element may have a lone quote.
  literal: joinPatterns(QUOTED, REGEX, SLASH, /['"]/),
  ending: /[;}]/y,
};

const SYNTAXES: Record<Grammar, Syntax> = {
  TypeScript: SCRIPT,
  Tsx: SCRIPT,
  python: { comment: /#[^\n]*/y, literal: joinPatterns(TRIPLE_QUOTED, QUOTED, /\//), ending: null },
  go: {
    comment: C_COMMENT,
    literal: joinPatterns(QUOTED, /`[^`]*`/, SLASH),
    ending: /[\w)\]}"'`]/y,
  },
  java: {
    comment: C_COMMENT,
    literal: joinPatterns(TRIPLE_QUOTED, QUOTED, SLASH),
    ending: /[;}]/y,
  },
  rust: {
    // Comments nest in Rust. A file with a nested one gets no outline.
    comment: /\/\/[^\n]*|\/\*(?:(?!\/\*)[\s\S])*?\*\//y,
    literal: joinPatterns(
      /(?<=\b[bc]?r(#*))"[\s\S]*?"\1/,
      /(?<!\b[bc]?r#*)"[^"\\]*(?:\\[\s\S][^"\\]*)*"/,
      /'(?:\\.[^'\n]{0,8}'|[^\\']')?/,
      SLASH,
    ),
    ending: /[;}]/y,
  },
};

/** For each ASCII character, whether the scanner must look at it. */
const IS_MARK = Uint8Array.from({ length: 128 }, (_, code) =>
  Number('\n\\"\'`/#()[]{}'.includes(String.fromCharCode(code))),
);

/** Returns the blocks of `text`, or null if a bracket, a string or an indent is out of place. */
export function readOutline(text: string, grammar: Grammar): Outline | null {
  return new Scanner(text, grammar).scan();
}

/** Returns the cuts of a block and of all the blocks in it, in rising order. */
export function listCuts(outline: Block): number[] {
  const blocks = [outline];
  for (const { inner } of blocks) for (const block of inner) blocks.push(block);
  return blocks.flatMap(({ cuts }) => cuts).sort((a, b) => a - b);
}

class Scanner {
  readonly #syntax: Syntax;
  readonly #root: Block = { cuts: [0], inner: [] };
  readonly #prose: number[] = [];
  readonly #brackets: OpenBracket[] = [{ closer: '', block: this.#root }];
  /** The blocks that are open. */
  readonly #blocks: Block[] = [this.#root];
  readonly #indents = [''];
  #lastClosed: OpenBracket | undefined;
  #isAfterDecorator = false;

  constructor(
    readonly text: string,
    readonly grammar: Grammar,
  ) {
    this.#syntax = SYNTAXES[grammar];
  }

  scan(): Outline | null {
    const { text } = this;
    let codeEnd = 0;
    let lineStart = 0;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      if (code <= 32) {
        at++;
        if (code === 10) lineStart = at;
        continue;
      }
      const commentEnd =
        code === 47 || code === 35 ? this.#readProse(this.#syntax.comment, at) : -1;
      if (commentEnd > 0) {
        at = commentEnd;
        continue;
      }
      if (lineStart > codeEnd || codeEnd === 0) {
        if (this.#syntax.ending) this.#startLine(codeEnd, at, this.#syntax.ending);
        else if (!this.#startPythonLine(lineStart, at)) return null;
      }
      at = IS_MARK[code] === 1 ? this.#readMark(at) : skipPlainCode(text, at);
      if (at < 0 || this.#brackets.length + this.#blocks.length > MAX_DEPTH) return null;
      codeEnd = at;
    }
    for (const block of this.#blocks) block.cuts.push(text.length);
    const prose = this.#syntax === SCRIPT ? null : this.#prose;
    return this.#brackets.length === 1 ? { ...this.#root, grammar: this.grammar, prose } : null;
  }

  /** Returns the offset after the mark at `at` and what belongs to it, or -1 if it is misplaced. */
  #readMark(at: number): number {
    const mark = this.text.charAt(at);
    if (mark === '\\') return at + 2;
    if (mark === '(' || mark === '[' || mark === '{') this.#open(at, mark);
    else if (mark === ')' || mark === ']' || mark === '}') {
      const bracket = this.#brackets.pop();
      if (bracket?.closer !== mark) return -1;
      if (bracket.block) this.#blocks.pop()?.cuts.push(at);
      this.#lastClosed = bracket;
      if (bracket.isInTemplate) return this.#readTemplateText(at);
    } else if (mark === '`' && this.#syntax === SCRIPT) return this.#readTemplateText(at);
    else if (mark !== '#') return this.#readProse(this.#syntax.literal, at);
    return at + 1;
  }

  #readProse(pattern: RegExp, at: number): number {
    const end = this.#match(pattern, at);
    const hasCode = this.grammar === 'python' && this.#match(F_STRING, at) > 0;
    if (end > at + 1 && !hasCode) this.#prose.push(at, end);
    return end;
  }

  #open(at: number, mark: string): void {
    const { text, grammar } = this;
    const isInMacro =
      grammar === 'rust' &&
      (this.#brackets.at(-1)?.isInMacro || text[at - 1] === '!' || text[at - 2] === '!');
    const closer = mark === '(' ? ')' : mark === '[' ? ']' : '}';
    const isBlock = mark === '{' && grammar !== 'python' && !isInMacro;
    const mayEnd = grammar !== 'Tsx' || (text[at - 1] === ' ' && text[at - 2] !== ' ');
    const block = isBlock ? this.#openBlock(at + 1) : undefined;
    const hasCases = isBlock && this.#match(/[ \t]*(?:case|default)\b/y, at + 1) > 0;
    this.#brackets.push({ closer, block, isInMacro, mayEnd, hasCases });
  }

  #openBlock(start: number): Block {
    const block = { cuts: [start], inner: [], needsStatement: this.grammar === 'python' };
    this.#blocks.at(-1)?.inner.push(block);
    this.#blocks.push(block);
    return block;
  }

  #readTemplateText(at: number): number {
    const end = this.#match(TEMPLATE_TEXT, at);
    if (this.text[end - 1] === '{') this.#brackets.push({ closer: '}', isInTemplate: true });
    return end;
  }

  /** Cuts around the comments between `codeEnd` and `at`, if a statement starts at `at`. */
  #startLine(codeEnd: number, at: number, ending: RegExp): void {
    const bracket = this.#brackets.at(-1);
    if (!bracket?.block) return;
    const { cuts } = bracket.block;
    const isCase = this.#match(CASE, at) > 0;
    bracket.hasCases ||= isCase;
    if (codeEnd === cuts[0]) {
      cuts.push(at);
      return;
    }
    const hasEnded =
      this.#match(ending, codeEnd - 1) > 0 &&
      (this.text[codeEnd - 1] !== '}' || this.#lastClosed?.mayEnd);
    if (hasEnded && isCase === bracket.hasCases && this.#match(STATEMENT_START, at) > 0)
      cuts.push(codeEnd, at);
  }

  /** Returns false if the line's indent fits no open block. */
  #startPythonLine(lineStart: number, at: number): boolean {
    if (this.#brackets.length > 1) return true;
    const indent = this.text.slice(lineStart, at);
    const current = this.#indents.at(-1) ?? '';
    const isJoined = this.#isAfterDecorator || this.#match(PYTHON_CLAUSE, at) > 0;
    this.#isAfterDecorator = this.text[at] === '@';
    if (indent.length > current.length) {
      this.#indents.push(indent);
      this.#openBlock(lineStart);
      return indent.startsWith(current);
    }
    while (indent.length < (this.#indents.at(-1)?.length ?? 0)) {
      this.#indents.pop();
      this.#blocks.pop()?.cuts.push(lineStart);
    }
    if (!isJoined) this.#blocks.at(-1)?.cuts.push(lineStart);
    return indent === this.#indents.at(-1);
  }

  /** Returns the end of a match of the sticky `pattern` at `at`, or -1. */
  #match(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : -1;
  }
}

/** Returns the offset after the last visible character before the next mark. */
function skipPlainCode(text: string, start: number): number {
  let end = start + 1;
  for (let at = end; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 128 && IS_MARK[code] === 1) break;
    if (code > 32) end = at + 1;
  }
  return end;
}

function joinPatterns(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'y');
}
