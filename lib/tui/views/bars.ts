// The line of tabs above the panes, and the two lines below them.
import { pluralise } from '../../prose/text.js';
import { listStandingAnswers } from '../state/entry.js';
import type { TextField } from '../state/field.js';
import { formatKey } from '../state/help.js';
import { BINDINGS } from '../state/keys.js';
import { getTabRows } from '../state/rows.js';
import { type State, TABS } from '../state/state.js';
import { measureWidth, splitGraphemes } from '../text/cells.js';
import { justify, type Line, measureLine, spacer, span } from '../text/lines.js';
import { formatPickerCaption } from './list.js';

/** Without colour, the open tab is marked with brackets. */
export function buildTabBar(state: State, hasColour: boolean): Line {
  const rowsByTab = getTabRows(state.board);
  const { columns } = state.size;
  const tabs = TABS.map((tab): Line => {
    const count = rowsByTab[tab].length;
    if (tab !== state.tab) return [span(` ${tab} `), span(`${count} `, 'dim'), spacer(1)];
    const text = hasColour ? ` ${tab} ${count} ` : `[${tab} ${count}]`;
    return [span(text, 'inverse', 'bold', 'cyan'), spacer(1)];
  });
  const unsaved = listStandingAnswers(state).length;
  const right = unsaved > 0 ? [span(`${unsaved} unsaved `, 'yellow')] : [];
  const fits = measureLine([...tabs.flat(), ...right]) <= columns;
  return justify(fits ? tabs.flat() : (tabs[TABS.indexOf(state.tab)] ?? []), right, columns);
}

/** Returns the caption of the divider above the status line. */
export function buildPromptCaption(state: State): Line {
  const { mode } = state;
  if (mode.name === 'picker') return [span(formatPickerCaption(state, mode.subject), 'bold')];
  if (mode.name !== 'prompt') return [];
  const { title, questions, replies } = mode;
  const progress = questions.length > 1 ? ` ${replies.length + 1}/${questions.length}` : '';
  return [span(title, 'bold'), span(progress, 'dim')];
}

export function buildStatusLine(state: State): Line {
  const { mode, status, size, steps } = state;
  const ask = (question: string): Line => [spacer(1), span(question, 'bold', 'yellow')];
  switch (mode.name) {
    case 'filter':
      return buildFieldLine('/', state.filter, 'title, option, path, rule or author', size.columns);
    case 'picker':
      return buildFieldLine('/', mode.field, 'type to narrow the list', size.columns);
    case 'prompt': {
      const question = mode.questions[mode.replies.length];
      return buildFieldLine(`${question?.label}: `, mode.field, question?.hint ?? '', size.columns);
    }
    case 'confirm':
      return ask(mode.question);
    case 'leave':
      return ask(
        `Drop ${pluralise(listStandingAnswers(state).length || steps.length, 'unsaved answer')}?`,
      );
    default:
      return status ? [spacer(1), span(status.text, status.tone)] : [];
  }
}

/**
 * Lists as many of the keys that apply now as fit. The keys `?`, `q` and Escape are never dropped.
 */
export function buildFooter(state: State): Line {
  const { mode, status, size } = state;
  const isAsking = !['browse', 'graph', 'help'].includes(mode.name);
  if (isAsking && status) return [spacer(1), span(status.text, status.tone)];
  const hints = BINDINGS.flatMap(({ keys: [key = '', other], modes, footer: word, refusal }) => {
    const text = modes.includes(mode.name) && (typeof word === 'function' ? word(state) : word);
    if (!text || refusal?.(state)) return [];
    const name = key === 'down' && other ? '↓↑' : formatKey(key);
    return [{ key, line: [spacer(1), span(name, 'cyan', 'bold'), span(` ${text} `, 'dim')] }];
  });
  const measureHints = (): number => measureLine(hints.flatMap(({ line }) => line));
  const findLastDroppable = (): number =>
    hints.findLastIndex(({ key }) => !['?', 'q', 'esc'].includes(key));
  while (measureHints() > size.columns && findLastDroppable() >= 0)
    hints.splice(findLastDroppable(), 1);
  return hints.flatMap(({ line }) => line);
}

/** Long text scrolls to the left, so that the caret stays visible. */
function buildFieldLine(
  label: string,
  { before, after }: TextField,
  hint: string,
  columns: number,
): Line {
  const shown = splitGraphemes(before.slice(-columns * 4));
  let excess = measureWidth(label + shown.join('')) + 4 - columns;
  while (excess > 0 && shown.length > 0) excess -= measureWidth(shown.shift() ?? '');
  const head = [spacer(1), span(label, 'cyan', 'bold'), span(shown.join('')), span('▏', 'cyan')];
  return [...head, before || after ? span(after.slice(0, columns * 4)) : span(hint, 'dim')];
}
