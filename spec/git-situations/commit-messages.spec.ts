import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cleanMessage } from '../../lib/git/changes/messages.js';
import { openRepository } from '../../lib/git/repository.js';
import { filesOf } from '../support/guarded.js';
import { BIN, type Folder, PROJECT, Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

const RULES = ['--rule', 'REQUIRE_MESSAGE: ^(feat|fix): ', '--rule', 'FORBID_MESSAGE: (?im)^wip'];

const tryCommit = (repo: Folder, message: string, ...flags: string[]) =>
  repo.run('git', ['commit', '-q', '--allow-empty', '-m', message, ...flags]);

/** Commits with no hook, as a clone without the tool would. */
const sneak = (repo: Folder, ...args: string[]) =>
  repo.git('-c', 'core.hooksPath=/dev/null', ...args);
const sneakCommit = (repo: Folder, message: string) =>
  sneak(repo, 'commit', '-q', '--allow-empty', '-m', message);

const judgeRange = (repo: Folder, ...flags: string[]) =>
  repo.attempt(['guard', '--range', 'origin/main..HEAD', ...flags]);

test('a commit is stopped for its message, and Node starts only while such a rule is in force', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('init', '--hosts', 'none');
  const tool = `exec "${process.execPath}" "${BIN}" "$@"`;
  box.home.script('bin/git-decide', `echo "$2" >>"$HOME/started"\n${tool}`);
  const startsNode = (): boolean => {
    box.home.write({ started: '' });
    repo.commit('Anything');
    return box.home.read('started').includes('commit-msg');
  };
  assert.not(startsNode());
  const { id } = repo.accepted('Subjects', 'Conventional commits', ...RULES);
  const refused = tryCommit(repo, 'stuff\n\nfix: only in the body');
  assert.is(refused.code, 1);
  assert.match(refused.text, /this message +stuff\n.*against 1 commit message: 1 violation/s);
  assert.match(tryCommit(repo, 'feat: a\n\nWIP, do not merge').text, 'WIP, do not merge');
  assert.is(tryCommit(repo, 'fix: b').text, '');
  assert.is(tryCommit(repo, 'fixup! fix: b').text, '');

  repo.git('switch', '-q', '-c', 'side', 'HEAD~1');
  sneakCommit(repo, 'fix: c');
  assert.is(repo.run('git', ['merge', '-m', 'wip merge', 'main']).code, 1);
  repo.git('commit', '-q', '-m', 'Merge main');
  repo.git('commit', '-q', '--amend', '--no-edit');

  repo.decide('deprecate', id);
  assert.equal([startsNode(), startsNode()], [true, false]);
});

test('a message is read as git will record it', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const hook = 'cp "$1" "$HOME/draft"; printf %s "$GIT_EDITOR" >"$HOME/editor"';
  repo.script('.git/hooks/commit-msg', hook);
  const typed = '\n#12 first  \r\n\n\n; second\nthird\n';
  box.home
    .write({ typed })
    .script('bin/edit', 'cat "$HOME/typed" "$1" >"$1.new"; mv "$1.new" "$1"');
  const settings = ['', 'core.commentChar=;', 'commit.cleanup=strip', 'commit.cleanup=scissors'];
  for (const setting of settings) {
    const [key = '', value = ''] = setting.split('=');
    if (key) repo.git('config', key, value);
    for (const flags of [['-m', typed], [], ['--verbose']]) {
      repo.write({ 'a.txt': `${setting} ${flags}` }).git('add', '-A');
      repo.must('git', ['commit', '-q', ...flags], { env: { GIT_EDITOR: 'edit' } });
      const env = { ...box.env, GIT_EDITOR: box.home.read('editor') };
      const read = cleanMessage(openRepository(repo.dir, env), box.home.read('draft'));
      assert.is(read, repo.git('log', '-1', '--format=%B'), `${setting} ${flags[0]}`);
    }
    if (key) repo.git('config', '--unset', key);
  }
});

