import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fingerprintText } from '../../lib/enforce/fingerprints.js';
import { sha256 } from '../../lib/system/hash.js';

const change = fingerprintText('a\nb\nc\n', 'a\nx\ny\nc\n');

test('a fingerprint is made as the format says', () => {
  assert.is(change, sha256('0\n-b\n+x\n+y').slice(0, 16));
  assert.is(fingerprintText(null, 'x\n'), sha256('0\n+x\n+').slice(0, 16));
});

test('changes elsewhere in the file leave it as it was', () => {
  assert.is(fingerprintText('top\na\nb\nc\nend\n', 'top\na\nx\ny\nc\nend\n'), change);
});

test('another order, another indent, a moved line and a repeat each alter it', () => {
  for (const after of ['a\ny\nx\nc\n', 'a\n  x\ny\nc\n', 'c\nx\ny\na\n'])
    assert.is.not(fingerprintText('a\nb\nc\n', after), change, after);
  assert.is.not(fingerprintText('a\nx\n', 'a\nx\nx\n'), fingerprintText('a\n', 'a\nx\n'));
});

test('a rewrite that is too large to compare is still told from another', () => {
  const text = (word: string) => Array.from({ length: 900 }, (_, at) => word + at).join('\n');
  assert.is.not(fingerprintText(text('a'), text('b')), fingerprintText(text('a'), text('c')));
});

test.run();
