// Parses enough of PowerShell's grammar to tell commands from text and expressions. Nothing is
// expanded. A block shares its caller's folder and variables, so the script is a flat list.
import { type Script, type ShellCommand, TextReader } from './script.js';

const BLANKS = /(?:[ \t\r]|`\r?\n){1,1000}|#[^\n]*|<#[\s\S]*?(?:#>|$)/y;
const SEPARATOR = /&&|\|\|?|@?\{|[;\n&}]/y;
const CALL_OPERATOR = /&(?!&)|\.(?=\s)/y;
const REDIRECT = /[\d*]?>>?(?:&\d)?/y;
/** Matches `$name =`, with or without a type, and the `key =` of a hash table. */
const ASSIGNMENT = /(?:\[[\w.[\]]{1,99}\] *)?\$[\w:.{}[\]'"]{1,99} *[+?]?=|\w{1,99} +=/y;
const LITERAL_START = /^(?:@?['"]|\d\b)/;
const HERE_STRING = /@(['"])[ \t]*\r?\n[\s\S]*?(?:\n\1@|$)/y;
const VARIABLE = /\$(?:\{[\w:]+\}|(?:env:)?\w*)/iy;
const BARE_TEXT = /[^ \t\r\n;&|(){}'"`$@,]+|,\s*|@(?![({])/y;
const QUOTED_TEXT = /[^"`$]+/y;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** `depth` is the number of scripts that enclose this script. */
export function parsePowerShell(text: string, depth = 0): Script {
  const reader = new PowerShellReader(text);
  while (reader.position < text.length) reader.readStatements(depth);
  return reader.script;
}

class PowerShellReader extends TextReader {
  readonly script: ShellCommand[] = [];

  /** Reads up to a closing bracket. Returns the last statement's value, or `$()` if it is unknown. */
  readStatements(depth: number): string {
    this.checkDepth(depth);
    let value = '$()';
    let piped: ShellCommand | undefined;
    while (this.#skipBlanks() && !this.match(/\)/y)) {
      if (piped && this.match(/\n/y)) continue;
      const command: ShellCommand = { words: [], outputs: [], piped };
      value = this.#readStatement(command, depth) ?? value;
      piped = this.match(SEPARATOR) === '|' ? command : undefined;
    }
    return value;
  }

  #readStatement(command: ShellCommand, depth: number): string | undefined {
    const target = this.match(ASSIGNMENT);
    this.#skipBlanks();
    const isCalled = this.match(CALL_OPERATOR) !== '';
    const start = isCalled ? '' : this.text.slice(this.position, this.position + 2);
    this.#readWords(command, depth);
    const [first, ...rest] = command.words;
    if (first === undefined) return undefined;
    const isText = LITERAL_START.test(start) && rest.length === 0;
    // Text on its own is printed, and any other expression starts no program.
    if (isText) command.words = ['echo', first];
    else if (/^['"$@([]/.test(start)) command.words = ['$()'];
    const value = isText ? first : '$()';
    const [, name] = /\$\{?(?:env:)?(\w+)\}? *=/i.exec(target) ?? [];
    this.script.push(command);
    if (name) this.script.push({ words: [`${name}=${value}`], outputs: [] });
    return value;
  }

  #readWords(command: ShellCommand, depth: number): void {
    while (this.#skipBlanks()) {
      const redirect = this.match(REDIRECT);
      if (redirect.includes('&')) continue;
      this.#skipBlanks();
      const start = this.position;
      const word = this.#readWord(depth);
      if (this.position === start) return;
      if (!redirect) command.words.push(word);
      else if (/^[1*]?>/.test(redirect) && word !== '$null')
        command.outputs.push({ file: word, append: redirect.endsWith('>>') });
    }
  }

  /** Returns the next word without its quotes. A list such as `a, b` is one word. */
  #readWord(depth: number): string {
    const block = this.match(HERE_STRING);
    if (block) return block.slice(block.indexOf('\n') + 1, -3);
    let word = '';
    for (let isQuoted = false, start = -1; start < this.position; ) {
      start = this.position;
      if (this.match(isQuoted ? /\$\(/y : /[$@]?\(/y)) word += this.readStatements(depth + 1);
      else if (isQuoted && this.match(/""/y)) word += '"';
      else if (this.match(/"/y)) isQuoted = !isQuoted;
      else word += this.#readLiteral(isQuoted);
    }
    return word;
  }

  #readLiteral(isQuoted: boolean): string {
    const [, escaped] = this.match(isQuoted ? /`[\s\S]?/y : /`(?!\r?\n).?/y) || ' ';
    if (escaped) return ESCAPES[escaped] ?? escaped;
    if (!isQuoted && this.match(/'/y))
      return this.readUpTo("'") + (this.text[this.position] === "'" ? "'" : '');
    const variable = this.match(VARIABLE).replace(/env:/i, '');
    return variable || this.match(isQuoted ? QUOTED_TEXT : BARE_TEXT);
  }

  /** Also skips comments. Returns false at the end of the text. */
  #skipBlanks(): boolean {
    while (this.match(BLANKS));
    return this.position < this.text.length;
  }
}