test('a push and a range judge each new commit, but for merges, true reverts and fixups', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  a.accepted('Subjects', 'Conventional commits', ...RULES);
  a.git('switch', '-q', '-c', 'topic');
  sneak(a.write({ 'b.js': '1\n' }), 'add', '-A');
  sneakCommit(a, 'feat: b');
  sneak(a, 'revert', '--no-edit', 'HEAD');
  const other = a.git('commit-tree', '-p', 'main', '-m', 'fix: other', 'main^{tree}');
  sneak(a, 'merge', '-q', '--no-edit', other);
  sneakCommit(a, 'squash! feat: b');
  assert.not.match(a.run('git', ['push', 'origin', 'topic']).text, /Warning|Blocked/);
  const warned = judgeRange(a);
  assert.is(warned.code, 0);
  assert.match(warned.text, /and 5 commit messages|against 5 commit messages/);
  assert.match(warned.text, /Warning from.*\n.*squash! feat: b/);

  const stranger = a.git('commit-tree', '-m', 'Unrelated', 'main^{tree}');
  sneakCommit(a, `Revert "it"\n\nThis reverts commit ${stranger}.`);
  const bad = a.git('rev-parse', 'HEAD');
  sneakCommit(a, 'fix: later');
  const pushed = a.run('git', ['push', 'origin', 'topic']);
  assert.is(pushed.code, 1);
  const place = `message of ${bad.slice(0, 10)}`;
  assert.match(pushed.text, place);
  const { violations } = JSON.parse(judgeRange(a, '--json').stdout);
  assert.equal(
    violations.filter(({ level }) => level === 'block').map((one) => [one.commit, one.message]),
    [[bad, a.git('log', '-1', '--format=%B', bad)]],
  );
  for (const format of ['github', 'sarif', 'gitlab']) {
    const { code, stdout } = judgeRange(a, '--format', format, '--summary', '../summary.md');
    assert.is(code, 1, format);
    assert.match(stdout, place);
    assert.not.match(stdout, /file=|"(?:startLine|begin)": ?0|\.:0/);
  }
  assert.match(a.read('../summary.md'), `| Blocked | ${place} |`);
  a.decide('waive', '1', '--path', '**', '--reason', 'Imported history');
  assert.is(judgeRange(a).code, 0);
});

test('a rule with paths holds for the commits that change them, and is backtested so', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.write({ 'db/a.sql': '1' }).commit('Add a table');
  repo.write({ 'a.js': '1' }).commit('Add code');
  repo.write({ 'db/a.sql': '2' }).commit('Alter it\n\nRollback: none');
  const rule = 'REQUIRE_MESSAGE: {value: "(?m)^Rollback: ", include_paths: [db]}';
  const tried = repo.json('guard', '--rule', rule);
  assert.equal(
    [tried.blocked.map(({ subject }) => subject), tried.standing],
    [['Add a table'], []],
  );
  repo.decide('init', '--hosts', 'none');
  const adr = `# 1. Rollbacks\n\n## Status\n\nAccepted\n\n## Decision\n\nSay how.\n\n## Constraints\n\n- ${rule}\n`;
  repo.write({ 'docs/adr/0001-rollbacks.md': adr }).decide('import', '--accept');
  assert.is(repo.json('audit').enforced.length, 1);
  assert.is(tryCommit(repo.write({ 'a.js': '2' }), 'Change code', '-a').code, 0);
  assert.is(tryCommit(repo.write({ 'db/a.sql': '3' }), 'Alter it again', '-a').code, 1);
});

test("the log's own commits are exempt, also where it is kept on a branch", () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  a.write({ '.decide.yml': `${a.read('.decide.yml')}branch: decisions\n` }).commit('Use a branch');
  a.git('push', '-q');
  a.accepted('Subjects', 'Conventional commits', ...RULES);
  a.git('push', '-q', 'origin', 'refs/decisions/log:refs/heads/decisions');
  assert.is(remote.tip('refs/heads/decisions'), a.tip());
});

test('an earlier install gains the hook at the next init, and doctor only warns until then', () => {
  using box = new Sandbox();
  const repo = box.repo().script('.githooks/pre-commit', 'true');
  repo.git('config', 'core.hooksPath', '.githooks');
  const before = filesOf(repo);
  repo.decide('init', '--hosts', 'none');
  const attributes = repo.read('.githooks/.gitattributes');
  repo.write({
    '.githooks/commit-msg': null,
    '.githooks/.gitattributes': attributes.replace('/commit-msg text eol=lf\n', ''),
  });
  assert.is(repo.json('doctor').checks.find(({ name }) => name === 'hooks').status, 'warn');

  repo.write({ '.githooks/commit-msg': '#!/usr/bin/env node\n' });
  fs.chmodSync(repo.path('.githooks/commit-msg'), 0o755);
  assert.match(repo.attempt(['init', '--hosts', 'none']).text, 'git decide hook commit-msg');
  assert.is(repo.git('config', 'core.hooksPath'), '.githooks');

  repo.write({ '.githooks/commit-msg': null }).decide('init', '--hosts', 'none');
  assert.match(repo.read('.githooks/.gitattributes'), '/commit-msg text eol=lf');
  repo.accepted('Subjects', 'Conventional commits', ...RULES);
  assert.is(tryCommit(repo, 'stuff').code, 1);
  const entry = path.join(PROJECT, 'hooks/commit-msg');
  assert.is(repo.run(entry, ['.git/COMMIT_EDITMSG']).code, 1);
  repo.decide('uninstall');
  assert.equal(filesOf(repo), before);
});

test.run();
