import type { Notice, Workspace } from '../project/workspace.js';
import { toPrintable } from '../prose/text.js';
import { createStyle, type Style } from '../system/colour.js';
import { isTerminal, writeAll } from '../system/stdio.js';

/** Prints to the user and asks them questions. Data goes to stdout, and all else to stderr. */
export class Terminal {
  readonly isOutputTerminal = isTerminal(1);
  readonly #isErrorTerminal = isTerminal(2);
  /** The colours to use on stdout. */
  readonly style: Style = createStyle(this.isOutputTerminal, process.env);
  readonly #errorStyle = createStyle(this.#isErrorTerminal, process.env);
  #showsProgress = false;

  /** True if stdin and stderr are both terminals, so that a person can be asked a question. */
  get isInteractive(): boolean {
    return isTerminal(0) && this.#isErrorTerminal;
  }

  /** The width to wrap text to. It is unlimited in a pipe, where wrapping would hinder grep. */
  get columns(): number {
    return (this.isOutputTerminal && process.stdout.columns) || Number.POSITIVE_INFINITY;
  }

  print(text: string): void {
    this.#clearProgress();
    if (text !== '') writeAll(1, `${text}\n`);
  }

  /** Writes a line to stderr. */
  say(text: string): void {
    this.#clearProgress();
    writeAll(2, `${text}\n`);
  }

  report(kind: 'error' | 'warning', { message, hint }: Notice): void {
    const { red, yellow, dim } = this.#errorStyle;
    this.say(`${(kind === 'error' ? red : yellow)(`${kind}:`)} ${toPrintable(message)}`);
    if (hint) this.say(dim(`hint: ${toPrintable(hint)}`));
  }

  reportNotices({ notices }: Workspace): void {
    for (const notice of notices.splice(0)) this.report('warning', notice);
  }

  /**
   * Shows a progress line, which the next output replaces. Does nothing if stderr is not a
   * terminal.
   */
  progress(text: string): void {
    if (!this.#isErrorTerminal) return;
    writeAll(2, `\r\u001b[K${toPrintable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
    this.#showsProgress = true;
  }

  /** Asks a yes-or-no question, where no is the default. */
  async confirm(question: string): Promise<boolean> {
    const [answer = ''] = (await this.ask([`${question} [y/N]`])) ?? [];
    return /^y(?:es)?$/i.test(answer);
  }

  /**
   * Asks each question in turn, with its draft, if it has one, ready to edit. Returns null if the
   * person ends the input or presses Ctrl-C.
   */
  async ask(questions: string[], drafts: string[] = []): Promise<string[] | null> {
    const { createInterface } = await import('node:readline');
    this.#clearProgress();
    const lines = createInterface({ input: process.stdin, output: process.stderr });
    const answers: string[] = [];
    const askNext = (): void => {
      lines.setPrompt(`${questions[answers.length]} `);
      lines.prompt();
      lines.write(drafts[answers.length] ?? '');
    };
    await new Promise((resolve) => {
      lines.once('close', resolve).on('line', (line) => {
        if (answers.push(line.trim()) < questions.length) askNext();
        else lines.close();
      });
      askNext();
    });
    return answers.length < questions.length ? null : answers.slice(0, questions.length);
  }

  #clearProgress(): void {
    if (this.#showsProgress) writeAll(2, '\r\u001b[K');
    this.#showsProgress = false;
  }
}
