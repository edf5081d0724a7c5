import { Fences, putFencesOnOwnLines } from '../../prose/fences.js';
import type { LinesAhead } from './format.js';

/** Tracks the code blocks of a conversation, in which a turn may leave a block unclosed. */
export class ChatFences {
  private fences = new Fences();
  private willClose = false;

  /** Reads the next line. Returns true if the line is code, or a fence around code. */
  take(line: string): boolean {
    if (!line.includes('```') && !line.includes('~~~')) return this.fences.isOpen;
    const parts = putFencesOnOwnLines(line).split('\n');
    const isCode = parts.map((part) => this.fences.take(part)).includes(true);
    this.willClose &&= this.fences.isOpen;
    return isCode;
  }

  /**
   * Call this for a line that looks like the start of a turn. Returns true if the line is really
   * inside a code block.
   */
  encloses(line: string, ahead: LinesAhead): boolean {
    this.willClose ||= this.fences.isOpen && hasUnpairedFence([line, ...ahead()]);
    if (!this.willClose) this.fences = new Fences();
    return this.willClose;
  }
}

/** Later blocks use their fences in pairs, and only an opening fence names a language. */
function hasUnpairedFence(lines: string[]): boolean {
  const marks = putFencesOnOwnLines(lines.join('\n')).match(/^ *(?:`{3,}|~{3,}).*/gm) ?? [];
  const named = marks.findIndex((mark) => /\w/.test(mark));
  return (named < 0 ? marks.length : named) % 2 === 1;
}
