import { LIMITS, overLimit } from '../../domain/limits.js';
import { LongText } from './long-text.js';

export interface RawRecord {
  json: string;
  line: number;
}

/** A list, whose items are handed over one at a time, or a record that is being gathered. */
interface Frame {
  /** Null for a list, and for a record that grew too large. */
  json: string | null;
  isList: boolean;
  /** How many containers are open around it. */
  depth: number;
  line: number;
  /** True once it has named a speaker, so that its `items` are not a conversation. */
  speaks: boolean;
  /** True if it has members on its first line, as a line of JSONL has. */
  compact: boolean;
}

const WRAPPER_KEY =
  /^(?:messages|events|trace|steps|items|conversation|turns|history|chat_messages)$/;
const LONGEST_KEY = 16;

/**
 * Cuts JSONL, arrays and wrapper objects into records small enough for `JSON.parse`. Streaming
 * parsers stop at the first fault; this only follows strings and brackets, and so can carry on
 * at the next record.
 */
export class JsonSplitter {
  skipped = 0;
  clipped = 0;
  private readonly frames: Frame[] = [];
  private records: RawRecord[] = [];
  private piece = '';
  /** Where the text of the piece that no frame has taken yet starts. */
  private taken = 0;
  private depth = 0;
  private line = 1;
  private state: 'line-start' | 'between' | 'string' | 'escape' | 'junk' = 'line-start';
  private stringStart = 0;
  private longString: LongText | null = null;
  private lastString = '';

  push(piece: string): RawRecord[] {
    [this.piece, this.taken, this.stringStart, this.records] = [piece, 0, 0, []];
    for (let at = 0; at < piece.length; at++) {
      if (this.state === 'string') at = endOfPlainRun(piece, at);
      if (at < piece.length) this.step(piece.charAt(at), at);
    }
    if (this.inString()) this.holdString(piece.length);
    else this.take(piece.length);
    return this.records;
  }

  end(): void {
    if (this.frames.some((frame) => !frame.isList)) this.skipped++;
  }

  private step(character: string, at: number): void {
    if (character === '\n') this.endLine();
    else if (this.state === 'escape') this.state = 'string';
    else if (this.state === 'string' && character === '\\') this.state = 'escape';
    else if (this.state === 'string') this.closeString(at);
    else if (this.state !== 'junk') this.structure(character, at);
  }

  private structure(character: string, at: number): void {
    const frame = this.frames.at(-1);
    if (character === '{' && frame && this.wasCutShort(frame)) this.abandon();
    this.state = 'between';
    if (character === '{' || character === '[') this.open(character === '[', at);
    else if (!frame) this.passOver(character);
    else if (character === '}' || character === ']') this.close(at);
    else if (character === '"') this.openString(frame, at);
  }

  /** Asked at a `{`. At the margin it starts the next line of JSONL, unless the JSON is indented. */
  private wasCutShort({ isList, compact, line }: Frame): boolean {
    return this.state === 'line-start' && !isList && (compact || line === this.line - 1);
  }

  private passOver(character: string): void {
    if (/[\s,\0]/.test(character)) return;
    this.state = 'junk';
    this.skipped++;
  }

  private endLine(): void {
    // JSON has no line breaks inside a string.
    if (this.inString()) this.abandon();
    this.state = 'line-start';
    this.line++;
  }

  private open(isList: boolean, at: number): void {
    const parent = this.frames.at(-1);
    if (!parent || parent.isList || this.wraps(parent)) {
      this.take(at);
      this.append('null');
      const { depth, line } = this;
      const json = isList ? null : '';
      this.frames.push({ json, isList, depth, line, speaks: false, compact: false });
    }
    this.lastString = '';
    if (++this.depth <= LIMITS.nesting) return;
    throw overLimit('The nesting of the transcript', `${LIMITS.nesting} levels`, 'Flatten it.');
  }

  private wraps({ depth, speaks }: Frame): boolean {
    return this.depth === depth + 1 && !speaks && WRAPPER_KEY.test(this.lastString);
  }

  private close(at: number): void {
    const frame = this.frames.at(-1);
    if (--this.depth !== frame?.depth) return;
    this.take(at + 1);
    this.frames.pop();
    if (frame.json !== null) this.records.push({ json: frame.json, line: frame.line });
    else if (!frame.isList) this.skipped++;
  }

  private openString(frame: Frame, at: number): void {
    frame.compact ||= frame.line === this.line;
    this.state = 'string';
    this.stringStart = at + 1;
  }

  private closeString(at: number): void {
    const frame = this.frames.at(-1);
    this.state = 'between';
    if (this.longString) this.lastString = this.releaseString(at);
    else this.lastString = at > this.stringStart + LONGEST_KEY ? '' : this.stringUpTo(at);
    if (this.lastString === 'role' && this.depth - 1 === frame?.depth) frame.speaks = true;
  }

  private holdString(end: number): LongText {
    this.take(this.stringStart);
    this.longString ??= new LongText();
    this.longString.add(this.stringUpTo(end));
    this.taken = end;
    return this.longString;
  }

  private releaseString(end: number): string {
    const held = this.holdString(end);
    const text = held.text();
    if (held.clipped) this.clipped++;
    this.longString = null;
    this.append(text);
    return text;
  }

  private abandon(): void {
    while (this.frames.at(-1)?.isList === false) this.frames.pop();
    this.depth = (this.frames.at(-1)?.depth ?? -1) + 1;
    this.longString = null;
    this.skipped++;
  }

  private take(end: number): void {
    this.append(this.piece.slice(this.taken, end));
    this.taken = end;
  }

  private append(text: string): void {
    const frame = this.frames.at(-1);
    if (!frame || frame.json === null) return;
    frame.json = frame.json.length > LIMITS.documentBytes ? null : frame.json + text;
  }

  private stringUpTo(end: number): string {
    return this.piece.slice(this.stringStart, end);
  }

  private inString(): boolean {
    return this.state === 'string' || this.state === 'escape';
  }
}

const STRING_STOP = /["\\\n]/g;

function endOfPlainRun(piece: string, from: number): number {
  STRING_STOP.lastIndex = from;
  return STRING_STOP.test(piece) ? STRING_STOP.lastIndex - 1 : piece.length;
}
