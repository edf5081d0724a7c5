import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { dependOn } from './shop.js';

const banning = (...names) => ({
  '.eslintrc.json': JSON.stringify({
    rules: {
      'no-restricted-imports': ['error', ...names.map((name) => ({ name, message: `No ${name}` }))],
    },
  }),
});

function swapped(repo) {
  dependOn(repo, ['moment'], 'Start');
  return dependOn(repo, ['dayjs'], 'Replace moment with dayjs\n\nIts dates are mutable.');
}

test('init proposes what it finds, binds nothing, and `why` answers once it is accepted', () => {
  using box = new Sandbox();
  const repo = swapped(box.repo());
  assert.match(repo.decide('init'), /Found 1 decision in history.*git decide review.*study/s);
  const [{ id, status }] = repo.json('list');
  assert.equal(
    [status, repo.json('check', 'use moment').verdict === 'ruled_out'],
    ['proposed', false],
  );
  repo.decide('accept', id);
  assert.match(repo.decide('why', 'index.js'), 'Use dayjs, not moment');
});

test('one subject is one proposal, with all its evidence and its standing violations', () => {
  using box = new Sandbox();
  const repo = swapped(box.repo()).write({
    ...banning('moment'),
    'AGENTS.md': 'Never use `moment`.\n',
    'examples/old.js': "import 'moment';\n",
  });
  const { found } = repo.commit('Say so').json('discover');
  assert.equal(
    found.map(({ sources, evidence, standing }) => [sources, evidence.length, standing[0]]),
    [[['lint', 'history', 'instructions'], 3, { path: 'examples/old.js', line: 1 }]],
  );
});

test('a caveat reaches the reviewer, and neither the record nor the log', () => {
  using box = new Sandbox();
  const repo = box.repo().write(banning('axios')).commit('Start');
  const caveat = /Caveat: .*eslint-disable/;
  assert.match(repo.decide('discover'), caveat);
  repo.write({ 'AGENTS.md': '## Dates\n\nNever call `Date.now()`.\n' }).decide('discover');
  const queue = repo.decide('review');
  assert.ok(
    caveat.test(queue) && /Caveat: It is written under the heading “Dates”/.test(queue),
    queue,
  );
  repo.decide('accept', ...repo.json('list').map(({ id }) => id));
  const log = repo.git('log', '-p', 'refs/decisions/log');
  assert.ok(/axios/.test(log) && !/eslint-disable|under the heading/.test(log), log);
});

test('twenty wait at a time, and the rest come as those are ruled on', () => {
  using box = new Sandbox();
  const names = Array.from({ length: 22 }, (_, at) => `lib-${at}`);
  const repo = box
    .repo()
    .write(banning(...names))
    .commit('Start');
  const first = repo.json('discover');
  assert.equal([first.found.length, first.more.high, repo.json('discover').found], [20, 2, []]);
  repo.decide('reject', first.found[0].id, '--reason', 'Stale');
  const next = repo.json('discover');
  assert.equal([next.found.length, next.more.high, next.waiting], [1, 1, 19]);
});

test("what was declined or accepted does not come back in a teammate's clone", () => {
  using box = new Sandbox();
  const remote = box.repo('remote.git', '--bare');
  const lead = swapped(box.clone(remote, 'lead')).write(banning('axios', 'jquery')).commit('Lint');
  lead.decide('init');
  const idOf = (name) => lead.json('list').find(({ title }) => title.includes(name)).id;
  lead.decide('reject', idOf('moment'), '--reason', 'A private remark');
  lead.decide('accept', idOf('axios'));
  lead.commit('Set up').git('push', '-qu', 'origin', 'main');
  const mate = box.clone(remote, 'mate');
  mate.decide('init');
  assert.equal(mate.titles(), ['Do not import axios']);
  assert.equal(
    mate.json('discover').found.map(({ title }) => title),
    ['Do not import jquery'],
  );
  const before = remote.tip('refs/decisions/terms');
  lead.decide('sync');
  assert.is(remote.tip('refs/decisions/terms'), before);
});

test('a ban in one folder does not hide that of another, and a sparse checkout is said', () => {
  using box = new Sandbox();
  const ban = 'Never use the `moment` package.\n';
  const repo = box.repo().write({ 'web/AGENTS.md': ban }).commit('Start');
  repo.decide('accept', repo.json('discover').found[0].id);
  repo.write({ 'api/AGENTS.md': ban, 'web/cart/AGENTS.md': ban }).commit('More');
  assert.equal(
    repo.json('discover').found.map(({ paths }) => paths),
    [['api/**']],
  );
  repo.git('sparse-checkout', 'set', 'api');
  const { found, unseen } = repo.json('discover');
  assert.equal([found, /is sparse/.test(unseen[0])], [[], true]);
});

test("a record that only lists a package as rejected does not hide the linter's ban on it", () => {
  using box = new Sandbox();
  for (const ruling of ['accept', 'reject']) {
    const repo = swapped(box.repo(ruling)).write(banning('moment')).commit('Lint');
    const { id } = repo.proposed('Charts', 'One chart library', '--reject', 'moment: too large');
    repo.decide(ruling, id, '--reason', 'Talked through');
    const { found } = repo.json('discover');
    assert.equal(
      found.map(({ sources, rules, rejected }) => [sources, rules[0].value, rejected[0].option]),
      [[['lint'], 'moment', 'moment']],
    );
    assert.equal(repo.json('discover').found, []);
  }
});

test('a ban does not come back once a record has it, or a person took its rule out', () => {
  using box = new Sandbox();
  const repo = box.repo().write(banning('moment', 'axios')).commit('Start');
  repo.accepted('Dates', 'date-fns', '--rule', 'FORBID_DEPENDENCY: moment');
  const [axios, ...others] = repo.json('discover').found;
  assert.equal([axios.rules[0].value, others], ['axios', []]);
  repo.decide('amend', axios.id, '--rule', 'FORBID_LITERAL: XMLHttpRequest', '--accept');
  assert.equal(
    repo.json('show', axios.id).rules.map(({ value }) => value),
    ['XMLHttpRequest'],
  );
  assert.equal(repo.json('discover').found, []);
});

test('it needs no identity, which only the ruling does', () => {
  using box = new Sandbox();
  const repo = swapped(box.repo());
  const config = box.home.read('.gitconfig');
  box.home.write({ '.gitconfig': '' });
  assert.match(repo.decide('init'), 'Found 1 decision');
  assert.match(repo.decide('review'), 'Use dayjs, not moment');
  box.home.write({ '.gitconfig': config });
  assert.match(repo.decide('accept', repo.json('list')[0].id), 'Accepted ADR-001');
});

test('a dry run writes nothing, and a source that does not exist is an error', () => {
  using box = new Sandbox();
  const repo = swapped(box.repo());
  assert.equal([repo.json('discover', '--dry-run').found[0].id, repo.titles()], [null, []]);
  assert.equal(repo.json('discover', '--from', 'lint').found, []);
  const { code, stderr } = repo.attempt(['discover', '--from', 'issues']);
  assert.equal([code, /lint, history, instructions/.test(stderr)], [2, true]);
});

test.run();
