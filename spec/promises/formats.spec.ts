// Each fixture was written when its format was new, and is never regenerated.
import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, readEvents } from '../support/team.js';

/** `actual` cut down to the fields of `expected`, since later releases may add some. */
function narrowed(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, at) => narrowed(item, expected?.[at]));
  if (!actual || !expected || typeof expected !== 'object') return actual;
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, narrowed(actual[key], expected[key])]),
  );
}

/** A repository with the fixture's log, whose records are all as they were. */
function opened(box: Sandbox, format: number) {
  const fixture = (name) =>
    fs.readFileSync(new URL(`../fixtures/format-${format}/${name}`, import.meta.url));
  const repo = box.repo().write({ '.decide.yml': fixture('decide.yml') });
  repo.must('git', ['fast-import', '--quiet'], { input: fixture('refs.fast-export') });
  const expected = JSON.parse(fixture('records.json').toString());
  assert.is(repo.attempt(['list']).stderr, '');
  const records = repo.json('list').map(({ id }) => repo.json('show', id));
  assert.equal(narrowed(records, expected), expected);
  return { repo, records };
}

const formatsOf = (repo, id: string) =>
  readEvents(repo)
    .filter(({ decision }) => decision === id)
    .map(({ type, v }) => `${type} ${v}`)
    .sort();

test('a format 1 log, with every type of event, opens whole and can be written to', () => {
  using box = new Sandbox();
  const { repo, records } = opened(box, 1);
  assert.is(new Set(readEvents(repo).map(({ type }) => type)).size, 15);
  assert.is(repo.json('check', 'use Maven for the build').verdict, 'ruled_out');
  repo.proposed('One more');
  assert.is(repo.json('list').length, records.length + 1);
});

test('a format 2 log opens whole, is enforced, and keeps its rules through an export', () => {
  using box = new Sandbox();
  const { repo, records } = opened(box, 2);
  repo.write({ 'a.ts': 'import "editor";', 'b.ts': 'import type { A } from "editor";' });
  assert.equal(
    repo.json('guard').violations.map(({ path }) => path),
    ['a.ts'],
  );
  repo.decide('export', '../exported');
  const other = box.repo('other');
  other.decide('import', '../exported', '--accept');
  for (const { id, rules } of records) assert.equal(other.json('show', id).rules, rules);
});

test('a format 3 log opens whole, and its rules and its waivers for one change hold', () => {
  using box = new Sandbox();
  const { repo } = opened(box, 3);
  repo.write({
    'waived.js': 'const when = LEGACY_DATE;\n',
    'other.js': 'const when = LEGACY_DATE;\n',
    'package.json': '{"dependencies": {"react": "^20.0.0", "react-dom": "^18.0.0"}}',
    'src/ui/cart-row.ts': 'export {};\n',
    'src/core/cart.ts': 'import "../ui/cart-row";\n',
    'gen/api.ts': 'export {};\n',
  });
  assert.equal(
    repo.json('guard').violations.map(({ path }) => path),
    ['other.js', 'package.json', 'src/core/cart.ts', 'src/ui/cart-row.ts'],
  );
  const judge = (message: string) =>
    repo.write({ '.git/message': message }).attempt(['hook', 'commit-msg', '.git/message']).code;
  assert.equal(['fix: a', 'stuff', 'Import the old history'].map(judge), [0, 1, 0]);
});

test('only a new kind of rule, and what puts it in force, is written in format 2', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { id } = repo.accepted('Editor', 'Lazily', '--rule', 'FORBID_IMPORT: editor');
  const all = repo.proposed('Core', 'No packages', '--rule', 'FORBID_IMPORT: *');
  assert.equal(
    [formatsOf(repo, id), formatsOf(repo, all.id)],
    [['accepted 1', 'proposed 1'], ['proposed 2']],
  );
  repo.decide('amend', id, '--rule', 'FORBID_IMPORT: {value: editor, exact: true}', '--accept');
  giveKey(repo, 'dev');
  repo.decide('init', '--hosts', 'none');
  repo.decide('reviewers', 'add', '--sign');
  const added = ['accepted 2', 'amended 2', 'endorsed 2', 'waived 1'];
  assert.equal(formatsOf(repo, id), [...added, 'accepted 1', 'proposed 1'].sort());
  assert.equal(repo.json('show', id).waivers, []);
});

test.run();
