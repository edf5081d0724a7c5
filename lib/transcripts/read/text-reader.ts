import type { LineReader, TextFormat } from '../formats/format.js';
import { type Message, PART_LENGTH, type Speaker } from '../message.js';
import { LongText } from './long-text.js';

const LOOKAHEAD = { lines: 400, length: 256 * 1024 };

/** Splits text into lines, has the format read each line, and collects the results into turns. */
export class TextReader {
  readonly session = null;
  readonly skipped = 0;
  clipped = 0;
  private readonly readLine: LineReader;
  private readonly messages: Message[] = [];
  private partialLine = new LongText();
  /** Lines that are not read until enough of the following lines have arrived. */
  private waiting: string[] = [];
  private line = 0;
  private afterBlank = false;
  private turn: { speaker: Speaker; line: number; length: number };
  private turnText = new LongText();

  constructor(format: TextFormat) {
    this.readLine = format.open();
    this.turn = { speaker: format.preamble, line: 1, length: 0 };
  }

  push(piece: string): Message[] {
    const lines = piece.split('\n');
    const unfinished = lines.pop() ?? '';
    for (const [index, line] of lines.entries())
      this.queueLine(index === 0 ? this.finishLine(line) : line);
    this.partialLine.add(unfinished);
    this.readWaiting(this.waiting.length - this.countLookaheadLines());
    return this.messages.splice(0);
  }

  end(): Message[] {
    this.queueLine(this.finishLine(''));
    this.readWaiting(this.waiting.length);
    this.startTurn('machinery', this.line);
    return this.messages;
  }

  private queueLine(line: string): void {
    this.waiting.push(line.endsWith('\r') ? line.slice(0, -1) : line);
  }

  private finishLine(end: string): string {
    const whole = this.partialLine;
    whole.add(end);
    if (whole.clipped) this.clipped++;
    this.partialLine = new LongText();
    return whole.text();
  }

  private countLookaheadLines(): number {
    let length = 0;
    const fits = (line: string): boolean => {
      length += line.length;
      return length < LOOKAHEAD.length;
    };
    return this.waiting.slice(-LOOKAHEAD.lines).reverse().filter(fits).length;
  }

  private readWaiting(count: number): void {
    const lines = this.waiting;
    this.waiting = lines.slice(count);
    for (const [index, line] of lines.slice(0, count).entries()) {
      this.line++;
      if (line === '' && this.afterBlank) continue;
      this.afterBlank = line === '';
      const ahead = (count = LOOKAHEAD.lines): string[] =>
        lines.slice(index + 1, index + 1 + count);
      const { starts, text } = this.readLine(line, ahead);
      if (starts) this.startTurn(starts, this.line);
      if (text !== undefined && this.turn.speaker !== 'machinery') this.add(text);
    }
  }

  private add(text: string): void {
    if (this.turn.length === 0 && text === '') return;
    this.turnText.add(`${text}\n`);
    this.turn.length += text.length + 1;
    // A long turn is returned in parts. Each part ends after a sentence, so a secret key is never
    // split.
    if (this.turn.length > PART_LENGTH && /[.!?]$/.test(text)) {
      this.startTurn(this.turn.speaker, this.line + 1);
    }
  }

  private startTurn(next: Speaker, nextLine: number): void {
    const { speaker, line } = this.turn;
    if (speaker !== 'machinery')
      this.messages.push({ role: speaker, text: this.turnText.text(), line });
    if (this.turnText.clipped) this.clipped++;
    this.turnText = new LongText();
    this.turn = { speaker: next, line: nextLine, length: 0 };
  }
}
