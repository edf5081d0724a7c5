import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { decided, HANDLERS, sessionIn } from './clients.js';

const offering =
  (...folders: Folder[]) =>
  () =>
    folders.map(({ dir }) => pathToFileURL(dir).href);

test('outside a repository a call fails, and says how to name one', async () => {
  using box = new Sandbox();
  const { refusal } = sessionIn(box.folder('empty'));
  for (const args of [{}, { root: box.folder('other').dir }, { root: 'missing' }]) {
    const { code, hint } = await refusal('list_decisions', args);
    assert.is(code, 'not-a-repository');
    assert.match(hint, /`root`/);
  }
});

test('an absolute path, even of a new file, picks its own worktree', async () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  await decided(repo, HANDLERS);
  repo.git('worktree', 'add', '-q', '../side');
  const side = box.folder('side');

  for (const start of [box.folder('empty'), repo]) {
    const found = await sessionIn(start).call('applicable_to', {
      paths: [side.path('app/handlers/a.py')],
    });
    assert.equal([found.repo, found.results.length], [side.dir, 1]);
  }
});

test('root comes before --repo, and that before the launch folder and GIT_DIR', async () => {
  using box = new Sandbox();
  const [launch, pinned, named] = [box.repo('launch'), box.repo('pinned'), box.repo('named')];
  const { call } = sessionIn(launch, { repo: '../pinned', env: { GIT_DIR: launch.path('.git') } });

  assert.is((await call('list_decisions')).repo, pinned.dir);
  await call('propose', { title: 'Here', chosen: 'Yes', root: named.at('src').dir });
  assert.equal([named.titles(), launch.titles()], [['Here'], []]);
});

test("the client's roots are asked for only where the launch folder has no decisions", async () => {
  using box = new Sandbox();
  const [used, dotfiles] = [box.repo('used'), box.repo('dotfiles')];
  await decided(used, HANDLERS);
  const roots = () => {
    throw new Error('The roots were asked for.');
  };

  assert.is((await sessionIn(used, { roots }).call('list_decisions')).repo, used.dir);
  assert.is(
    (await sessionIn(dotfiles, { roots: offering(used) }).call('list_decisions')).repo,
    used.dir,
  );
});

test('of several roots it takes the one with decisions, and otherwise does not guess', async () => {
  using box = new Sandbox();
  const [a, b] = [box.repo('a'), box.repo('b')];
  const { call, refusal } = sessionIn(box.folder('empty'), { roots: offering(a, b) });

  assert.match((await refusal('list_decisions')).message, `${a.dir}, ${b.dir}`);
  await decided(b, HANDLERS);
  assert.is((await call('list_decisions')).repo, b.dir);
});

test('CLAUDE_PROJECT_DIR stands in for the launch folder', async () => {
  using box = new Sandbox();
  const { dir } = box.repo();
  const { call } = sessionIn(box.folder('empty'), { env: { CLAUDE_PROJECT_DIR: dir } });
  assert.is((await call('list_decisions')).repo, dir);
});

test.run();
