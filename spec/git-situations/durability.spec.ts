import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, Sandbox } from '../support/sandbox.js';

async function exitOf(child) {
  child.stdout.resume();
  child.stderr.resume();
  return (await once(child, 'exit'))[0];
}

const write = (repo, title) => repo.start('propose', '--title', title, '--chosen', 'x', '--accept');

test('many writers at once, beside git gc, lose nothing and share no number', async () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  const writers = Array.from({ length: 6 }, async (_, writer) => {
    for (let at = 0; at < 3; at++) {
      assert.is(await exitOf(write(repo, `Race ${writer} ${at}`)), 0);
      repo.run('git', ['gc', '-q']);
    }
  });
  await Promise.all(writers);
  assert.equal(
    repo.json('list').map(({ number }) => number),
    Array.from({ length: 18 }, (_, at) => at + 1),
  );
  repo.git('fsck', '--strict');
});

test('a writer killed before or after any call of git leaves a sound log', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('First');
  const real = repo.must('sh', ['-c', 'command -v git']);
  const counter = `${box.root}/calls`;
  const killer = box.folder('killer').script(
    'git',
    `step() { echo >> "${counter}"; [ "$(wc -l < "${counter}")" != "$KILL_AT" ] || { kill -9 $PPID; exit 1; }; }
step; "${real}" "$@"; code=$?; step; exit $code`,
  );
  let [step, code] = [0, null];
  while (code !== 0) {
    fs.rmSync(counter, { force: true });
    const env = { PATH: `${killer.dir}:${box.env.PATH}`, KILL_AT: String(++step) };
    ({ code } = repo.attempt(['propose', '--title', `Try ${step}`, '--chosen', 'x', '--accept'], {
      env,
    }));
    assert.ok(repo.json('list').every(({ status }) => status === 'accepted'));
  }
  assert.ok(step > 3 && ['First', `Try ${step}`].every((title) => repo.titles().includes(title)));
  repo.git('fsck', '--strict');
});

test('the lock of a killed git is cleared without help', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('One');
  repo.write({ '.git/refs/decisions/log.lock': '' }).accepted('Two');
  assert.equal(repo.titles(), ['One', 'Two']);
});

test('when the disk takes no more, the write fails whole and the log stays readable', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('One');
  const tip = repo.tip();
  const full = (...args) =>
    repo.run('sh', [
      '-c',
      'trap "" XFSZ; ulimit -f 0; exec "$@"',
      'sh',
      process.execPath,
      BIN,
      ...args,
    ]);
  const { code, stderr } = full('propose', '--title', 'Two', '--chosen', 'x');
  assert.equal([code, repo.tip()], [2, tip]);
  assert.match(stderr, /hint: .*free space/);
  repo.write({ '.git/decide/cache': null });
  assert.match(full('list').stdout, /One/);
  repo.accepted('Two');
  repo.git('fsck', '--strict');
});

test.run();
