// The fixture was written by the first release, and is never regenerated.
import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { readEvents } from '../support/team.js';

const fixture = (name) => fs.readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));

/** `actual` cut down to the fields of `expected`, since later releases may add some. */
function narrowed(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, at) => narrowed(item, expected?.[at]));
  if (!actual || !expected || typeof expected !== 'object') return actual;
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, narrowed(actual[key], expected[key])]),
  );
}

test('a format 1 log, with every type of event, opens whole and can be written to', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.decide.yml': fixture('decide.yml') });
  repo.must('git', ['fast-import', '--quiet'], { input: fixture('refs.fast-export') });
  assert.is(new Set(readEvents(repo).map(({ type }) => type)).size, 15);
  const expected = JSON.parse(fixture('records.json').toString());
  assert.is(repo.attempt(['list']).stderr, '');
  assert.equal(
    narrowed(
      repo.json('list').map(({ id }) => repo.json('show', id)),
      expected,
    ),
    expected,
  );
  assert.is(repo.json('check', 'use Maven for the build').verdict, 'ruled_out');
  repo.proposed('One more');
  assert.is(repo.json('list').length, expected.length + 1);
});

test.run();
