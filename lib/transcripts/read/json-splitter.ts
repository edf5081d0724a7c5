import { LIMITS, overLimitError } from '../../domain/limits.js';
import { LongText } from './long-text.js';

export interface RawRecord {
  json: string;
  line: number;
}

/** A list, whose items are returned one at a time, or a record that is being collected. */
interface Frame {
  /** Null for a list, and for a record that grew too large. */
  json: string | null;
  isList: boolean;
  /** How many containers are open around the frame. */
  depth: number;
  line: number;
  /** True once the record has named a speaker. Its `items` are then not a conversation. */
  hasSpeaker: boolean;
  /** True if the record has members on its first line, as a line of JSONL has. */
  isCompact: boolean;
}

const WRAPPER_KEY =
  /^(?:messages|events|trace|steps|items|conversation|turns|history|chat_messages)$/;
const MAX_KEY_LENGTH = 16;

/**
 * Splits JSONL, arrays and wrapper objects into records small enough for `JSON.parse`. Streaming
 * parsers stop at the first error. This class only tracks strings and brackets, so it can resume at
 * the next record.
 */
export class JsonSplitter {
  skipped = 0;
  clipped = 0;
  private readonly frames: Frame[] = [];
  private records: RawRecord[] = [];
  private piece = '';
  /** The offset in `piece` of the text that has not been added to a frame yet. */
  private taken = 0;
  private depth = 0;
  private line = 1;
  private state: 'line-start' | 'between' | 'string' | 'escape' | 'junk' = 'line-start';
  private stringStart = 0;
  private longString: LongText | null = null;
  private lastString = '';

  push(piece: string): RawRecord[] {
    this.piece = piece;
    this.taken = 0;
    this.stringStart = 0;
    this.records = [];
    for (let index = 0; index < piece.length; index++) {
      if (this.state === 'string') index = findStringStop(piece, index);
      if (index < piece.length) this.step(piece.charAt(index), index);
    }
    if (this.isInString()) this.bufferString(piece.length);
    else this.appendUpTo(piece.length);
    return this.records;
  }

  end(): void {
    if (this.frames.some((frame) => !frame.isList)) this.skipped++;
  }

  private step(character: string, index: number): void {
    if (character === '\n') this.endLine();
    else if (this.state === 'escape') this.state = 'string';
    else if (this.state === 'string' && character === '\\') this.state = 'escape';
    else if (this.state === 'string') this.closeString(index);
    else if (this.state !== 'junk') this.readStructure(character, index);
  }

  private readStructure(character: string, index: number): void {
    const frame = this.frames.at(-1);
    if (character === '{' && frame && this.wasCutShort(frame)) this.abandonRecord();
    this.state = 'between';
    if (character === '{' || character === '[') this.open(character === '[', index);
    else if (!frame) this.skipJunk(character);
    else if (character === '}' || character === ']') this.close(index);
    else if (character === '"') this.openString(frame, index);
  }

  /**
   * Call this at a `{`. A brace in the first column starts the next line of JSONL, unless the JSON
   * is indented.
   */
  private wasCutShort({ isList, isCompact, line }: Frame): boolean {
    return this.state === 'line-start' && !isList && (isCompact || line === this.line - 1);
  }

  private skipJunk(character: string): void {
    if (/[\s,\0]/.test(character)) return;
    this.state = 'junk';
    this.skipped++;
  }

  private endLine(): void {
    // JSON has no line breaks inside a string.
    if (this.isInString()) this.abandonRecord();
    this.state = 'line-start';
    this.line++;
  }

  private open(isList: boolean, index: number): void {
    const parent = this.frames.at(-1);
    if (!parent || parent.isList || this.isWrapper(parent)) {
      this.appendUpTo(index);
      this.append('null');
      const { depth, line } = this;
      const json = isList ? null : '';
      this.frames.push({ json, isList, depth, line, hasSpeaker: false, isCompact: false });
    }
    this.lastString = '';
    if (++this.depth <= LIMITS.nesting) return;
    throw overLimitError(
      'The nesting of the transcript',
      `${LIMITS.nesting} levels`,
      'Flatten it.',
    );
  }

  private isWrapper({ depth, hasSpeaker }: Frame): boolean {
    return this.depth === depth + 1 && !hasSpeaker && WRAPPER_KEY.test(this.lastString);
  }

  private close(index: number): void {
    const frame = this.frames.at(-1);
    if (--this.depth !== frame?.depth) return;
    this.appendUpTo(index + 1);
    this.frames.pop();
    if (frame.json !== null) this.records.push({ json: frame.json, line: frame.line });
    else if (!frame.isList) this.skipped++;
  }

  private openString(frame: Frame, index: number): void {
    frame.isCompact ||= frame.line === this.line;
    this.state = 'string';
    this.stringStart = index + 1;
  }

  private closeString(index: number): void {
    const frame = this.frames.at(-1);
    this.state = 'between';
    if (this.longString) this.lastString = this.flushString(index);
    else this.lastString = index > this.stringStart + MAX_KEY_LENGTH ? '' : this.stringUpTo(index);
    if (this.lastString === 'role' && this.depth - 1 === frame?.depth) frame.hasSpeaker = true;
  }

  private bufferString(end: number): LongText {
    this.appendUpTo(this.stringStart);
    this.longString ??= new LongText();
    this.longString.add(this.stringUpTo(end));
    this.taken = end;
    return this.longString;
  }

  private flushString(end: number): string {
    const held = this.bufferString(end);
    const text = held.text();
    if (held.clipped) this.clipped++;
    this.longString = null;
    this.append(text);
    return text;
  }

  private abandonRecord(): void {
    while (this.frames.at(-1)?.isList === false) this.frames.pop();
    this.depth = (this.frames.at(-1)?.depth ?? -1) + 1;
    this.longString = null;
    this.skipped++;
  }

  private appendUpTo(end: number): void {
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

  private isInString(): boolean {
    return this.state === 'string' || this.state === 'escape';
  }
}

const STRING_STOP = /["\\\n]/g;

function findStringStop(piece: string, from: number): number {
  STRING_STOP.lastIndex = from;
  return STRING_STOP.test(piece) ? STRING_STOP.lastIndex - 1 : piece.length;
}
