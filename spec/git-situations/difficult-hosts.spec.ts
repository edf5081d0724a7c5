import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { eventFiles, startTeam } from '../support/team.js';

// It ignores a polite request to end, and notes its own id and its child's.
const STALL = 'trap "" TERM; sleep 170 & echo $$ $! >>"$HOME/pids"; wait';

function onReceiving(remote, refs: string, action: string) {
  const body = `while read -r old new ref; do case $ref in ${refs}) ${action} ;; esac; done`;
  remote.script('hooks/pre-receive', body);
}

/** From now on, the remote never answers a fetch from this clone. */
function stallFetches(repo) {
  repo.box.home.script('stall', STALL);
  repo.git('config', 'remote.origin.uploadpack', repo.box.home.path('stall'));
}

function assertNoneLeft({ home }: Sandbox) {
  const pids = home.read('pids').trim().split(/\s+/);
  assert.not.match(home.run('ps', ['-o', 'stat=', '-p', pids.join()]).stdout, /^[^Z\n]/m);
}

test('a remote that stalls on the log is named and given up on, and the code is pushed', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  onReceiving(remote, 'refs/decisions/*', STALL);
  a.git('config', 'decide.timeout', '5');
  a.accepted('Use cents');
  const { code, stderr } = a.commit('Work').run('git', ['push']);
  assert.is(code, 0);
  assert.match(stderr, /Waiting for origin to take refs\/decisions\/log[\s\S]*Gave up after 5 s/);
  assert.is(remote.tip('refs/heads/main'), a.tip('refs/heads/main'));
  assertNoneLeft(box);

  remote.write({ 'hooks/pre-receive': null });
  assert.match(a.decide('sync'), 'Sent 2 decision updates');
});

test('init goes on without a remote that stalls, and the CI check does not', () => {
  using box = new Sandbox();
  const b = box.clone(startTeam(box).remote, 'b');
  stallFetches(b);
  b.git('config', 'decide.timeout', '1');
  const init = b.attempt(['init']);
  assert.is(init.code, 0);
  assert.match(init.stderr, 'Gave up after 1 s of waiting for origin');
  assert.ok(b.has('.git/hooks/pre-commit'));
  const check = b.attempt(['guard', '--range', 'origin/main..HEAD'], { env: { CI: '1' } });
  assert.is(check.code, 2);
  assert.match(check.stderr, 'Gave up');
  assertNoneLeft(box);
});

test('a followed repository that stalls is given up on, by its URL', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.git('config', 'decide.timeout', '1');
  const env = { GIT_SSH_COMMAND: box.home.script('stall', STALL).path('stall') };
  const { code, stderr } = repo.attempt(['follow', 'platform', 'localhost:platform'], { env });
  assert.is(code, 2);
  assert.match(stderr, 'waiting for localhost:platform');
  assertNoneLeft(box);
});

test('a sync that is terminated takes its children with it', async () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  stallFetches(a);
  const sync = a.start('sync');
  while (sync.exitCode === null && !box.home.has('pids')) await sleep(20);
  sync.kill();
  assert.equal(await once(sync, 'exit'), [null, 'SIGTERM']);
  assertNoneLeft(box);
});

test('a time limit that is no number is refused', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  a.git('config', 'decide.timeout', 'soon');
  assert.match(a.attempt(['sync']).stderr, /decide.timeout is "soon"[\s\S]*number of seconds/);
});

for (const [does, action] of Object.entries({
  refuses: 'exit 1',
  'hangs up on': 'kill -KILL $PPID',
  'stalls on': STALL,
})) {
  test(`a host that ${does} notes still gets the log`, () => {
    using box = new Sandbox();
    const { a, remote } = startTeam(box);
    onReceiving(remote, 'refs/notes/*', action);
    a.git('config', 'decide.timeout', '4');
    a.decide('link', a.accepted('Use cents').id);
    const { code, stderr } = a.attempt(['sync']);
    assert.is(code, 0);
    assert.match(stderr, 'did not take their notes');
    assert.equal(eventFiles(remote), eventFiles(a));
  });
}

test("the log's branch waits until a new remote has another", () => {
  using box = new Sandbox();
  const remote = box.repo('remote.git', '--bare');
  const a = box.clone(remote, 'a');
  a.decide('init');
  a.write({ '.decide.yml': `${a.read('.decide.yml')}branch: decisions\n` }).accepted('Use cents');
  const branches = () => remote.git('branch', '--format=%(refname:short)');
  assert.is(a.commit('Start').attempt(['sync']).code, 2);
  assert.match(a.run('git', ['push', '-u', 'origin', 'main']).stderr, 'origin has no branch yet');
  assert.is(branches(), 'main');
  a.git('push');
  assert.is(branches(), 'decisions\nmain');
});

test.run();
