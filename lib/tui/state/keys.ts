// The one table of keys. It drives dispatch, the footer, the help screen and docs/review.md.

import { countBodyRows } from '../layout.js';
import { listStandingAnswers } from './entry.js';
import { buildHelpLines, type KEY_GROUPS } from './help.js';
import * as moves from './moves.js';
import { pickCandidate } from './picker.js';
import { goToPreviousQuestion, submitReply } from './prompt.js';
import { getMarkedRows, getSelectedRow, isGrouped } from './rows.js';
import { ADD_RULE, SWITCH_LEVEL } from './rule-verbs.js';
import { BROWSE, type Exit, type Mode, type State, TABS } from './state.js';
import { addStep, undoStep } from './steps.js';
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

const BROWSE_MODES: Mode['name'][] = ['browse'];
const LIST_MODES: Mode['name'][] = ['browse', 'graph'];
const TYPED_LIST_MODES: Mode['name'][] = ['filter', 'picker'];
const OVERLAY_MODES: Mode['name'][] = [
  ...TYPED_LIST_MODES,
  'graph',
  'prompt',
  'confirm',
  'leave',
  'help',
];

function bindVerb(
  key: string,
  action: verbs.Verb,
  footer: Binding['footer'],
  text: string,
): Binding {
  return {
    keys: [key],
    modes: BROWSE_MODES,
    help: ['Answer', text],
    footer,
    refusal: (state) => verbs.explainRefusal(state, action),
    run: (state) => verbs.performVerb(state, action),
  };
}

const exitWith =
  (how: Exit) =>
  (state: State): State => ({ ...state, effect: { type: 'exit', how } });
const enterMode =
  (mode: Mode) =>
  (state: State): State => ({ ...state, mode });
const refuseWithoutRow = (state: State): string | false =>
  !getSelectedRow(state) && 'Nothing is selected.';
/**
 * Binds keys in pairs. `go` is called with 1 for the first key of each pair, and -1 for the second.
 */
const bindKeyPairs = (
  keys: string[],
  go: (state: State, by: number) => State,
): Pick<Binding, 'keys' | 'run'> => ({
  keys,
  run: (state, key) => go(state, keys.indexOf(key) % 2 === 0 ? 1 : -1),
});

