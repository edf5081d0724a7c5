import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

function setUp(box) {
  const repo = box.clone(box.repo('remote.git', '--bare'), 'repo');
  repo.decide('init', '--hosts', 'claude');
  return repo;
}

function failures(repo) {
  const { code, stdout } = repo.attempt(['doctor', '--json']);
  const failed = JSON.parse(stdout).checks.filter(({ status }) => status === 'fail');
  assert.is(code, failed.length > 0 ? 1 : 0);
  assert.ok(failed.every(({ fix }) => fix));
  return failed.map(({ name, message }) => `${name}: ${message}`).join('\n');
}

/** Two clones with one log, which `meet` then joins. */
function pair(box) {
  const ours = box.repo('ours');
  const ids = [ours.accepted('A').id, ours.accepted('B').id, ours.proposed('C').id];
  const theirs = box.clone(ours.commit('Start'), 'theirs');
  theirs.decide('init');
  return { ours, theirs, ids, meet: () => theirs.git('fetch', '-q') };
}

test("a sound clone passes, warns of unpushed events, and runs none of the user's commands", () => {
  using box = new Sandbox();
  const repo = setUp(box);
  fs.appendFileSync(repo.path('.git/hooks/pre-commit'), 'touch ran\n');
  repo.proposed('Money');
  assert.match(repo.decide('doctor'), /warn +unpushed +2 events not yet pushed/);
  assert.not(repo.has('ran'));
});

test('it finds broken hooks, refspecs and agent files, and its fixes mend them', () => {
  using box = new Sandbox();
  const repo = setUp(box).script('.git/hooks/pre-push', 'true');
  fs.chmodSync(repo.path('.git/hooks/post-merge'), 0o644);
  repo.git('config', '--unset-all', 'remote.origin.fetch', 'decisions');
  repo.write({
    '.claude/settings.json': repo.read('.claude/settings.json').replace('hook guard', 'x'),
  });
  assert.match(
    failures(repo),
    /hooks: .*pre-push, post-merge.*\nrefspec: .*\nagents: .*PreToolUse/,
  );
  repo.decide('init');
  repo.decide('connect', 'claude');
  assert.is(failures(repo), '');
});

test('a hook that looks right but exits early, or a tool that will not start, fails', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  repo.write({
    '.git/hooks/pre-commit': repo.read('.git/hooks/pre-commit').replace('\n', '\nexit\n'),
  });
  box.home.script('bin/git-decide', 'exit 1');
  assert.match(failures(repo), /stop before .*: pre-commit\.\n.*cannot start git-decide: pre-push/);
});

test('a check that crashes, or whose verdict the hook drops, fails', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  const hook = repo.read('.git/hooks/pre-commit');
  repo.write({ '.git/hooks/pre-commit': hook.replace(/^\[.*/m, '($&) || true') });
  assert.match(failures(repo), 'would let a commit that fails it through');
  repo.write({ '.git/hooks/pre-commit': hook });
  box.home.script('bin/git-decide', '[ "$1" = --version ] || exit 3');
  assert.match(failures(repo), /would not be checked.*status 3/);
});

test('a hook whose line is commented out, or whose shim is gone, fails without being run', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  const hook = `${repo.read('.git/hooks/pre-commit')}touch ran\n`;
  repo.write({ '.git/hooks/pre-commit': hook.replace('[ !', '# [ !') });
  assert.match(failures(repo), /Not installed .*: pre-commit\./);
  repo.write({ '.git/hooks/pre-commit': hook, '.git/hooks/git-decide.sh': null });
  assert.match(failures(repo), /Not installed .*: pre-commit, /);
  assert.not(repo.has('ran'));
});

test('a tool that only the package manager running doctor can find does not count', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  repo.git('config', 'decide.script', '/cache/git-decide.zip/bin/git-decide.cjs');
  const system = box.folder('system');
  for (const name of ['git', 'node'])
    fs.symlinkSync(repo.must('sh', ['-c', `command -v ${name}`]), system.path(name));
  const lent = box.home.path('bin');
  const env = { PATH: `${lent}:${system.dir}` };
  assert.match(repo.attempt(['doctor'], { env }).stdout, /ok +hooks/);
  const { stdout } = repo.attempt(['doctor'], { env: { ...env, BERRY_BIN_FOLDER: lent } });
  assert.match(stdout, 'cannot start git-decide');
});

test('a lost object is found behind a warm cache', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  repo.proposed('Money');
  const [oid = ''] = repo.git('ls-tree', '-r', '--object-only', 'refs/decisions/log').split('\n');
  repo.write({ [`.git/objects/${oid.slice(0, 2)}/${oid.slice(2)}`]: null });
  assert.match(failures(repo), 'log: refs/decisions/log is damaged');
});

test('raced rulings and supersession cycles fail until someone rules again', () => {
  using box = new Sandbox();
  const {
    ours,
    theirs,
    ids: [a, b, c],
    meet,
  } = pair(box);
  ours.decide('supersede', a, '--by', b);
  theirs.decide('supersede', b, '--by', a);
  ours.decide('accept', c);
  theirs.decide('reject', c, '--reason', 'No');
  meet();
  assert.match(
    failures(theirs),
    /Conflicting rulings .* on .*\n.*ADR-001, ADR-002 supersede one another/,
  );
  theirs.decide('accept', a, c);
  assert.is(failures(theirs), '');
});

test('unsigned rulings, a missing log and unreadable settings each fail', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  repo.accepted('Money');
  assert.match(
    failures(box.clone(repo.commit('Set up'), 'clone')),
    'log: This repository has a .decide.yml',
  );
  repo.must('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', '../key']);
  fs.appendFileSync(repo.path('.decide.yml'), `reviewers:\n  - ${repo.read('../key.pub')}`);
  assert.match(failures(repo), 'signatures: Rulings that no reviewer signed');
  assert.match(failures(repo.write({ '.decide.yml': 'guard: [' })), /^settings: /);
});

test('doctor context resolves a linked worktree, and hides credentials', () => {
  using box = new Sandbox();
  const repo = setUp(box).commit('Set up');
  repo.git('worktree', 'add', '-q', '../side');
  repo.git('remote', 'set-url', 'origin', 'https://dev:hunter2@example.com/a.git');
  const context = box.folder('side').json('doctor', 'context');
  assert.equal(
    [context.root, context.common_dir, context.remote_url, context.log_tip],
    [`${box.root}/side`, repo.path('.git'), 'https://example.com/a.git', repo.tip()],
  );
});

test.run();
