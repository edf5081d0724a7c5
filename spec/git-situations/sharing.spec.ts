import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { commitToLog, eventFiles, plantEvent, startTeam } from '../support/team.js';

const verdict = (repo) => JSON.parse(repo.attempt(['check', 'use Redis', '--json']).stdout).verdict;

test('no fetch, however forced or pruning, erases an unpublished decision', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  const b = join('b');
  a.accepted('Use cents');
  a.git('push', '-q');
  b.commit('Work').accepted('Store UTC');
  for (const flag of ['--force', '--prune']) b.git('fetch', '-q', flag);
  assert.match(
    b.run('git', ['push']).stderr,
    /Renumbered "Store UTC" from ADR-001 to ADR-002[\s\S]*Sent 3 decision updates/,
  );
  a.git('pull', '-q', 'origin', 'main');
  for (const repo of [a, b])
    assert.equal(
      repo.json('list').map(({ title }) => title),
      ['Use cents', 'Store UTC'],
    );
  assert.is(a.decide('sync'), 'Up to date with origin.');
});

test('what a clone pulled survives a prune, with no command in between, and goes back', () => {
  using box = new Sandbox();
  const { a, remote, join } = startTeam(box);
  const b = join('b');
  a.accepted('One');
  a.commit('Work').git('push', '-q');
  b.git('pull', '-q');
  remote.git('update-ref', '-d', 'refs/decisions/log');
  b.git('fetch', '-q', '--prune');
  b.git('push', '-q');
  assert.equal(remote.titles(), ['One']);
});

test('a commit that empties or alters the log deletes nothing', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  a.accepted('One');
  a.decide('sync');
  const [file] = eventFiles(a);
  plantEvent(remote, '{"tampered":true}', file.slice(3, -5));
  a.decide('sync');
  commitToLog(remote, remote.must('git', ['mktree']));
  assert.is(a.json('sync').sent, 3);
  for (const repo of [a, remote])
    assert.is(repo.attempt(['list']).text, 'ADR-001  accepted  One\n');
});

test('logs with unrelated roots merge, with a remote added after init and no identity', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  a.accepted('One');
  a.commit('Work').git('push', '-q');
  const late = box.repo('late');
  late.decide('init');
  late.accepted('Two');
  late.git('remote', 'add', 'origin', remote.dir);
  late.git('fetch', '-q');
  late
    .write({ '.decide.yml': null, '.mcp.json': null, 'AGENTS.md': null })
    .git('reset', '-q', '--hard', 'origin/main~');
  late.must('git', ['pull', '-q', '--ff-only', 'origin', 'main'], {
    env: { GIT_CONFIG_GLOBAL: '/dev/null' },
  });
  assert.equal(late.titles(), ['One', 'Two']);
  late.commit('Start').git('push', '-q', 'origin', 'main:other');
  assert.equal(remote.titles(), ['One', 'Two']);
});

test('a dry run sends nothing however it is spelt, and neither does a push to a fork', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  const [fork, tip] = [box.repo('fork.git', '--bare'), remote.tip()];
  a.accepted('One');
  a.git('config', 'alias.rehearse', 'push -n');
  for (const args of [
    ['push', '--dry-run'],
    ['push', '-qn'],
    ['push', '--dry', 'origin'],
    ['rehearse'],
  ])
    a.git(...args);
  a.git('remote', 'add', 'fork', fork.dir);
  a.git('push', '-q', 'fork', 'main');
  assert.equal([remote.tip(), fork.tip()], [tip, '']);
  a.git('push', '-q', 'origin', 'refs/decisions/log');
  assert.is(remote.tip(), a.tip());
  a.decide('sync', 'fork');
  assert.is(fork.tip(), a.tip());
});

test('a push that loses a race fetches, merges and tries again', () => {
  using box = new Sandbox();
  const { a, remote, join } = startTeam(box);
  const b = join('b');
  a.accepted('One');
  b.accepted('Two');
  const sneak = `[ -e "${box.root}/raced" ] || { touch "${box.root}/raced"; git decide -C "${b.dir}" sync >&2; }`;
  box.home.script('bin/slow-receive', `${sneak}\nexec git receive-pack "$@"`);
  a.git('config', 'remote.origin.receivepack', 'slow-receive');
  assert.equal(
    a.json('sync').renumbered.map(({ title, to }) => [title, to]),
    [['One', 2]],
  );
  assert.equal(remote.titles(), ['One', 'Two']);
});

test('a host that takes only branches never blocks the code, and a branch can carry the log', () => {
  using box = new Sandbox();
  const { a, remote, join } = startTeam(box);
  remote.git('update-ref', '-d', 'refs/decisions/log');
  remote.script(
    'hooks/update',
    'case "$1" in refs/heads/*) ;; *) echo "only branches"; exit 1;; esac',
  );
  a.accepted('One');
  const { code, stderr } = a.commit('Work').run('git', ['push']);
  assert.is(code, 0);
  assert.match(stderr, /refused the decisions.*only branches.*branch: decisions/);
  a.write({ '.decide.yml': `${a.read('.decide.yml')}branch: decisions\n` })
    .commit('Carry')
    .git('push', '-q');
  const b = join('b');
  a.accepted('Two');
  a.git('push', '-q');
  b.git('pull', '-q', '--prune');
  assert.equal(b.titles(), ['One', 'Two']);
  assert.is(remote.tip('refs/heads/decisions'), a.tip());
});

test('a clone without the log says so, even after it has written to its own', () => {
  using box = new Sandbox();
  const { remote } = startTeam(box);
  const clone = box.clone(remote, 'plain');
  assert.match(clone.attempt(['list']).text, /^warning: .*has not fetched/);
  clone.proposed('Mine');
  assert.is(verdict(clone), 'incomplete');
  clone.decide('sync');
  assert.is(verdict(clone), 'not_ruled_out');
});

test('an event from a later release is passed on, and makes verdicts incomplete', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  const id = plantEvent(a, { v: 2, type: 'vetoed', decision: a.accepted('One').id, after: [] });
  a.git('push', '-q');
  const b = join('b');
  assert.ok(eventFiles(b).some((file) => file.includes(id)));
  assert.match(b.attempt(['list']).text, /One\nwarning: .*later release.*\nhint: Upgrade/);
  assert.is(verdict(b), 'incomplete');
});

test('rulings that raced are flagged in both clones, until the next ruling', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  const { id } = a.proposed('Queue');
  a.decide('sync');
  const b = join('b');
  a.decide('accept', id);
  b.decide('reject', id, '--reason', 'Not yet');
  for (const repo of [a, b, a]) repo.decide('sync');
  assert.equal(a.json('show', id), b.json('show', id));
  assert.match(a.decide('list'), /conflicting rulings/);
  const { status, raced } = a.json('reject', id, '--reason', 'Agreed');
  assert.equal([status, raced], ['rejected', []]);
});

test("a mistake in the default branch's other settings does not turn the guard off", () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  const sound = a.read('.decide.yml');
  a.accepted('Frozen', 'Yes', '--rule', 'FORBID_PATH: old/**');
  a.write({ '.decide.yml': `${sound}guard: denny\n` })
    .commit('Slip')
    .git('push', '-q');
  a.write({ '.decide.yml': sound, 'old/a.js': '1\n' }).git('add', '-A');
  assert.match(a.run('git', ['commit', '-m', 'Mend']).stderr, /Blocked by ADR-001/);
});

test.run();
