import type { Board } from '../app/record/review/board.js';
import type { SavedDraft, Steps } from '../app/record/review/saved-draft.js';
import type { Workspace } from '../project/workspace.js';
import { createStyle, type Style } from '../system/colour.js';
import { Background } from './background/background.js';
import { runEffect } from './effects.js';
import { type Action, reduce } from './state/reducer.js';
import { createInitialState, type Exit, type State, showStatus } from './state/state.js';
import { readKeys } from './terminal/keyboard.js';
import type { HeldTerminal } from './terminal/terminal.js';
import { Review } from './views/review.js';

export interface ReviewOutcome {
  how: Exit;
  steps: Steps;
}

/** Passes actions to the reducer one at a time, runs its effects, and draws the resulting state. */
export class ReviewSession {
  #state: State;
  readonly #style: Style;
  readonly #inbox: Action[] = [];
  #wake = (): void => {};

  constructor(
    private readonly workspace: Workspace,
    private readonly terminal: HeldTerminal,
    private readonly draft: SavedDraft,
    board: Board,
  ) {
    const state = createInitialState(board, draft.steps, terminal.screen.size);
    const [notice] = workspace.notices;
    this.#state = notice && !state.status ? showStatus(state, notice.message) : state;
    this.#style = createStyle(true, workspace.env);
  }

  async run(): Promise<ReviewOutcome> {
    const { terminal } = this;
    const background = new Background(this.workspace, () => this.#state, this.#send);
    readKeys(terminal.input, this.#send);
    terminal.output.on('resize', this.#onResize);
    terminal.take();
    try {
      for (;;) {
        background.schedule();
        terminal.screen.draw(<Review state={this.#state} style={this.#style} />);
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
        const how = await this.#drain();
        if (how) return { how, steps: this.#state.steps };
      }
    } finally {
      background.stop();
      terminal.release();
    }
  }

  // Waking is deferred, so that keys that arrive together cause only one redraw.
  readonly #send = (action: Action): void => {
    this.#inbox.push(action);
    setImmediate(() => this.#inbox.length > 0 && this.#wake());
  };

  readonly #onResize = (): void => {
    this.terminal.screen.invalidate();
    this.#send({ type: 'resize', size: this.terminal.screen.size });
  };

  async #drain(): Promise<Exit | null> {
    for (let action = this.#inbox.shift(); action; action = this.#inbox.shift()) {
      const { effect } = this.#apply(action);
      if (effect?.type === 'exit') return effect.how;
      const { workspace, terminal } = this;
      const outcome = effect && (await runEffect(effect, this.#state, { workspace, terminal }));
      if (outcome) this.#inbox.unshift(outcome);
    }
    return null;
  }

  #apply(action: Action): State {
    const next = reduce(this.#state, action);
    const isDraftSaved = next.steps === this.#state.steps || this.draft.keep(next.steps);
    this.#state = isDraftSaved
      ? next
      : showStatus(next, 'Your unsaved answers could not be backed up to disk.', 'red');
    return this.#state;
  }
}
