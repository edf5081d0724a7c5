import type { Speaker } from '../message.js';
import { ChatFences } from './chat-fences.js';
import type { LineReader, LinesAhead, SpokenLine, TextFormat } from './format.js';

const SESSION = '# aider chat started at ';
const MARK = /^(?:####|>)(?: |$)/;
const REPORT = /^> (?:Tokens: |Applied edit to |Added .* to the chat)/m;
const REQUEST = /^\/(?:ask|code|architect) /;
const COMMAND = /^(?:!|\/[a-z-]+(?: |$)|<blank>$)/;

/**
 * The format of `.aider.chat.history.md`, in which `####` marks each line that the person typed,
 * and `>` marks aider's own output.
 */
export const aiderHistory: TextFormat = {
  recognises: (line, head) =>
    line.startsWith(SESSION) || (line.startsWith('#### ') && REPORT.test(head)),
  preamble: 'machinery',
  open(): LineReader {
    const reader = new AiderReader();
    return (line, ahead) => reader.read(line, ahead);
  },
};

class AiderReader {
  private readonly fences = new ChatFences();
  private block: 'prompt' | 'report' | 'long report' | 'reply' | 'gap' = 'gap';
  /**
   * Aider ends its marked lines with two spaces, which distinguishes them from the headings and
   * quotations in a reply, unless an editor has trimmed the file.
   */
  private isPadded: boolean | undefined;
  /** The first line of the latest message. */
  private latestFirstLine = '';

  read(line: string, ahead: LinesAhead): SpokenLine {
    const mark = this.findMark(line, ahead);
    if (mark.startsWith('#')) return this.readPrompt(line.slice(mark.length).trimEnd());
    if (mark !== '' || line.startsWith(SESSION)) return this.start('report', 'machinery', '');
    // Only the first line of a long report is marked, and only its last line is padded.
    if (this.block === 'report' && this.isPadded && MARK.test(line)) this.block = 'long report';
    if (this.block === 'long report') {
      if (/\S {2}$/.test(line)) this.block = 'report';
      return {};
    }
    if (line === '' && this.block !== 'reply') return this.start('gap', 'machinery', '');
    if (this.block === 'report') return {};
    this.fences.take(line);
    return this.block === 'reply' ? { text: line } : this.start('reply', 'assistant', line);
  }

  private findMark(line: string, ahead: LinesAhead): string {
    const mark = MARK.exec(line)?.[0];
    if (!mark) return '';
    this.isPadded ??= line.endsWith('  ');
    return (this.isPadded ? line.endsWith('  ') : !this.fences.encloses(line, ahead)) ? mark : '';
  }

  private readPrompt(line: string): SpokenLine {
    if (this.block === 'prompt') return { text: line };
    const text = line.replace(REQUEST, '');
    // Aider logs a request again when it passes the request on, and logs an architect's reply again
    // as the editor's prompt.
    const isEcho = text !== '' && text === this.latestFirstLine;
    return this.start('prompt', isEcho || COMMAND.test(text) ? 'machinery' : 'user', text);
  }

  private start(block: AiderReader['block'], starts: Speaker, text: string): SpokenLine {
    this.block = block;
    if (starts !== 'machinery') this.latestFirstLine = text.trimEnd();
    return { starts, text };
  }
}
