import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toPlainText } from '../../lib/prose/inline.js';

test('plain text keeps the meaning of powers and lists, and drops footnote marks', () => {
  const plain = {
    'Ids go up to 2<sup>32</sup>.': 'Ids go up to 2^32.',
    '<ul><li>fast</li><li>small</li></ul>': 'fast small',
    'It is faster.[^bench] We keep it[^2].': 'It is faster. We keep it.',
    'Match `a[^b]`, [^c] or d[^e]+': 'Match a[^b], [^c] or d[^e]+',
  };
  assert.equal(Object.keys(plain).map(toPlainText), Object.values(plain));
});

test.run();
