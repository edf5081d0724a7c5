import { setTimeout as sleep } from 'node:timers/promises';
import type { Folder } from './sandbox.js';

/** A shell in a real pseudo-terminal, on a tmux server of its own. */
export class Tmux {
  constructor(
    readonly folder: Folder,
    columns: number,
    rows: number,
  ) {
    this.run('new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, "env PS1='$ ' sh -i");
  }

  run(...args: string[]): string {
    const socket = `${this.folder.box.root}/tmux`;
    return this.folder.run('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args]).stdout;
  }

  get screen(): string {
    return this.run('capture-pane', '-p');
  }

  /** A tmux format, such as `alternate_on`. */
  ask(name: string): string {
    return this.run('display-message', '-p', `#{${name}}`).trim();
  }

  press(...keys: string[]): void {
    this.run('send-keys', ...keys);
  }

  async type(line: string): Promise<void> {
    await this.until(/^\$\s*$/m);
    this.press(line, 'Enter');
  }

  resize(columns: number, rows: number): void {
    this.run('resize-window', '-x', `${columns}`, '-y', `${rows}`);
  }

  /** Gives the screen once it shows `wanted`. */
  async until(wanted: RegExp | ((screen: string) => boolean)): Promise<string> {
    for (let tries = 0; tries < 600; tries++) {
      const { screen } = this;
      if (wanted instanceof RegExp ? wanted.test(screen) : wanted(screen)) return screen;
      await sleep(50);
    }
    throw new Error(`Never saw ${wanted}:\n${this.screen}`);
  }

  [Symbol.dispose]() {
    this.run('kill-server');
  }
}
