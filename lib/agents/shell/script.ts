// Parses enough of the POSIX shell's grammar to tell commands from quoted text. Nothing is
// expanded.
import { LIMITS, overLimitError } from '../../domain/limits.js';

export interface ShellCommand {
  words: string[];
  outputs: { file: string; append: boolean }[];
  /** A here-document or a here-string. */
  stdin?: string;
  /** The previous command in the pipeline. */
  piped?: ShellCommand | undefined;
}

/** A nested list is a subshell or a substitution. */
export type Script = (ShellCommand | Script)[];

interface HereDocument {
  command: ShellCommand;
  end: string;
  indented: boolean;
}

const OPERATOR = /\d{0,2}(?:<<<|<<-?|>>|>[|&]?|<[&>]?)(?!\()|&>>?|\|[|&]?|[;&\n()]/y;
const BARE_TEXT = /[^ \t\r\n;&|()<>'"`$\\]+/y;
const QUOTED_TEXT = /[^"`$\\]+/y;
const BLANKS = /(?:[ \t\r]|\\\r?\n){1,1000}/y;

/**
 * `depth` is the number of scripts that enclose this script. An unclosed quote runs to the end of
 * the text.
 */
export function parseScript(text: string, depth = 0): Script {
  return new ScriptReader(text).readScript(depth, false);
}

export function decodeEscapes(text: string): string {
  const meanings: Record<string, string> = { n: '\n', t: '\t' };
  return text.replace(/\\([nt\\'"])/g, (_, mark: string) => meanings[mark] ?? mark);
}

/** A position in a text, which the reader of each shell's grammar advances. */
export class TextReader {
  position = 0;

  constructor(readonly text: string) {}

  protected checkDepth(depth: number): void {
    if (depth > LIMITS.nesting) {
      throw overLimitError('The nesting of the command', `${LIMITS.nesting} levels`, 'Flatten it.');
    }
  }

  protected match(pattern: RegExp): string {
    pattern.lastIndex = this.position;
    const [found = ''] = pattern.exec(this.text) ?? [];
    this.position += found.length;
    return found;
  }

  protected readUpTo(mark: string, advance = true): string {
    const end = this.text.indexOf(mark, this.position);
    const found = this.text.slice(this.position, end < 0 ? undefined : end);
    if (advance) this.position += found.length + 1;
    return found;
  }
}

class ScriptReader extends TextReader {
  #pendingHereDocuments: HereDocument[] = [];

  readScript(depth: number, isNested: boolean): Script {
    this.checkDepth(depth);
    const script: Script = [];
    let command: ShellCommand = { words: [], outputs: [] };
    const finishCommand = (operator: string): void => {
      if (command.words.length + command.outputs.length === 0) return;
      script.push(command);
      command = { words: [], outputs: [], piped: /^\|&?$/.test(operator) ? command : undefined };
    };
    while (this.#skipBlanks()) {
      const operator = this.match(OPERATOR);
      if (operator === ')' && isNested) break;
      if (operator === '') command.words.push(this.#readWord(script, depth));
      else if (/[<>]/.test(operator)) this.#readRedirect(command, operator, script, depth);
      else finishCommand(operator);
      if (operator === '\n') this.#readHereDocuments();
      if (operator === '(') script.push(this.#readGroup(depth));
    }
    finishCommand('');
    return script;
  }

  /** Also skips comments. Returns false at the end of the text. */
  #skipBlanks(): boolean {
    while (this.match(BLANKS));
    if (this.text[this.position] === '#') this.position += this.readUpTo('\n', false).length;
    return this.position < this.text.length;
  }

  /**
   * Reads what follows an opening bracket. A second bracket starts arithmetic, where `<<` is a
   * shift.
   */
  #readGroup(depth: number): Script {
    const isArithmetic = this.match(/\([\w\s$+*/%<>=!&|^~?:,{}-]{0,200}\)\)/y) !== '';
    return isArithmetic ? [] : this.readScript(depth + 1, true);
  }

  #readRedirect(command: ShellCommand, operator: string, script: Script, depth: number): void {
    this.#skipBlanks();
    const word = this.#readWord(script, depth);
    if (operator.endsWith('<<<')) command.stdin = `${word}\n`;
    else if (operator.includes('<<')) {
      this.#pendingHereDocuments.push({ command, end: word, indented: operator.endsWith('-') });
    } else if (/^[1&]?>[>|]?$/.test(operator)) {
      command.outputs.push({ file: word, append: operator.endsWith('>>') });
    }
  }

  #readHereDocuments(): void {
    for (const { command, end, indented } of this.#pendingHereDocuments.splice(0)) {
      command.stdin = '';
      while (this.position < this.text.length) {
        const line = indented ? this.readUpTo('\n').replace(/^\t+/, '') : this.readUpTo('\n');
        if (line === end || line === `${end}\r`) break;
        command.stdin += `${line}\n`;
      }
    }
  }

  /** Returns the next word without its quotes, and adds its command substitutions to `script`. */
  #readWord(script: Script, depth: number): string {
    let word = '';
    for (let isQuoted = false; this.position < this.text.length; ) {
      word += this.match(isQuoted ? QUOTED_TEXT : BARE_TEXT);
      const mark = this.text.charAt(this.position);
      const mayOpenSubstitution = mark === '$' || (!isQuoted && (mark === '<' || mark === '>'));
      if (mayOpenSubstitution && this.text[this.position + 1] === '(') {
        this.position += 2;
        script.push(this.#readGroup(depth));
        word += '$()';
      } else if (mark === '' || !'"\'`$\\'.includes(mark)) break;
      else {
        this.position++;
        if (mark === '"') isQuoted = !isQuoted;
        else if (mark === '`') script.push(parseScript(this.readUpTo('`'), depth + 1));
        else word += this.#readLiteral(mark, isQuoted);
      }
    }
    return word;
  }

  /** Reads the text that a quote, a dollar sign or a backslash introduces. */
  #readLiteral(mark: string, isQuoted: boolean): string {
    if (mark === "'") return this.readUpTo("'");
    if (mark === '$') return !isQuoted && this.match(/'/y) ? this.#readEscapedText() : '$';
    const next = this.text.charAt(this.position++);
    if (next === '\n') return '';
    return isQuoted && !'"`$\\'.includes(next) ? `\\${next}` : next;
  }

  #readEscapedText(): string {
    const start = this.position;
    while (this.position < this.text.length && this.text[this.position] !== "'") {
      this.position += this.text[this.position] === '\\' ? 2 : 1;
    }
    return decodeEscapes(this.text.slice(start, this.position++));
  }
}
