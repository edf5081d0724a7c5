import type { ReadStream, WriteStream } from 'node:tty';
import { SIGNAL_EXITS } from '../../system/signals.js';
import { Screen } from './screen.js';

/** Takes control of the terminal, and restores it however the process ends. */
export class HeldTerminal {
  readonly screen: Screen;
  #isLent = false;

  constructor(
    readonly input: ReadStream,
    readonly output: WriteStream,
  ) {
    this.screen = new Screen(output);
    const hangUp = (): never => process.exit(SIGNAL_EXITS.SIGHUP);
    process.on('exit', () => this.release());
    // The terminal is released before Node prints the error, which would otherwise vanish with the
    // alternate screen.
    process.on('uncaughtExceptionMonitor', () => this.release());
    for (const [signal, code] of Object.entries(SIGNAL_EXITS)) {
      // While the terminal is lent to an editor, Ctrl-C is for the editor to handle.
      process.on(signal, () => (signal === 'SIGINT' && this.#isLent) || process.exit(code));
    }
    input.on('end', hangUp).on('error', hangUp);
    output.on('error', hangUp);
  }

  take(): void {
    this.input.setRawMode(true).resume();
    this.screen.open();
  }

  release(): void {
    this.screen.close();
    if (this.input.isRaw) this.input.setRawMode(false);
    this.input.pause();
  }

  /** Lets an editor or the shell have the terminal for a while. */
  async lend<T>(use: () => T | Promise<T>): Promise<T> {
    this.#isLent = true;
    this.release();
    try {
      return await use();
    } finally {
      // Signals that arrived while the other program ran are delivered in the next turns of the
      // event loop, so wait for them.
      await new Promise((resolve) => setTimeout(resolve, 10));
      this.#isLent = false;
      this.take();
    }
  }
}
