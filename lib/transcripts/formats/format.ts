import type { JsonObject } from '../../domain/json.js';
import type { Message, Speaker } from '../message.js';

export interface TextFormat {
  /** Whether the line identifies this format. `head` is the start of the whole text. */
  recognises(line: string, head: string): boolean;
  /** Who speaks before the first turn. */
  preamble: Speaker;
  /** Creates a reader for one transcript. */
  open(): LineReader;
}

/** Returns the lines after the current line: `count` of them, or by default a few hundred. */
export type LinesAhead = (count?: number) => string[];

/** A line reader is called with each line, in order. */
export type LineReader = (line: string, ahead: LinesAhead) => SpokenLine;

export interface SpokenLine {
  /** The speaker whose turn starts on this line. If it is absent, the current turn continues. */
  starts?: Speaker;
  /** What is said on the line. If it is absent, the line adds nothing to the turn. */
  text?: string;
}

export interface RecordFormat {
  recognises(record: JsonObject): boolean;
  /** Creates a reader for one transcript. */
  open(): RecordReader;
}

export interface RecordReader {
  read(record: JsonObject, line: number): Message[];
  /** Returns any messages that the reader has buffered. */
  end?(): Message[];
}
