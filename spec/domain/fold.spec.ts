import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chooseAfterIds } from '../../lib/domain/admission.js';
import { completeContent } from '../../lib/domain/decision.js';
import { foldDecision } from '../../lib/domain/fold.js';

const ID = 'd-000000000001';
const by = { name: 'Dev', email: 'dev@example.com', via: 'cli' };
const content = (chosen) => completeContent({ title: 'Queue', chosen });

function event(id, after, body, counts = true): any {
  const author = body.type === 'imported' ? {} : { by };
  return {
    id,
    counts,
    signer: null,
    local: false,
    event: { v: 1, decision: ID, after, ...author, ...body },
  };
}

const proposed = event('p', [], { type: 'proposed', content: content('Postgres') });
const accepted = event('a', ['p'], { type: 'accepted', revision: 'p', number: 1 });
const amended = event('m', ['a'], { type: 'amended', content: content('SQLite') });
const imported = (id, after, chosen, status) =>
  event(id, after, {
    type: 'imported',
    content: content(chosen),
    path: 'a.md',
    hash: id,
    number: 7,
    status,
  });

function standing(...events) {
  const { status, chosen, amendment, raced } = foldDecision(events) as any;
  return [status, chosen, amendment?.content.chosen ?? null, raced.length];
}

test('the accepted revision stays in force until its amendment is accepted', () => {
  assert.equal(standing(proposed), ['proposed', 'Postgres', null, 0]);
  assert.equal(standing(proposed, accepted, amended), ['accepted', 'Postgres', 'SQLite', 0]);
  const ruled = (type) => event('r', ['m'], { type, revision: 'm', reason: '' });
  assert.equal(standing(proposed, accepted, amended, ruled('accepted')), [
    'accepted',
    'SQLite',
    null,
    0,
  ]);
  assert.equal(standing(proposed, accepted, amended, ruled('rejected')), [
    'accepted',
    'Postgres',
    null,
    0,
  ]);
});

test('a ruling binds the revision that it names, never one that raced it', () => {
  for (const id of ['0', 'z']) {
    const unseen = event(id, ['p'], { type: 'amended', content: content('Redis') });
    assert.equal(standing(proposed, accepted, unseen), ['accepted', 'Postgres', 'Redis', 0]);
  }
});

test('rulings that raced are flagged until one follows both', () => {
  const rejected = event('b', ['p'], { type: 'rejected', revision: 'p', reason: 'No' });
  assert.equal(standing(proposed, accepted, rejected), ['rejected', 'Postgres', null, 2]);
  const settled = event('s', ['a', 'b'], { type: 'accepted', revision: 'p' });
  assert.equal(standing(proposed, accepted, rejected, settled), ['accepted', 'Postgres', null, 0]);
});

test('a race over an amendment never takes the earlier revision out of force', () => {
  const yes = event('x', ['m'], { type: 'accepted', revision: 'm' });
  const no = event('y', ['m'], { type: 'rejected', revision: 'm', reason: 'No' });
  assert.equal(standing(proposed, accepted, amended, yes, no), ['accepted', 'Postgres', null, 2]);
});

test('rulings that agree are no race', () => {
  const twin = event('q', [], { type: 'proposed', content: content('Postgres') });
  const again = event('b', ['q'], { type: 'accepted', revision: 'q', number: 2 });
  const retired = event('d', ['b'], { type: 'deprecated', revision: 'q' });
  assert.equal(standing(proposed, accepted, twin, again), ['accepted', 'Postgres', null, 0]);
  assert.equal(standing(proposed, accepted, twin, again, retired), [
    'deprecated',
    'Postgres',
    null,
    0,
  ]);
});

test("an import that had not seen a person's ruling does not undo it", () => {
  const first = imported('i', [], 'Postgres', 'accepted');
  const retired = event('d', ['i'], { type: 'deprecated', revision: 'i' });
  for (const id of ['0', 'z']) {
    assert.is(
      standing(first, retired, imported(id, ['i'], 'Postgres 16', 'accepted'))[0],
      'deprecated',
    );
  }
});

test('an unsigned ruling changes nothing until a reviewer endorses it', () => {
  const unsigned = { ...accepted, counts: false };
  const endorsement = (counts) => event('e', ['a'], { type: 'endorsed', events: ['a'] }, counts);
  assert.equal(
    foldDecision([proposed, unsigned])?.uncounted.map(({ type }) => type),
    ['accepted'],
  );
  assert.is(standing(proposed, unsigned, endorsement(false))[0], 'proposed');
  assert.is(standing(proposed, unsigned, endorsement(true))[0], 'accepted');
});

test('a number from an ADR never changes', () => {
  const renumbered = (after) => event('n', [after], { type: 'renumbered', number: 9 });
  assert.is(foldDecision([proposed, accepted, renumbered('a')])?.number, 9);
  assert.is(foldDecision([imported('i', [], 'x', 'accepted'), renumbered('i')])?.number, 7);
});

test('a long history folds without overflowing the stack', () => {
  const links = Array.from({ length: 20_000 }, (_, at) =>
    event(`l${at}`, [at ? `l${at - 1}` : 'a'], { type: 'linked', commit: `c${at}` }),
  );
  assert.is(foldDecision([...links.reverse(), accepted, proposed])?.links.length, 20_000);
});

const TYPES =
  'amended imported accepted rejected deprecated superseded renumbered waived linked merge'.split(
    ' ',
  );
const steps = fc.array(fc.tuple(fc.nat(2), fc.constantFrom(...TYPES), fc.nat(99), fc.boolean()), {
  maxLength: 25,
});

/** Three clones that write events, and now and then merge another's. */
function play(script) {
  const clones = [[proposed], [proposed], [proposed]];
  for (const [at, [who, type, pick, counts]] of script.entries()) {
    const seen = clones[who];
    if (type === 'merge') {
      clones[who] = [...new Set([...seen, ...clones[pick % 3]])];
      continue;
    }
    const revisions = seen.filter((one) => one.event.content);
    const body = {
      type,
      ...(type === 'amended' || type === 'imported' ? { content: content(`v${pick % 3}`) } : {}),
      revision: revisions[pick % revisions.length].id,
      status: ['proposed', 'accepted', 'superseded'][pick % 3],
      ...{
        number: pick,
        successor: `d-${pick % 2}`,
        commit: `c${pick}`,
        path: `${pick}.md`,
        paths: [],
        reason: '',
      },
    };
    seen.push(event(`${pick}-${at}`, chooseAfterIds(seen), body, counts));
  }
  return clones;
}

test('any order and any split of the same events folds to the same state', () => {
  const property = fc.property(steps, fc.infiniteStream(fc.nat()), (script, random) => {
    const clones = play(script);
    const all = [...new Set(clones.flat())];
    const expected = foldDecision(all);
    const keyed = all.map((one) => [random.next().value, one]);
    assert.equal(
      foldDecision(keyed.toSorted((a, b) => a[0] - b[0]).map(([, one]) => one)),
      expected,
    );
    const parts = [0, 1, 2].map((part) =>
      keyed.filter(([key]) => key % 3 !== part).map(([, one]) => one),
    );
    assert.equal(foldDecision(parts.flat()), expected);
    assert.equal(foldDecision(clones.toReversed().flat()), expected);
  });
  fc.assert(property, { seed: 20261225, numRuns: 400 });
});

test.run();
