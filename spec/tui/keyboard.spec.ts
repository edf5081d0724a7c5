import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readKeys } from '../../lib/tui/terminal/keyboard.js';
import { Driver, proposal } from './driver.js';

function actionsOf(...chunks: (string | Uint8Array)[]) {
  const [input, actions] = [new PassThrough(), [] as any[]];
  readKeys(input, (action) => actions.push(action));
  for (const chunk of chunks) input.emit('data', Buffer.from(chunk));
  return actions;
}

const keysOf = (...chunks: string[]) => actionsOf(...chunks).map(({ key }) => key);

test('keys that arrive together are read one by one', () => {
  assert.equal(keysOf('yG?金 \r\t\u007f\u0003'), [
    'y',
    'G',
    '?',
    '金',
    'space',
    'enter',
    'tab',
    'backspace',
    'ctrl-c',
  ]);
  assert.equal(keysOf('\u001b[A\u001b[', '6~\u001b[Z\u001bq'), [
    'up',
    'pgdn',
    'shift-tab',
    'esc',
    'q',
  ]);
});

test('a lone escape is a key', async () => {
  const actions = actionsOf('\u001b');
  while (actions.length === 0) await sleep(10);
  assert.equal(actions, [{ type: 'key', key: 'esc' }]);
});

test('a paste is text, never keys', () => {
  assert.equal(actionsOf('\u001b[200~yy\r', 'q\u001b[201~j'), [
    { type: 'paste', text: 'yy\rq' },
    { type: 'key', key: 'j' },
  ]);
});

test('any bytes leave a field printable', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 40 }), (bytes) => {
    const ui = new Driver([proposal('a')]).press('/');
    for (const action of actionsOf(bytes)) ui.send(action);
    assert.not.match(ui.state.filter.before + ui.state.filter.after, /\p{Cc}/u);
  });
  fc.assert(property, { seed: 6 });
});

test.run();
