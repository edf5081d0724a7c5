import type { Workspace } from '../../project/workspace.js';
import { nextInspection, nextSuggestion, nextTrial } from '../state/jobs.js';
import type { Action } from '../state/reducer.js';
import type { State } from '../state/state.js';
import { Lane } from './lane.js';

const POLL_MS = 700;
/** Starting afresh costs less than waiting this long for a trial that is no longer in sight. */
const PATIENCE_MS = 1000;

/** Works out what the screen lacks, and watches the log. What can be slow has its own lane. */
export class Background {
  readonly #quick: Lane;
  readonly #slow: Lane;
  readonly #timer: NodeJS.Timeout;
  #trial = { key: '', since: 0 };
  #isPollDue = false;

  constructor(
    workspace: Workspace,
    private readonly state: () => State,
    private readonly send: (action: Action) => void,
  ) {
    [this.#quick, this.#slow] = [new Lane(workspace), new Lane(workspace)];
    this.#timer = setInterval(() => {
      this.#isPollDue = true;
      this.schedule();
    }, POLL_MS);
  }

  /** Only what is in sight now is asked for, so moving fast leaves no backlog. */
  schedule(): void {
    if (this.#quick.isFree) void (this.#isPollDue ? this.#poll() : this.#inspect());
    void this.#try();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#quick.stop();
    this.#slow.stop();
  }

  async #poll(): Promise<void> {
    const result = await this.#quick.run('newerBoard', this.state().board.version);
    this.#isPollDue = false;
    if ('error' in result) {
      this.send({
        type: 'notice',
        status: { text: `Cannot read the log: ${result.error}`, tone: 'red' },
      });
    } else if (result.value) this.send({ type: 'board', board: result.value });
    else this.schedule();
  }

  async #inspect(): Promise<void> {
    const job = nextInspection(this.state());
    if (!job) return;
    this.send({
      type: 'inspected',
      key: job.key,
      result: await this.#quick.run('inspect', job.input),
    });
  }

  async #try(): Promise<void> {
    const [trial, search] = [nextTrial(this.state()), nextSuggestion(this.state())];
    const job = search ?? trial;
    if (!job) return;
    if (!this.#slow.isFree) {
      if (job.key === this.#trial.key || Date.now() - this.#trial.since < PATIENCE_MS) return;
      this.#slow.stop();
    }
    this.#trial = { key: job.key, since: Date.now() };
    const { key } = job;
    if (search)
      this.send({ type: 'suggested', key, result: await this.#slow.run('suggest', search.input) });
    else if (trial)
      this.send({ type: 'tried', key, result: await this.#slow.run('tryRules', trial.input) });
  }
}
