import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { completeContent } from '../../lib/domain/decision.js';
import { foldDecision } from '../../lib/domain/fold.js';
import { decodeEvent, encodeEvent } from '../../lib/store/codec.js';
import { sha256 } from '../../lib/system/hash.js';

const OPEN = { logId: '', reviewers: [] };
const SIGNED = { logId: 'l-1', reviewers: [{ name: 'Dev', key: 'ssh-ed25519 AAAA' }] };
const SOUND: any = {
  v: 1,
  type: 'proposed',
  decision: 'd-000000000001',
  after: [],
  content: completeContent({ title: 'Dates', rules: [{ kind: 'FORBID_PATH', value: 'old/**' }] }),
};

function decode(value, trust = OPEN) {
  const bytes = Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
  return decodeEvent(sha256(bytes), bytes, trust);
}

test('an event is named by its bytes, whatever the order of its keys', () => {
  const { id, path, bytes } = encodeEvent(SOUND);
  assert.is(path, `${id.slice(0, 2)}/${sha256(bytes)}.json`);
  assert.is(encodeEvent(Object.fromEntries(Object.entries(SOUND).reverse()) as any).id, id);
  assert.equal(decodeEvent(id, Buffer.from(bytes), OPEN).logged?.event, SOUND);
});

test('a malformed event names its decision and field', () => {
  const { gap, logged } = decode({
    ...SOUND,
    content: { title: 'x', rules: [{ kind: 'FORBID_PATH' }] },
  });
  assert.match(
    gap?.message ?? '',
    /of d-000000000001 is malformed: its field content\.rules\.0\.value/,
  );
  assert.is(logged?.event.type, 'unreadable');
  assert.match(
    decodeEvent('0'.repeat(64), Buffer.from('{}'), OPEN).gap?.message ?? '',
    /does not match its name/,
  );
});

test('a rule of format 2 in an event of format 1 is malformed', () => {
  const content = { title: 'x', rules: [{ kind: 'FORBID_PATH', value: 'a', on: 'added' }] };
  assert.match(decode({ ...SOUND, content }).gap?.message ?? '', /its field v /);
  assert.is(decode({ ...SOUND, content, v: 2 }).gap, null);
});

test('an unknown type or version matters, unless reviewers are listed and none signed it', () => {
  for (const later of [
    { ...SOUND, v: 4 },
    { ...SOUND, type: 'vetoed' },
    { ...SOUND, type: 'constructor' },
  ]) {
    assert.equal([decode(later).gap?.kind, decode(later).gap?.matters], ['unknown-event', true]);
    assert.is(decode({ ...later, sig: 'AAAA' }, SIGNED).gap?.matters, false);
  }
});

test('an event is read up to 5 MB and 100 levels, and no further', () => {
  const sized = (bytes) => JSON.stringify(SOUND).padEnd(bytes);
  const nested = (depth) => ({
    ...SOUND,
    extra: JSON.parse(`${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}`),
  });
  assert.equal([decode(sized(5 * 2 ** 20)).gap, decode(nested(100)).gap], [null, null]);
  assert.match(decode(sized(5 * 2 ** 20 + 1)).gap?.message ?? '', /5 MB/);
  assert.match(decode(nested(101)).gap?.message ?? '', /100 deep/);
  assert.throws(
    () => encodeEvent({ ...SOUND, content: { title: 'x', body: 'x'.repeat(5 * 2 ** 20) } }),
    /5 MB/,
  );
});

test('any bytes give an event that folds, or a gap', () => {
  const keys = [...Object.keys(SOUND), 'by', 'at', 'sig', 'evidence', 'origin'];
  const input = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.json(),
    fc
      .tuple(fc.constantFrom(...keys), fc.jsonValue())
      .map(([key, value]) => ({ ...SOUND, [key]: value })),
    fc
      .tuple(fc.constantFrom(...Object.keys(SOUND.content)), fc.jsonValue())
      .map(([key, value]) => ({ ...SOUND, content: { ...SOUND.content, [key]: value } })),
  );
  const property = fc.property(input, fc.constantFrom(OPEN, SIGNED), (value, trust) => {
    const { logged, gap } = decode(value, trust as any);
    assert.ok(gap ?? (logged && foldDecision([logged])));
  });
  fc.assert(property, { seed: 7, numRuns: 1500 });
});

test.run();
