// The one table of keys. It drives dispatch, the footer, the help screen and docs/review.md.

import { bodyRows } from '../layout.js';
import { standingAnswers } from './entry.js';
import { helpLines, type KEY_GROUPS } from './help.js';
import * as moves from './moves.js';
import { pick } from './picker.js';
import { previousQuestion, submitReply } from './prompt.js';
import { isGrouped, markedRows, selectedRow } from './rows.js';
import { ADD_RULE, SWITCH_LEVEL } from './rule-verbs.js';
import { BROWSE, type Exit, type Mode, type State, TABS } from './state.js';
import { addStep, undo } from './steps.js';
import * as verbs from './verbs.js';

export interface Binding {
  keys: string[];
  modes: Mode['name'][];
  /**
   * The binding's line in the help. Keys that are explained on screen where they apply have no
   * line.
   */
  help?: [group: (typeof KEY_GROUPS)[number], text: string];
  /** The binding's label in the footer. */
  footer?: string | ((state: State) => string | false);
  /** Returns the reason why the binding does nothing just now, or false if it applies. */
  refusal?(state: State): string | false;
  run(state: State, key: string): State;
}

const browse: Mode['name'][] = ['browse'];
const lists: Mode['name'][] = ['browse', 'graph'];
const typedLists: Mode['name'][] = ['filter', 'picker'];
const overlays: Mode['name'][] = [...typedLists, 'graph', 'prompt', 'confirm', 'leave', 'help'];

function verb(key: string, action: verbs.Verb, footer: Binding['footer'], text: string): Binding {
  return {
    keys: [key],
    modes: browse,
    help: ['Answer', text],
    footer,
    refusal: (state) => verbs.refusalOf(state, action),
    run: (state) => verbs.perform(state, action),
  };
}

const exit =
  (how: Exit) =>
  (state: State): State => ({ ...state, effect: { type: 'exit', how } });
const enter =
  (mode: Mode) =>
  (state: State): State => ({ ...state, mode });
const needsRow = (state: State): string | false => !selectedRow(state) && 'Nothing is selected.';
/**
 * Binds keys in pairs. `go` is called with 1 for the first key of each pair, and -1 for the second.
 */
const pairs = (
  keys: string[],
  go: (state: State, by: number) => State,
): Pick<Binding, 'keys' | 'run'> => ({
  keys,
  run: (state, key) => go(state, keys.indexOf(key) % 2 === 0 ? 1 : -1),
});

