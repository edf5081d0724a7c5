import { toPrintable } from '../../prose/text.js';
import { splitGraphemes } from '../text/cells.js';

/** One line of text being typed, split at the caret. */
export interface TextField {
  before: string;
  after: string;
}

export const EMPTY_FIELD: TextField = { before: '', after: '' };

export function typedText({ before, after }: TextField): string {
  return before + after;
}

export function insertText({ before, after }: TextField, text: string): TextField {
  return { before: before + toPrintable(text.replace(/[\r\n\t]+/g, ' ')), after };
}

/** Returns the field after a key press, following the usual readline bindings. */
export function applyKey(field: TextField, key: string): TextField {
  const { before, after } = field;
  const last = splitGraphemes(before.slice(-32)).at(-1) ?? '';
  const next = splitGraphemes(after.slice(0, 32))[0] ?? '';
  const head = before.slice(0, before.length - last.length);
  const tail = after.slice(next.length);
  switch (key) {
    case 'backspace':
      return { before: head, after };
    case 'delete':
      return { before, after: tail };
    case 'left':
      return { before: head, after: last + after };
    case 'right':
      return { before: before + next, after: tail };
    case 'home':
    case 'ctrl-a':
      return { before: '', after: before + after };
    case 'end':
    case 'ctrl-e':
      return { before: before + after, after: '' };
    case 'ctrl-u':
      return { before: '', after };
    case 'ctrl-w':
      return { before: before.slice(0, before.trimEnd().lastIndexOf(' ') + 1), after };
    case 'space':
      return insertText(field, ' ');
    default:
      return [...key].length === 1 ? insertText(field, key) : field;
  }
}
