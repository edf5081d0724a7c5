import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { eventFiles, startTeam } from '../support/team.js';

test('the log follows a renamed remote, and not the fork that takes its name', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  const fork = box.repo('fork.git', '--bare');
  a.git('remote', 'rename', 'origin', 'upstream');
  a.git('remote', 'add', 'origin', fork.dir);
  a.accepted('Use cents');
  a.git('push', '-q', 'origin', 'main');
  a.git('push', '-q', 'upstream', 'main');
  assert.is(fork.tip(), '');
  assert.is(remote.tip(), a.tip());
  assert.is(a.git('config', 'decide.remote'), 'upstream');
  a.git('config', 'decide.remote', 'origin');
  assert.match(a.decide('sync'), 'to origin');
});

test('a clone whose remote has another name is told that nothing is shared, and how to', () => {
  using box = new Sandbox();
  const b = box.clone(startTeam(box).remote, 'b', '--origin', 'team');
  for (const { stderr } of [b.attempt(['init']), b.run('git', ['push'])])
    assert.match(stderr, /not being shared[\s\S]*team.*git config decide.remote/);
});

test("a mirror push over a teammate's decision keeps it, and says how to put it back", () => {
  using box = new Sandbox();
  const { a, join, remote } = startTeam(box);
  const b = join('b');
  b.proposed('Theirs');
  b.git('push', '-q');
  a.proposed('Ours');
  const { code, stderr } = a.run('git', ['push', '-q', '--mirror']);
  assert.is(code, 0);
  assert.match(stderr, 'deletes 1 decision update from origin');
  a.decide('sync');
  assert.is(eventFiles(remote).length, 3);
});

test('a branch of code that is named to carry the log is neither merged nor pushed to', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  a.write({ '.decide.yml': `${a.read('.decide.yml')}branch: main\n` }).accepted('Use cents');
  assert.match(a.attempt(['sync']).stderr, 'The branch main is not a decision log');
  assert.is(remote.tip('refs/heads/main'), a.tip('refs/heads/main'));
  assert.is(eventFiles(a).length, 3);
});

test('a push URL with a log that the fetch URL lacks is given up on, with the likely cause', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  const other = box.repo('other');
  other.proposed('Elsewhere');
  a.git('config', 'remote.origin.pushurl', other.dir);
  a.proposed('Use cents');
  assert.match(a.attempt(['sync']).stderr, /keeps refusing[\s\S]*git remote -v/);
  assert.equal(other.titles(), ['Elsewhere']);
});

test.run();
