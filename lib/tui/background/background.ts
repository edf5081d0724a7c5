import type { Workspace } from '../../project/workspace.js';
import { findNextInspection, findNextSuggestion, findNextTrial } from '../state/jobs.js';
import type { Action } from '../state/reducer.js';
import type { State } from '../state/state.js';
import { Lane } from './lane.js';

const POLL_INTERVAL_MS = 700;
/**
 * How long a slow job that the screen no longer needs may run. Restarting its process costs less
 * than waiting longer.
 */
const STALE_JOB_WAIT_MS = 1000;

/**
 * Computes the data that the screen still lacks, and polls the log for changes. Jobs that can be
 * slow run in a lane of their own.
 */
export class Background {
  readonly #quick: Lane;
  readonly #slow: Lane;
  readonly #timer: NodeJS.Timeout;
  #slowJob = { key: '', since: 0 };
  #isPollDue = false;

  constructor(
    workspace: Workspace,
    private readonly state: () => State,
    private readonly send: (action: Action) => void,
  ) {
    this.#quick = new Lane(workspace);
    this.#slow = new Lane(workspace);
    this.#timer = setInterval(() => {
      this.#isPollDue = true;
      this.schedule();
    }, POLL_INTERVAL_MS);
  }

  /** Starts only the jobs that the screen needs now, so that moving quickly builds no backlog. */
  schedule(): void {
    if (this.#quick.isFree) void (this.#isPollDue ? this.#poll() : this.#inspect());
    void this.#runSlowJob();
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
    const job = findNextInspection(this.state());
    if (!job) return;
    this.send({
      type: 'inspected',
      key: job.key,
      result: await this.#quick.run('inspect', job.input),
    });
  }

  async #runSlowJob(): Promise<void> {
    const trial = findNextTrial(this.state());
    const search = findNextSuggestion(this.state());
    const job = search ?? trial;
    if (!job) return;
    if (!this.#slow.isFree) {
      if (job.key === this.#slowJob.key || Date.now() - this.#slowJob.since < STALE_JOB_WAIT_MS)
        return;
      this.#slow.stop();
    }
    this.#slowJob = { key: job.key, since: Date.now() };
    const { key } = job;
    if (search)
      this.send({ type: 'suggested', key, result: await this.#slow.run('suggest', search.input) });
    else if (trial)
      this.send({ type: 'tried', key, result: await this.#slow.run('tryRules', trial.input) });
  }
}