/** The bindings are listed in the order in which the footer shows them. */
export const BINDINGS: Binding[] = [
  verb('y', verbs.ACCEPT, 'accept', 'Accept'),
  verb(
    'Y',
    verbs.ACCEPT_GROUP,
    (state) => isGrouped(state) && 'accept group',
    'Accept all from this source',
  ),
  verb('n', verbs.REJECT, 'reject', 'Reject, with a reason'),
  verb('b', SWITCH_LEVEL, 'warn/block', 'Switch between warn and block'),
  verb('e', verbs.EDIT, 'edit', "Edit in git's editor"),
  verb('r', ADD_RULE, 'add rule', 'Add the suggested rule'),
  {
    keys: ['u'],
    modes: browse,
    help: ['Answer', 'Undo the last answer'],
    footer: 'undo',
    refusal: ({ steps }) => steps.length === 0 && 'There is nothing to undo.',
    run: undo,
  },
  verb('s', verbs.SUPERSEDE, 'supersede', 'Supersede, with a picker'),
  verb('w', verbs.WAIVE, 'waive', 'Waive its rules for a path'),
  verb(
    'd',
    verbs.RETIRE,
    ({ tab }) => (tab === 'Waivers' ? 'revoke' : 'deprecate'),
    'Deprecate, or revoke a waiver',
  ),

  {
    keys: ['space'],
    modes: browse,
    help: ['Select', 'Select this one'],
    refusal: needsRow,
    run: moves.toggleMark,
  },
  {
    keys: ['v'],
    modes: browse,
    help: ['Select', 'Start or end a range'],
    refusal: needsRow,
    run: moves.toggleRange,
  },
  {
    keys: ['a'],
    modes: browse,
    help: ['Select', 'Select all that are listed'],
    refusal: needsRow,
    run: moves.toggleAll,
  },

  {
    ...pairs(['j', 'k', 'down', 'up'], moves.move),
    modes: lists,
    help: ['Move', 'Next, previous'],
  },
  { ...pairs(['down', 'up', 'ctrl-n', 'ctrl-p'], moves.move), modes: typedLists, footer: 'move' },
  {
    ...pairs(['pgdn', 'pgup'], moves.turnPage),
    modes: [...lists, ...typedLists],
    help: ['Move', 'Page down, page up'],
  },
  {
    ...pairs(['g', 'G', 'home', 'end'], (state, by) => moves.move(state, -by * Infinity)),
    modes: lists,
    help: ['Move', 'First, last'],
  },
  {
    ...pairs(['tab', 'shift-tab', 'right', 'left'], moves.nextTab),
    modes: browse,
    help: ['Move', 'Next, previous tab'],
  },
  {
    keys: ['1', '2', '3', '4'],
    modes: browse,
    help: ['Move', 'Go to that tab'],
    run: (state, key) => moves.openTab(state, TABS[Number(key) - 1]),
  },

  {
    ...pairs(['J', 'K', 'ctrl-d', 'ctrl-u'], moves.scroll),
    modes: lists,
    help: ['Look', 'Scroll the preview'],
  },
  { ...pairs(['pgdn', 'pgup'], moves.scroll), modes: ['prompt', 'confirm'] },
  {
    keys: ['o'],
    modes: browse,
    help: ['Look', 'Walk the graph of edges'],
    footer: 'graph',
    refusal: (state) => !moves.hasEdges(state) && 'It has no edges to another decision.',
    run: moves.walk,
  },
  {
    keys: ['/'],
    modes: browse,
    help: ['Look', 'Filter the list'],
    footer: 'filter',
    run: (state) => ({ ...state, zoomed: false, mode: { name: 'filter' } }),
  },
  {
    keys: ['enter'],
    modes: browse,
    help: ['Look', 'Zoom the preview'],
    footer: ({ zoomed }) => (zoomed ? 'list' : 'zoom'),
    refusal: needsRow,
    run: (state) => ({ ...state, zoomed: !state.zoomed, scroll: 0 }),
  },
  {
    keys: ['?'],
    modes: browse,
    help: ['Look', 'Show these keys'],
    footer: 'keys',
    run: enter({ name: 'help', scroll: 0 }),
  },

  { keys: ['enter', 'right', 'l'], modes: ['graph'], footer: 'follow', run: moves.walk },
  { keys: ['left', 'h', 'backspace'], modes: ['graph'], footer: 'step back', run: moves.walkBack },
  {
    keys: ['o'],
    modes: ['graph'],
    footer: 'go to it',
    run: (state) => moves.reveal(state, selectedRow(state)?.decision.id),
  },
  { keys: ['enter'], modes: ['filter'], footer: 'keep filter', run: enter(BROWSE) },
  { keys: ['enter'], modes: ['picker'], footer: 'supersede', run: pick },
  { keys: ['enter'], modes: ['prompt'], footer: 'confirm', run: submitReply },
  {
    keys: ['up'],
    modes: ['prompt'],
    footer: ({ mode }) => 'replies' in mode && mode.replies.length > 0 && 'previous',
    run: previousQuestion,
  },
  {
    keys: ['y', 'enter'],
    modes: ['confirm'],
    footer: 'yes',
    run: (state) => ('step' in state.mode ? addStep(state, state.mode.step) : state),
  },
  { keys: ['y'], modes: ['leave'], footer: 'drop them', run: exit('drop') },
  { keys: ['k', 'ctrl-c'], modes: ['leave'], footer: 'keep for next time', run: exit('keep') },
  { keys: ['q'], modes: ['leave'], footer: 'save', run: exit('save') },
  { keys: ['n'], modes: ['confirm', 'leave'], footer: 'go back', run: moves.backOut },
  { ...pairs(['j', 'k', 'down', 'up'], scrollHelp), modes: ['help'] },
  { keys: ['q', '?'], modes: ['help', 'graph'], run: moves.backOut },

  {
    keys: ['esc'],
    modes: [...browse, ...overlays],
    help: ['Leave', 'Back out, or clear'],
    footer: escapeText,
    run: moves.backOut,
  },
  {
    keys: ['q'],
    modes: browse,
    help: ['Leave', 'Save and quit'],
    footer: (state) => (standingAnswers(state).length > 0 ? 'save' : 'quit'),
    run: exit('save'),
  },
  {
    keys: ['ctrl-c'],
    modes: [...browse, ...overlays].filter((mode) => mode !== 'leave'),
    help: ['Leave', 'Quit without saving'],
    run: (state) => (state.steps.length > 0 ? enter({ name: 'leave' }) : exit('drop'))(state),
  },
  {
    keys: ['ctrl-z'],
    modes: [...browse, ...overlays],
    help: ['Leave', 'Suspend'],
    run: (state) => ({ ...state, effect: { type: 'suspend' } }),
  },
];

function escapeText(state: State): string | false {
  const { mode, filter } = state;
  if (mode.name === 'confirm' || mode.name === 'leave') return false;
  if (mode.name !== 'browse')
    return mode.name === 'help' || mode.name === 'graph' ? 'close' : 'cancel';
  if (state.zoomed) return false;
  if (markedRows(state).length > 0) return 'deselect';
  return Boolean(filter.before || filter.after) && 'clear filter';
}

function scrollHelp(state: State, by: number): State {
  if (state.mode.name !== 'help') return state;
  const maxScroll = helpLines(BINDINGS, state.size.columns).length - bodyRows(state);
  return {
    ...state,
    mode: { name: 'help', scroll: moves.clamp(state.mode.scroll + by, maxScroll) },
  };
}
