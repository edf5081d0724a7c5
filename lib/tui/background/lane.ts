import { fileURLToPath } from 'node:url';
import type { Workspace } from '../../project/workspace.js';
import { type Child, startDetached } from '../../system/child.js';
import type { Result } from '../state/state.js';
import type { Tasks } from './worker.js';

type Outcome<Task extends keyof Tasks> = Result<Awaited<ReturnType<Tasks[Task]>>>;

/**
 * A background process that runs one task at a time. The process starts on first use, and starts
 * again if it has died.
 */
export class Lane {
  #child: Child | undefined;
  #finish: ((result: Result<never>) => void) | undefined;

  constructor(private readonly workspace: Workspace) {}

  get isFree(): boolean {
    return this.#finish === undefined;
  }

  run<Task extends keyof Tasks>(
    task: Task,
    input: Parameters<Tasks[Task]>[1],
  ): Promise<Outcome<Task>> {
    return new Promise((resolve) => {
      this.#finish = resolve;
      this.#child ??= this.#start();
      this.#child.send({ task, input });
    });
  }

  /** Kills the process. The promise of a task that is still running never settles. */
  stop(): void {
    const child = this.#child;
    this.#child = undefined;
    this.#finish = undefined;
    child?.kill();
  }

  #start(): Child {
    const { program, cwd, env } = this.workspace;
    // The process is detached, so that Ctrl-C in the editor and Ctrl-Z do not reach it. It exits
    // when its IPC channel closes.
    const worker = fileURLToPath(new URL('./worker.mjs', import.meta.url));
    const child = startDetached(program.node, [worker, program.bin, cwd], { env, channel: true });
    const settle = (result: Result<never>): void => {
      if (this.#child !== child) return;
      const finish = this.#finish;
      this.#finish = undefined;
      finish?.(result);
    };
    const fail = (): void => {
      settle({ error: 'the background process ended' });
      if (this.#child === child) this.#child = undefined;
    };
    return child.on('message', settle).on('error', fail).on('exit', fail);
  }
}
