import { renderToString } from 'ink';
import { createElement } from 'react';
import type { Board } from '../../lib/app/record/review/board.js';
import { completeContent, type Decision } from '../../lib/domain/decision.js';
import { createStyle } from '../../lib/system/colour.js';
import { listStandingAnswers } from '../../lib/tui/state/entry.js';
import { findNextSuggestion } from '../../lib/tui/state/jobs.js';
import { type Action, reduce } from '../../lib/tui/state/reducer.js';
import { getCurrentList, getSelectedRow } from '../../lib/tui/state/rows.js';
import { createInitialState, type State } from '../../lib/tui/state/state.js';
import { Review } from '../../lib/tui/views/review.js';

export const BY = { name: 'Dev', email: 'dev@example.com', via: 'cli' };
export const MOMENT = { kind: 'FORBID_DEPENDENCY', value: 'moment' } as const;

/** Its id is its title, so that specs can name it. */
export function proposal(title: string, fields: Partial<Decision> = {}): Decision {
  return {
    ...completeContent({ title, chosen: 'Yes' }),
    id: title,
    number: null,
    status: 'proposed',
    waivers: [],
    source: null,
    proposal: { revision: 'first', by: BY, at: '2026-01-01T00:00:00Z', evidence: [], origin: {} },
    ruling: null,
    amendment: null,
    raced: [],
    uncounted: [],
    links: [],
    imports: [],
    local: false,
    ...fields,
  };
}

export const inForce = (title: string, fields: Partial<Decision> = {}) =>
  proposal(title, { status: 'accepted', number: 1, ...fields });

export const revised = (old: Decision, chosen: string): Decision => ({
  ...old,
  chosen,
  proposal: { ...old.proposal, revision: chosen },
});

export const amended = (old: Decision, fields: Partial<Decision>): Decision => ({
  ...old,
  amendment: {
    ...old.proposal,
    revision: 'second',
    content: completeContent({ ...old, ...fields }),
  },
});

const boardOf = (decisions: Decision[], canRule = true): Board => ({
  version: '',
  decisions,
  caveats: {},
  today: '2026-06-01',
  canRule,
});

/** The reducer and the views with no terminal. Every step passes its vetting. */
export class Driver {
  state: State;

  constructor(decisions: Decision[], { columns = 120, rows = 36, canRule = true } = {}) {
    this.state = createInitialState(boardOf(decisions, canRule), [], { columns, rows });
  }

  send(action: Action): this {
    this.state = reduce(this.state, action);
    const { effect } = this.state;
    return effect?.type === 'vet' ? this.send({ type: 'answered', step: effect.step }) : this;
  }

  /** Names of keys, with spaces between. */
  press(keys: string): this {
    for (const key of keys.split(' ')) this.send({ type: 'key', key });
    return this;
  }

  reply(text: string): this {
    return this.send({ type: 'paste', text }).press('enter');
  }

  /** The background search finds that a rejected option of the selected decision is a package. */
  suggest(option: string, value: string): this {
    const result = { value: [{ option, rule: { ...MOMENT, value } }] };
    return this.send({ type: 'suggested', key: findNextSuggestion(this.state)?.key ?? '', result });
  }

  load(decisions: Decision[]): this {
    return this.send({ type: 'board', board: boardOf(decisions) });
  }

  get answers(): string[] {
    return listStandingAnswers(this.state).map(({ type, id }) => `${type} ${id}`);
  }

  get listed(): string[] {
    return getCurrentList(this.state).rows.map(({ key }) => key);
  }

  get selected() {
    return getSelectedRow(this.state)?.decision.id;
  }

  get status(): string {
    return this.state.status?.text ?? '';
  }

  frame(env: Record<string, string> = { NO_COLOR: '1' }): string {
    const view = createElement(Review, { state: this.state, style: createStyle(true, env) });
    return renderToString(view, { columns: this.state.size.columns });
  }
}
