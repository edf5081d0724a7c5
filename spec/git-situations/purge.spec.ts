import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { reachableText, startTeam } from '../support/team.js';

const SECRET = 'marmalade';

function leaked(box) {
  const team = startTeam(box);
  team.a.accepted('Kept');
  team.a.accepted(`The door code is ${SECRET}`);
  for (const id of ['1', '2']) team.a.decide('link', id);
  team.a.git('push', '-q');
  return team;
}

test('it asks first', () => {
  using box = new Sandbox();
  const { a } = leaked(box);
  const tip = a.tip();
  assert.match(
    a.attempt(['purge', '2', '--reason', 'Leak']).stderr,
    /Erase .* from every clone\?.*\nhint: .*--yes/,
  );
  a.run('script', ['-qec', 'git decide purge 2 --reason Leak', '/dev/null'], { input: 'n\n' });
  assert.is(a.tip(), tip);
});

test('the text leaves the remote and every clone, which keeps its unpushed events', () => {
  using box = new Sandbox();
  const { a, remote, join } = leaked(box);
  const [b, c] = [join('b'), join('c')];
  b.accepted('Unpushed');
  const advice = a.decide('purge', '2', '--reason', 'Leak', '--yes');
  assert.match(advice, /Pushed the rewritten log to origin\.\nRotate the secret/);
  b.git('push', '-q');
  for (const repo of [a, c]) repo.git('pull', '-q');
  for (const repo of [a, b, c, remote]) {
    assert.equal(repo.titles(), ['Kept', 'Unpushed']);
    assert.not.ok(reachableText(repo).includes(SECRET), repo.dir);
    assert.match(repo.git('notes', '--ref=decisions', 'show', 'main'), /Kept/);
    assert.is(repo.run('grep', ['-rl', SECRET, '.']).stdout, '');
  }
  a.must('sh', ['-c', advice.match(/git reflog expire.*/)?.[0] ?? 'false']);
  assert.not.ok(a.git('cat-file', '--batch-all-objects', '--batch').includes(SECRET));
});

test('old history that is forced back is removed again, and what came with it is kept', () => {
  using box = new Sandbox();
  const { a, remote, join } = leaked(box);
  const stale = join('stale');
  stale.accepted('Late');
  a.decide('purge', '2', '--reason', 'Leak', '--yes');
  stale.git(
    'push',
    '-q',
    '--force',
    '--no-verify',
    'origin',
    'refs/decisions/log',
    'refs/notes/decisions',
  );
  a.decide('sync');
  assert.equal(remote.titles(), ['Kept', 'Late']);
  assert.not.ok(reachableText(remote).includes(SECRET));
});

test('two purges made apart both hold', () => {
  using box = new Sandbox();
  const { a, remote, join } = leaked(box);
  const b = join('b');
  b.git('remote', 'set-url', 'origin', `${box.root}/offline`);
  assert.match(b.decide('purge', '2', '--reason', 'Leak', '--yes'), /Not pushed/);
  a.decide('purge', '1', '--reason', 'Leak', '--yes');
  b.git('remote', 'set-url', 'origin', remote.dir);
  for (const repo of [b, a]) repo.decide('sync');
  for (const repo of [a, b, remote]) assert.not.match(reachableText(repo), /marmalade|Kept/);
});

test('a mistaken purge is recovered from the reflog, as it says', () => {
  using box = new Sandbox();
  const { a } = leaked(box);
  const advice = a.decide('purge', '1', '--reason', 'Oops', '--yes');
  a.git('gc', '-q', '--prune=now');
  a.must('sh', ['-c', advice.match(/git show .*/)?.[0] ?? 'false']);
  assert.ok(a.titles().includes('Kept'));
});

test('an import does not bring a purged document back', () => {
  using box = new Sandbox();
  const repo = box
    .repo()
    .write({ 'docs/adr/0001-door.md': `# 1. Door\n\n## Decision\n\nUse ${SECRET}.\n` });
  repo.commit('Start').decide('import');
  repo.decide('purge', '1', '--reason', 'Leak', '--yes');
  repo.decide('import');
  assert.equal(repo.titles(), []);
});

test('the command that it prints leaves no copy, whichever refs have reflogs', () => {
  using box = new Sandbox();
  box.home.git('config', '--global', 'core.logAllRefUpdates', 'always');
  const { a } = leaked(box);
  const expire = /git reflog expire.*/.exec(a.decide('purge', '2', '--reason', 'Leak', '--yes'));
  a.must('sh', ['-c', String(expire)]);
  assert.not.match(a.git('cat-file', '--batch', '--batch-all-objects'), SECRET);
});

test.run();
