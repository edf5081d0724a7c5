import type { ReviewAnswer } from '../../app/record/review/answers.js';
import type { Board } from '../../app/record/review/board.js';
import type { Inspection, RuleTrial } from '../../app/record/review/inspect.js';
import type { Steps } from '../../app/record/review/saved-draft.js';
import type { Decision, Waiver } from '../../domain/decision.js';
import type { Suggestion } from '../../enforce/suggest-rules.js';
import { pluralise } from '../../prose/text.js';
import { EMPTY_FIELD, type TextField } from './field.js';

export const TABS = ['Queue', 'In force', 'History', 'Waivers'] as const;
export type Tab = (typeof TABS)[number];

export interface Size {
  columns: number;
  rows: number;
}

export interface Row {
  key: string;
  decision: Decision;
  waiver?: Waiver;
  /** How this row's decision relates to the decision at the centre of the graph. */
  relation?: string;
}

export interface PromptQuestion {
  label: string;
  /** Shown while the field is empty. */
  hint: string;
  optional?: boolean;
  initial?: string;
}

/** A few questions that are asked in turn. Their replies make one step of answers. */
export interface PromptMode {
  name: 'prompt';
  title: string;
  questions: PromptQuestion[];
  replies: string[];
  field: TextField;
  answers(replies: string[]): ReviewAnswer[];
}

export type Mode =
  | { name: 'browse' | 'filter' | 'leave' }
  | { name: 'help'; scroll: number }
  | { name: 'confirm'; question: string; step: ReviewAnswer[] }
  | {
      name: 'picker';
      subject: Decision;
      candidates: Row[];
      field: TextField;
      cursor: string | null;
    }
  /** The last id in `trail` is the decision whose edges are listed. */
  | { name: 'graph'; trail: string[]; cursor: string | null }
  | PromptMode;

/** A side effect that the reducer asks for. The session runs it before handling the next key. */
export type ReviewEffect =
  | { type: 'edit'; id: string }
  | { type: 'vet'; step: ReviewAnswer[] }
  | { type: 'suspend' }
  | { type: 'exit'; how: Exit };

export type Exit = 'save' | 'keep' | 'drop';

export interface StatusMessage {
  text: string;
  tone: 'green' | 'yellow' | 'red' | 'dim';
}

/** The outcome of a background job. */
export type Result<T> = { value: T } | { error: string };

export interface State {
  board: Board;
  byId: Map<string, Decision>;
  steps: Steps;
  tab: Tab;
  /** The key of each tab's selected row, so that the row stays selected when others come and go. */
  cursors: Partial<Record<Tab, string>>;
  filter: TextField;
  marked: string[];
  /** The key of the row at which the range being selected starts. */
  anchor: string | null;
  /**
   * The ids of decisions that changed, or moved under the cursor, while the reviewer was reading.
   */
  unread: string[];
  scroll: number;
  zoomed: boolean;
  mode: Mode;
  status: StatusMessage | null;
  size: Size;
  inspections: Record<string, Result<Inspection>>;
  trials: Record<string, Result<RuleTrial[]>>;
  suggestions: Record<string, Result<Suggestion[]>>;
  effect: ReviewEffect | null;
}

export const BROWSE: Mode = { name: 'browse' };

export function createInitialState(board: Board, steps: Steps, size: Size): State {
  const restored = `Restored ${pluralise(steps.flat().length, 'unsaved answer')} from your last review.`;
  return {
    board,
    byId: indexDecisionsById(board),
    steps,
    tab: 'Queue',
    cursors: {},
    filter: EMPTY_FIELD,
    marked: [],
    anchor: null,
    unread: [],
    scroll: 0,
    zoomed: false,
    mode: BROWSE,
    status: steps.length > 0 ? { text: restored, tone: 'yellow' } : null,
    size,
    inspections: {},
    trials: {},
    suggestions: {},
    effect: null,
  };
}

export function indexDecisionsById({ decisions }: Board): State['byId'] {
  return new Map(decisions.map((decision) => [decision.id, decision]));
}

export function showStatus(
  state: State,
  text: string,
  tone: StatusMessage['tone'] = 'yellow',
): State {
  return { ...state, status: { text, tone } };
}
