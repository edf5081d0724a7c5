import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { write } from '../support/agent.js';
import { assertGuarded, commitMarker, filesOf, forbidMarker } from '../support/guarded.js';
import { type Folder, PROJECT, Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';
import { Tmux } from '../support/tmux.js';

const HUSKY = path.join(PROJECT, 'node_modules/husky/bin.js');

/** Returns the lines that the hook printed. */
function push(repo: Folder, ...flags: string[]): string {
  const { stderr } = repo.run('git', ['push', ...flags]);
  return (stderr.match(/^git decide:.*/gm) ?? []).join('\n');
}

function startHuskyTeam(box: Sandbox): Folder {
  const repo = box.repo().write({ '.husky/pre-commit': 'true\n' });
  repo.must(process.execPath, [HUSKY]);
  repo.decide('init', '--hosts', 'claude');
  return forbidMarker(repo).commit('Set up');
}

test('a push speaks only of what is new, and under -q only of what stops it', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  const first = a.proposed('Queues');
  assert.is(push(a, '-q'), '');
  assert.is(remote.tip(), a.tip());
  assert.match(push(a), /^git decide: 1 proposal waits[^\n]*$/);
  assert.is(push(a), '');
  a.proposed('Dates');
  assert.match(push(a), /Sent 1 .*2 proposals wait/s);
  a.decide('accept', first.id);
  assert.not.match(push(forbidMarker(a)), 'wait');

  a.write({ 'a.js': 'FIXME;\n' }).commit('Mark', '--no-verify');
  assert.match(push(a, '--quiet'), 'Blocked by');
});

test('a standing warning is given once, and again if its cause comes back', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  const warns = (remote: string, ...flags: string[]): boolean => {
    a.git('config', 'decide.remote', remote);
    return push(a, ...flags).includes('no remote named gone');
  };
  assert.equal(
    [warns('gone', '-q'), warns('gone'), warns('gone'), warns('origin'), warns('gone')],
    [false, true, false, false, true],
  );
});

test('a teammate without the tool is told once in a clone, by any of its hooks', () => {
  using box = new Sandbox();
  const clone = box.clone(startHuskyTeam(box), 'clone');
  clone.must(process.execPath, [HUSKY]);
  const env = { PATH: box.folder('path').dir };
  for (const tool of ['git', 'sh', 'dirname', 'basename', 'grep'])
    fs.symlinkSync(clone.must('sh', ['-c', `command -v ${tool}`]), `${env.PATH}/${tool}`);
  const run = (...args: string[]) => clone.run('git', args, { env });
  const { code, stderr } = run('commit', '-q', '--allow-empty', '-m', 'One');
  assert.is(code, 0);
  assert.match(stderr, /not installed.*npm install -g.*git decide init/s);
  assert.is(run('commit', '-q', '--allow-empty', '-m', 'Two').text, '');
  assert.is(run('push', '-q', 'origin', 'HEAD:topic').text, '');
  const [{ hooks }] = JSON.parse(clone.read('.claude/settings.json')).hooks.SessionStart;
  assert.is(clone.must('sh', ['-c', hooks[0].command], { env }), '{}');
});

test("uninstall --clone silences the team's hooks in every worktree, until init", () => {
  using box = new Sandbox();
  const repo = startHuskyTeam(box);
  repo.git('worktree', 'add', '-q', '../side');
  const input = JSON.stringify(write('a.js', 'FIXME;\n'));
  const askGuard = (folder: Folder) => folder.attempt(['hook', 'guard'], { input }).text;
  repo.decide('uninstall', '--clone');
  assert.is(repo.git('status', '--porcelain'), '');
  assert.equal(repo.json('uninstall', '--clone').changes, []);
  assert.equal([askGuard(repo), askGuard(box.folder('side'))], ['', '']);
  const { code, stderr } = commitMarker(repo);
  assert.equal([code, stderr], [0, '']);
  // An earlier release's shim knows nothing of the switch, and starts the tool.
  repo.commit('Unmark').write({ 'b.js': 'FIXME;\n' }).git('add', 'b.js');
  assert.is(repo.attempt(['hook', 'pre-commit']).code, 0);
  repo.git('rm', '-qf', 'b.js');
  assert.match(repo.attempt(['doctor']).stdout, 'switched the hooks off');

  repo.decide('init');
  assert.is(repo.git('status', '--porcelain'), '');
  assertGuarded(repo);
  assert.match(askGuard(repo), '"deny"');
});

test("uninstall --clone gives back the clone's own hook, and leaves a tracked overlay", () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'lefthook.yml': '{}\n', 'lefthook-local.yml': '# Ours\n' });
  const before = filesOf(repo.script('.git/hooks/pre-commit', 'true').at('.git/hooks'));
  repo.decide('init');
  repo.commit('Set up').decide('uninstall', '--clone');
  assert.equal(filesOf(repo.at('.git/hooks')), before);
  assert.is(repo.git('status', '--porcelain'), '');
  assert.is(repo.attempt(['uninstall', '--clone', '--user']).code, 2);
});

test("plain uninstall names the team's files first, and asks at a terminal", async () => {
  using box = new Sandbox();
  const repo = startHuskyTeam(box);
  using tmux = new Tmux(repo, 160, 40);
  await tmux.type('git decide uninstall');
  await tmux.until(/whole team.*--clone.*\[y\/N]/s);
  tmux.press('Enter');
  await tmux.until(/Nothing was changed/);
  assert.is(repo.git('status', '--porcelain'), '');
  const { code, stderr } = repo.attempt(['uninstall']);
  assert.equal([code, repo.has('.husky/git-decide.sh')], [0, false]);
  assert.match(stderr, '--clone');
});

test.run();
