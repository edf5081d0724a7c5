import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

const ESCAPE = '\u001b';
const onTerminal = (repo, line, env = {}) =>
  repo.must('script', ['-qec', `stty rows 20 cols 80; ${line}`, '/dev/null'], {
    env: { TERM: 'xterm', ...env },
  });

function filled(box, count) {
  const repo = box.repo();
  const input = JSON.stringify(
    Array.from({ length: count }, (_, at) => ({ title: `T${at} ${'x'.repeat(200)}`, chosen: 'x' })),
  );
  repo.attempt(['propose', '--file', '-'], { input });
  return repo;
}

test('colour is for a terminal, and NO_COLOR turns it off', () => {
  using box = new Sandbox();
  const repo = filled(box, 1);
  assert.ok(onTerminal(repo, 'git decide list').includes(`${ESCAPE}[33mproposed`));
  assert.not.ok(onTerminal(repo, 'git decide list', { NO_COLOR: '1' }).includes(ESCAPE));
  assert.not.ok(repo.decide('list').includes(ESCAPE));
});

test("long output survives head, and goes to git's pager on a terminal", () => {
  using box = new Sandbox();
  const repo = filled(box, 600);
  const piped = repo.run('bash', ['-o', 'pipefail', '-c', 'git decide list | head -1']);
  assert.equal([piped.code, piped.stderr, piped.stdout.split('\n').length], [0, '', 2]);
  assert.is(onTerminal(repo, 'git decide list', { GIT_PAGER: 'wc -l' }), '600');
  assert.match(onTerminal(repo, 'git decide list', { GIT_PAGER: 'no-such-pager' }), /T599/);
});

test('escape sequences in a record do nothing', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const nasty = `a${ESCAPE}[2J\u009b31m\u202eb`;
  repo.accepted(nasty, nasty, '--reject', `${nasty}: ${nasty}`, '--body', nasty, '--reason', nasty);
  for (const args of [['list'], ['show', '1'], ['log'], ['graph', '1']]) {
    assert.not.ok(
      [ESCAPE, '\u009b', '\u202e'].some((mark) => repo.decide(...args).includes(mark)),
      args[0],
    );
  }
  assert.is(repo.json('show', '1').title, nasty);
});

test('help is good however it is asked for, even outside a repository', () => {
  using box = new Sandbox();
  const plain = box.folder('plain');
  for (const args of [[], ['-h'], ['help']])
    assert.match(plain.git('decide', ...args), /^ {2}propose +Record/m);
  for (const args of [
    ['reject', '-h'],
    ['help', 'reject'],
    ['reject', '--help'],
  ]) {
    assert.match(
      plain.git('decide', ...args),
      /^Usage: git decide reject ID… --reason TEXT[\s\S]*Examples/,
    );
  }
  assert.match(plain.git('decide', '--version'), /^git-decide \d+\.\d+\.\d+$/);
});

test.run();