/** The bindings are listed in the order in which the footer shows them. */
export const BINDINGS: Binding[] = [
  bindVerb('y', verbs.ACCEPT, 'accept', 'Accept'),
  bindVerb(
    'Y',
    verbs.ACCEPT_GROUP,
    (state) => isGrouped(state) && 'accept group',
    'Accept all from this source',
  ),
  bindVerb('n', verbs.REJECT, 'reject', 'Reject, with a reason'),
  bindVerb('b', SWITCH_LEVEL, 'warn/block', 'Switch between warn and block'),
  bindVerb('e', verbs.EDIT, 'edit', "Edit in git's editor"),
  bindVerb('r', ADD_RULE, 'add rule', 'Add the suggested rule'),
  {
    keys: ['u'],
    modes: BROWSE_MODES,
    help: ['Answer', 'Undo the last answer'],
    footer: 'undo',
    refusal: ({ steps }) => steps.length === 0 && 'There is nothing to undo.',
    run: undoStep,
  },
  bindVerb('s', verbs.SUPERSEDE, 'supersede', 'Supersede, with a picker'),
  bindVerb('w', verbs.WAIVE, 'waive', 'Waive its rules for a path'),
  bindVerb(
    'd',
    verbs.RETIRE,
    ({ tab }) => (tab === 'Waivers' ? 'revoke' : 'deprecate'),
    'Deprecate, or revoke a waiver',
  ),

  {
    keys: ['space'],
    modes: BROWSE_MODES,
    help: ['Select', 'Select this one'],
    refusal: refuseWithoutRow,
    run: moves.toggleMark,
  },
  {
    keys: ['v'],
    modes: BROWSE_MODES,
    help: ['Select', 'Start or end a range'],
    refusal: refuseWithoutRow,
    run: moves.toggleRange,
  },
  {
    keys: ['a'],
    modes: BROWSE_MODES,
    help: ['Select', 'Select everything listed'],
    refusal: refuseWithoutRow,
    run: moves.toggleAll,
  },

  {
    ...bindKeyPairs(['j', 'k', 'down', 'up'], moves.moveBy),
    modes: LIST_MODES,
    help: ['Move', 'Next, previous'],
  },
  {
    ...bindKeyPairs(['down', 'up', 'ctrl-n', 'ctrl-p'], moves.moveBy),
    modes: TYPED_LIST_MODES,
    footer: 'move',
  },
  {
    ...bindKeyPairs(['pgdn', 'pgup'], moves.turnPage),
    modes: [...LIST_MODES, ...TYPED_LIST_MODES],
    help: ['Move', 'Page down, page up'],
  },
  {
    ...bindKeyPairs(['g', 'G', 'home', 'end'], (state, by) => moves.moveBy(state, -by * Infinity)),
    modes: LIST_MODES,
    help: ['Move', 'First, last'],
  },
  {
    ...bindKeyPairs(['tab', 'shift-tab', 'right', 'left'], moves.cycleTab),
    modes: BROWSE_MODES,
    help: ['Move', 'Next, previous tab'],
  },
  {
    keys: ['1', '2', '3', '4'],
    modes: BROWSE_MODES,
    help: ['Move', 'Go to that tab'],
    run: (state, key) => moves.openTab(state, TABS[Number(key) - 1]),
  },

  {
    ...bindKeyPairs(['J', 'K', 'ctrl-d', 'ctrl-u'], moves.scrollPreview),
    modes: LIST_MODES,
    help: ['Look', 'Scroll the preview'],
  },
  { ...bindKeyPairs(['pgdn', 'pgup'], moves.scrollPreview), modes: ['prompt', 'confirm'] },
  {
    keys: ['o'],
    modes: BROWSE_MODES,
    help: ['Look', 'Go to a related decision'],
    footer: 'graph',
    refusal: (state) => !moves.hasEdges(state) && 'It is not related to another decision.',
    run: moves.centreGraph,
  },
  {
    keys: ['/'],
    modes: BROWSE_MODES,
    help: ['Look', 'Filter the list'],
    footer: 'filter',
    run: (state) => ({ ...state, zoomed: false, mode: { name: 'filter' } }),
  },
  {
    keys: ['enter'],
    modes: BROWSE_MODES,
    help: ['Look', 'Zoom the preview'],
    footer: ({ zoomed }) => (zoomed ? 'list' : 'zoom'),
    refusal: refuseWithoutRow,
    run: (state) => ({ ...state, zoomed: !state.zoomed, scroll: 0 }),
  },
  {
    keys: ['?'],
    modes: BROWSE_MODES,
    help: ['Look', 'Show these keys'],
    footer: 'keys',
    run: enterMode({ name: 'help', scroll: 0 }),
  },

  { keys: ['enter', 'right', 'l'], modes: ['graph'], footer: 'follow', run: moves.centreGraph },
  {
    keys: ['left', 'h', 'backspace'],
    modes: ['graph'],
    footer: 'step back',
    run: moves.stepBackInGraph,
  },
  {
    keys: ['o'],
    modes: ['graph'],
    footer: 'go to it',
    run: (state) => moves.revealDecision(state, getSelectedRow(state)?.decision.id),
  },
  { keys: ['enter'], modes: ['filter'], footer: 'keep filter', run: enterMode(BROWSE) },
  { keys: ['enter'], modes: ['picker'], footer: 'supersede', run: pickCandidate },
  { keys: ['enter'], modes: ['prompt'], footer: 'confirm', run: submitReply },
  {
    keys: ['up'],
    modes: ['prompt'],
    footer: ({ mode }) => 'replies' in mode && mode.replies.length > 0 && 'previous',
    run: goToPreviousQuestion,
  },
  {
    keys: ['y', 'enter'],
    modes: ['confirm'],
    footer: 'yes',
    run: (state) => ('step' in state.mode ? addStep(state, state.mode.step) : state),
  },
  { keys: ['y'], modes: ['leave'], footer: 'drop them', run: exitWith('drop') },
  { keys: ['k', 'ctrl-c'], modes: ['leave'], footer: 'keep for next time', run: exitWith('keep') },
  { keys: ['q'], modes: ['leave'], footer: 'save', run: exitWith('save') },
  { keys: ['n'], modes: ['confirm', 'leave'], footer: 'go back', run: moves.backOut },
  { ...bindKeyPairs(['j', 'k', 'down', 'up'], scrollHelp), modes: ['help'] },
  { keys: ['q', '?'], modes: ['help', 'graph'], run: moves.backOut },

  {
    keys: ['esc'],
    modes: [...BROWSE_MODES, ...OVERLAY_MODES],
    help: ['Leave', 'Back out, or clear'],
    footer: describeEscape,
    run: moves.backOut,
  },
  {
    keys: ['q'],
    modes: BROWSE_MODES,
    help: ['Leave', 'Save and quit'],
    footer: (state) => (listStandingAnswers(state).length > 0 ? 'save' : 'quit'),
    run: exitWith('save'),
  },
  {
    keys: ['ctrl-c'],
    modes: [...BROWSE_MODES, ...OVERLAY_MODES].filter((mode) => mode !== 'leave'),
    help: ['Leave', 'Quit without saving'],
    run: (state) =>
      (state.steps.length > 0 ? enterMode({ name: 'leave' }) : exitWith('drop'))(state),
  },
  {
    keys: ['ctrl-z'],
    modes: [...BROWSE_MODES, ...OVERLAY_MODES],
    help: ['Leave', 'Suspend'],
    run: (state) => ({ ...state, effect: { type: 'suspend' } }),
  },
];

function describeEscape(state: State): string | false {
  const { mode, filter } = state;
  if (mode.name === 'confirm' || mode.name === 'leave') return false;
  if (mode.name !== 'browse')
    return mode.name === 'help' || mode.name === 'graph' ? 'close' : 'cancel';
  if (state.zoomed) return false;
  if (getMarkedRows(state).length > 0) return 'deselect';
  return Boolean(filter.before || filter.after) && 'clear filter';
}

function scrollHelp(state: State, by: number): State {
  if (state.mode.name !== 'help') return state;
  const maxScroll = buildHelpLines(BINDINGS, state.size.columns).length - countBodyRows(state);
  return {
    ...state,
    mode: { name: 'help', scroll: moves.clamp(state.mode.scroll + by, maxScroll) },
  };
}
