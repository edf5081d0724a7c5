import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { guardPushedCommits } from '../../lib/app/guard/push.js';
import { openProject } from '../../lib/app/open/project.js';
import { BAD, GOOD, guardedRepo, placesIn } from '../support/dates-repo.js';
import { type Folder, Sandbox } from '../support/sandbox.js';

function published(box: Sandbox) {
  const [repo, remote] = [guardedRepo(box), box.repo('origin.git', '--bare')];
  repo.git('remote', 'add', 'origin', remote.dir);
  repo.git('push', '-q', '--no-verify', '-u', 'origin', 'main', 'refs/decisions/log');
  return { repo, remote };
}

async function blockedOnPush(repo: Folder, old = '0'.repeat(40)) {
  const input = `HEAD ${repo.git('rev-parse', 'HEAD')} refs/heads/any ${old}\n`;
  const { violations } = await guardPushedCommits(await openProject(repo.workspace()), input);
  return violations.map(({ path }) => path);
}

test('pre-push catches a commit that skipped pre-commit, until a later one mends it', () => {
  using box = new Sandbox();
  const { repo } = published(box);
  const refused = repo.write({ 'a.js': BAD }).commit('Skip', '--no-verify').run('git', ['push']);
  assert.ok(refused.code !== 0 && refused.text.includes('a.js:1'));
  repo.write({ 'a.js': GOOD }).commit('Mend').git('push', '-q', 'origin', 'main', 'main:spare');
  repo.git('push', '-q', 'origin', ':spare');
});

test('a push answers for what no remote has, and not for what it merged from one', async () => {
  using box = new Sandbox();
  const { repo } = published(box);
  repo.git('switch', '-qc', 'side');
  repo.write({ 'side.js': GOOD }).commit('Side').git('push', '-q', '--no-verify', 'origin', 'side');
  repo.git('switch', '-q', 'main');
  repo.write({ 'main.js': BAD }).commit('Theirs', '--no-verify').git('push', '-q', '--no-verify');
  repo.git('switch', '-q', 'side');
  repo.git('merge', '-q', '--no-edit', 'main');
  repo.write({ 'mine.js': BAD }).commit('Mine', '--no-verify');
  repo.git('remote', 'add', 'fork', box.repo('fork.git', '--bare').dir);
  assert.equal(await blockedOnPush(repo), ['mine.js']);
  assert.equal(await blockedOnPush(repo, 'f'.repeat(40)), ['mine.js']);
  repo.git('push', '-q', '--no-verify', 'fork', 'side');
  assert.equal(await blockedOnPush(repo), []);
  assert.equal(await placesIn(repo, { range: 'main..side' }), ['mine.js:1']);
});

test('a first push answers only for commits made after the decision', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'older.js': BAD }).commit('Older');
  repo
    .write({ '.decide.yml': 'guard: deny\n' })
    .commit('Adopt')
    .write({ 'old.js': BAD })
    .commit('Old');
  repo.accepted('Dates', 'Temporal', '--rule', 'FORBID_DEPENDENCY: dayjs');
  assert.equal(await blockedOnPush(repo), []);
  repo.write({ 'new.js': BAD }).git('add', '-A');
  repo.must('git', ['commit', '-m', 'New'], {
    env: { GIT_COMMITTER_DATE: '2090-01-01T00:00:00Z' },
  });
  assert.equal(await blockedOnPush(repo), ['new.js']);
});

test('a range fetches a log that the clone lacks, and in CI a newer one', async () => {
  using box = new Sandbox();
  const { repo, remote } = published(box);
  const clone = box
    .clone(remote, 'ci')
    .write({ 'a.js': BAD, 'b.js': 'debugger;' })
    .commit('Change');
  const range = { range: 'origin/main...HEAD' };
  assert.equal(await placesIn(clone, range), ['a.js:1']);
  repo.accepted('Tidy', 'Yes', '--rule', 'FORBID_LITERAL: debugger');
  repo.git('push', '-q', '--no-verify', 'origin', 'refs/decisions/log');
  assert.equal(await placesIn(clone, range), ['a.js:1']);
  assert.equal(await placesIn(clone, range, { CI: 'true' }), ['a.js:1', 'b.js:1']);
  clone.git('remote', 'set-url', 'origin', `${box.root}/gone`);
  assert.is(clone.attempt(['guard', '--range', range.range], { env: { CI: 'true' } }).code, 2);
});

test('a range fetches a binding followed repository, and fails if it cannot', async () => {
  using box = new Sandbox();
  const [{ repo, remote }, org] = [published(box), box.repo('org').commit('Start')];
  const { id } = org.accepted('Tidy', 'Yes', '--rule', 'FORBID_LITERAL: debugger');
  repo.decide('follow', 'org', org.dir, '--binding');
  repo.decide('waive', `org:${id}`, '--path', 'kept.js', '--reason', 'A demo');
  repo.commit('Follow').git('push', '-q', '--no-verify', 'origin', 'main', 'refs/decisions/log');
  const clone = box
    .clone(remote, 'ci')
    .write({ 'b.js': 'debugger;', 'kept.js': 'debugger;' })
    .commit('Change');
  assert.equal(await placesIn(clone, { range: 'origin/main' }), ['b.js:1']);
  org.write({ '.git': null });
  assert.is(clone.attempt(['guard', '--range', 'origin/main'], { env: { CI: '1' } }).code, 2);
});

test('a range reads its settings from the base', () => {
  using box = new Sandbox();
  const { repo, remote } = published(box);
  repo.accepted('Tidy', 'Yes', '--rule', 'FORBID_LITERAL: TBD');
  repo.write({ '.decide.yml': 'adr: [notes]\n', 'notes/a.md': 'TBD' }).commit('Loosen');
  assert.is(repo.attempt(['guard', '--range', 'origin/main..HEAD']).code, 1);
  remote.git('update-ref', '-d', 'refs/decisions/log');
  const clone = box.clone(remote, 'ci').write({ '.decide.yml': null }).commit('Opt out');
  assert.is(clone.attempt(['guard', '--range', 'origin/main..HEAD']).code, 2);
});

test('a range with no base is an error, never a pass', () => {
  using box = new Sandbox();
  const clone = box.clone(guardedRepo(box).commit('More'), 'shallow', '--depth=1');
  for (const range of ['HEAD~1..HEAD', '..HEAD', '']) {
    const { code, stderr } = clone.attempt(['guard', `--range=${range}`]);
    assert.ok(code === 2 && stderr.includes('hint:'), range);
  }
});

test.run();
