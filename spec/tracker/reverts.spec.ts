import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TOKEN } from '../study/shop.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { sketchThread, writeTrackerCopy } from '../support/tracker-copy.js';

const precedents = (repo: Folder, topic: string) => repo.json('check', topic).precedents;
const counted = (repo: Folder) => repo.json('check', 'anything').searched.reverts;

function revertedCopy(box: Sandbox): Folder {
  const repo = box.repo().write({ 'copy.js': 'copyTree(a, b);\n' }).commit('Start');
  repo.write({ 'copy.js': 'fs.cpSync(a, b);\n' }).commit('Copy folders with cpSync');
  repo.git('revert', '--no-edit', 'HEAD');
  return repo;
}

test('a revert is a precedent with no tracker, with its reason and its page', () => {
  using box = new Sandbox();
  const repo = revertedCopy(box);
  const reason = `It crashes on folders with accents. ${TOKEN}`;
  const message = `${repo.git('log', '-1', '--format=%B')}\n\n${reason}\n\nSigned-off-by: Dev <d@e.f>`;
  repo.commit(message, '--amend').git('remote', 'add', 'origin', 'git@github.com:team/library.git');
  const id = repo.git('rev-parse', 'HEAD');

  const [{ closed, ...found }] = precedents(repo, 'use cpSync');

  assert.equal(found, {
    kind: 'revert',
    ref: id.slice(0, 12),
    title: 'Revert "Copy folders with cpSync"',
    url: `https://github.com/team/library/commit/${id}`,
    outcome: 'reverted',
    quote: 'It crashes on folders with accents. [redacted]',
    author: 'Dev',
    role: 'author',
    later: [],
  });
  assert.is(Date.parse(closed) / 1000, Number(repo.git('log', '-1', '--format=%ct')));
});

test('one word in common finds a revert for a short topic, and not for a long request', () => {
  using box = new Sandbox();
  const repo = revertedCopy(box);
  for (const subject of ['drain stdin', 'pin esbuild', 'trim logs'])
    repo.commit(`revert: ${subject}`);
  const titles = (topic: string) => precedents(repo, topic).map(({ title }) => title);

  assert.equal(titles('drain stdin without a terminal so that containers exit cleanly'), [
    'revert: drain stdin',
  ]);
  assert.equal(titles('read the list of entry points from stdin when given a dash'), []);
  assert.equal(titles('upgrade to esbuild 1'), ['revert: pin esbuild']);
});

test('a commit is a revert by its form, and not by having the word', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  const reverts = ['revert(cli): drain stdin', 'fix: Revert #12', 'fix: inline CSS, reverts #97'];
  const others = [
    'feat: an option to revert to the old cache',
    'Add a cache (#5)\n\n* Try Redis\n\n* Revert "Try Redis"\n\nThis reverts commit 0123abc.',
  ];
  for (const message of [...reverts, ...others]) repo.commit(message);

  assert.is(counted(repo), reverts.length);
});

test('a revert that was itself reverted says so', () => {
  using box = new Sandbox();
  const repo = revertedCopy(box);
  assert.equal(precedents(repo, 'use cpSync')[0].later, []);
  repo.git('revert', '--no-edit', 'HEAD');

  const found = precedents(repo, 'use cpSync');

  assert.is(found.length, 1);
  assert.is(found[0].later[0].ref, repo.git('rev-parse', '--short=12', 'HEAD'));
});

test('the reverts are those of the branch that is checked out, and of a deepened clone', () => {
  using box = new Sandbox();
  const repo = revertedCopy(box).commit('Go on');
  assert.is(counted(repo), 1);
  repo.git('checkout', '-q', '-b', 'old', 'HEAD~2');
  assert.is(counted(repo), 0);
  repo.git('checkout', '-q', 'main');
  assert.is(counted(repo.commit('revert: another thing')), 2);

  const shallow = box.clone(repo.commit('Latest'), 'shallow', '--depth=1');
  assert.is(counted(shallow), 0);
  shallow.git('fetch', '-q', '--unshallow');
  assert.is(counted(shallow), 2);
  assert.is(counted(box.repo('empty')), 0);
});

test('a revert with no reason of its own takes it from a pull request that it names', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Revert "Copy with cpSync (#10)" (#12)');
  const original = sketchThread(10, {
    title: 'Copy with cpSync',
    merged: true,
    comments: [
      ['keeper', 'Looks good.'],
      ['keeper', 'This broke Windows.', { at: '2020-04-01T00:00:00Z' }],
    ],
  });
  const own = sketchThread(12, {
    title: 'Revert "Copy with cpSync"',
    body: 'It crashes on folders with accents.',
    merged: true,
    closed: new Date().toISOString(),
  });
  const reason = (threads: (typeof own)[]) => {
    const [{ quote, quoted_from, later }] = precedents(writeTrackerCopy(repo, threads), 'cpSync');
    return [quote, quoted_from, later];
  };

  assert.equal(reason([original, own]), [own.head.body, '#12', []]);
  assert.equal(reason([original]), ['This broke Windows.', '#10', []]);
});

test.run();
