import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Action } from '../state/reducer.js';

/** How long to wait after an Escape to see whether it starts a sequence. Node's default is 500. */
const ESCAPE_TIMEOUT_MS = 40;

const KEY_NAMES: Record<string, string> = {
  return: 'enter',
  escape: 'esc',
  pageup: 'pgup',
  pagedown: 'pgdn',
};

/** Sends one action for each key, however the bytes arrive, and one action for a whole paste. */
export function readKeys(input: Readable, send: (action: Action) => void): void {
  let pasted: string | null = null;
  emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_TIMEOUT_MS } as unknown as Interface);
  input.on('keypress', (_text: unknown, key: Key) => {
    if (key.name === 'paste-start') pasted = '';
    else if (pasted === null) for (const name of toKeyNames(key)) send({ type: 'key', key: name });
    else if (key.name !== 'paste-end') pasted += key.sequence;
    else {
      send({ type: 'paste', text: pasted });
      pasted = null;
    }
  });
}

function toKeyNames({ name = '', sequence = '', ctrl, meta, shift }: Key): string[] {
  // A key that follows Escape closely arrives as Alt and that key.
  if (meta && sequence.length === 2 && sequence.charAt(1) > ' ') return ['esc', sequence.charAt(1)];
  if (ctrl) return [`ctrl-${name}`];
  if (name === 'tab' && shift) return ['shift-tab'];
  return [name.length > 1 ? (KEY_NAMES[name] ?? name) : sequence];
}
