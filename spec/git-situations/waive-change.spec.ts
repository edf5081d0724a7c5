import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { guard } from '../../lib/app/guard/guard.js';
import { Agent } from '../support/agent.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { giveKey, startTeam } from '../support/team.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';
const RANGE = { range: 'origin/main..HEAD' };

function startGuardedTeam(box: Sandbox, ...rule: string[]) {
  const team = startTeam(box);
  team.a.write({ 'a.txt': LINES }).commit('fix: add the lines');
  team.a.accepted('Tidy', 'No markers', '--rule', ...rule);
  team.a.git('push', '-q');
  return team;
}

const waive = (repo: Folder) => repo.json('waive', '1', '--change', '--reason', 'Just once');
const append = (repo: Folder, text: string) => repo.write({ 'a.txt': repo.read('a.txt') + text });
const states = (repo: Folder) => repo.json('list', '--waivers').map(({ state }) => state);
const countViolations = async (repo: Folder, source?: typeof RANGE | 'staged') =>
  (await guard(repo.workspace(), { source })).violations.length;

test('a change that was blocked at the commit passes every later check, until it is merged', async () => {
  using box = new Sandbox();
  const { a, remote } = startGuardedTeam(box, 'FORBID_LITERAL: FIXME');
  const refused = a.attempt(['waive', '1', '--change', '--reason', 'Just once']);
  assert.equal([refused.code, /nothing to waive/.test(refused.stderr)], [2, true]);

  a.git('checkout', '-q', '-b', 'work');
  append(a, 'pushed\n').commit('First').git('push', '-q', 'origin', 'work');
  append(a, 'not pushed\n').commit('Second');
  append(a, 'FIXME\n').git('add', '-A');
  append(a, 'not staged\n');
  const { stderr } = a.run('git', ['commit', '-m', 'Third']);
  assert.match(stderr, /at once.*waive ADR-001 --change.*upgrade.*--path a.txt --until 2w/s);
  assert.not.match(stderr, /d-[0-9a-f]{12}/);

  waive(a);
  a.git('commit', '-qm', 'Third');
  assert.is(await countViolations(a, RANGE), 0);
  a.commit('Fourth').write({ 'b.txt': 'other\n' }).commit('Unrelated');
  a.git('push', '-q', 'origin', 'work');

  const ci = box.clone(remote, 'ci', '-b', 'work');
  ci.decide('guard', '--range', RANGE.range, '--summary', '../summary.md');
  assert.match(ci.read('../summary.md'), /a\.txt:10 \| Dev \| Just once \| this one change/);
  ci.git('checkout', '-q', 'main');
  ci.write({ 'a.txt': `zero\n${LINES}` })
    .commit('Meanwhile')
    .git('push', '-q');
  a.git('pull', '-q', '--rebase', 'origin', 'main');
  assert.is(await countViolations(a, RANGE), 0);

  assert.is(await countViolations(append(a, 'FIXME\n')), 1, 'the same line again');
  a.git('checkout', '--', 'a.txt');
  append(a, 'a further edit\n').commit('Fifth');
  const blocked = a.attempt(['guard', '--range', RANGE.range]).stdout;
  assert.match(blocked, /does not cover this one.*ask Dev for an exception/s);
  assert.not.match(blocked, 'upgrade');
  a.git('reset', '-q', '--hard', 'HEAD~');

  assert.equal(states(a), ['active']);
  a.git('checkout', '-q', '-B', 'main', 'origin/main');
  a.git('merge', '-q', '--squash', 'work');
  a.commit('Merge').git('push', '-q');
  assert.is(await countViolations(a, { range: 'HEAD~..HEAD' }), 0, 'CI on the default branch');
  assert.equal(states(a), ['spent']);
  assert.equal(a.json('audit').stale_waivers, []);
  const merged = a.read('a.txt');
  a.write({ 'a.txt': `zero\n${LINES}` })
    .commit('Take it out')
    .write({ 'a.txt': merged });
  assert.is(await countViolations(a), 1, 'the same change once more');
  waive(a);
  a.commit('Put it back').git('push', '-q');
});

test('it binds a binary file, a rename and a deletion, and is in no export', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'api/old.txt': LINES, 'api/gone.txt': 'x\n' }).commit('Start');
  repo.accepted('Log', 'Yes', '--rule', 'REQUIRE_CHANGE: CHANGES', '--path', 'api/**');
  repo.git('checkout', '-q', '-b', 'work');
  const logo = (byte: number) => ({ 'api/logo.png': new Uint8Array([0, byte]) });
  repo.write({ 'api/old.txt': null, 'api/new.txt': LINES, 'api/gone.txt': null, ...logo(1) });
  waive(repo);
  const range = { range: 'main..HEAD' };
  assert.is(await countViolations(repo.commit('Work'), range), 0);
  assert.is(await countViolations(repo.write(logo(2)).commit('Another logo'), range), 1);

  repo.decide('export', '../exported');
  const other = box.repo('other');
  other.decide('import', '../exported');
  assert.equal(other.json('show', '1').waivers, []);
});

test("it lets an agent's turn end on the default branch, even if the turn pushed the change", async () => {
  using box = new Sandbox();
  const { a } = startGuardedTeam(box, 'FORBID_LITERAL: FIXME');
  const [first, second] = [new Agent(a), new Agent(a)];
  for (const agent of [first, second]) await agent.hook('start');
  append(a, 'earlier\n').commit('First');
  append(a, 'FIXME\n');
  assert.match((await first.hook('stop')).reason, /Only a person.*waive ADR-001 --change.*upgrade/);
  waive(a);
  a.commit('Second').git('push', '-q');
  assert.is(await second.hook('stop'), null);
});

test('a blocked message is waived for the commit, the push and the range, and no other is', async () => {
  using box = new Sandbox();
  const { a } = startGuardedTeam(box, 'REQUIRE_MESSAGE: ^fix: ');
  const commit = (message: string) => a.run('git', ['commit', '--allow-empty', '-m', message]);
  assert.is(a.attempt(['waive', '1', '--change', '--reason', 'The last message is old']).code, 2);
  assert.match(commit('#12 Release').stderr, 'waive ADR-001 --change');
  waive(a);
  assert.equal([commit('Another').code, commit('#12 Release').code], [1, 0]);
  a.git('push', '-q');
  assert.is(await countViolations(a, { range: 'HEAD~..HEAD' }), 0);
  assert.equal([states(a), commit('#12 Release').code], [['spent'], 1]);
});

test('under rulings: merge a block offers to ask, and the waiver counts where its file is', async () => {
  using box = new Sandbox();
  const { a, remote } = startGuardedTeam(box, 'FORBID_LITERAL: FIXME');
  const { waiver } = a.json('waive', '1', '--path', 'old.txt', '--reason', 'For a week');
  a.decide('waive', '1', '--revoke', waiver.id);
  assert.match(a.json('publish').files[0], /-accepted-tidy-/);
  a.commit('Rule by merge').git('push', '-q');
  a.git('checkout', '-q', '-b', 'work');
  assert.match(append(a, 'FIXME\n').attempt(['guard']).stdout, 'You can ask for an exception');
  assert.match(a.decide('waive', '1', '--change', '--reason', 'Just once'), /^Asked for/);
  a.commit('Work').git('push', '-q', 'origin', 'work');
  const ci = box.clone(remote, 'ci', '-b', 'work');
  assert.is(await countViolations(ci, RANGE), 0);
  ci.git('checkout', '-q', 'main');
  assert.is(await countViolations(append(ci, 'FIXME\n')), 1);
});

test('with reviewers a block names them, and one of them waives the branch', async () => {
  using box = new Sandbox();
  const { a, remote } = startGuardedTeam(box, 'FORBID_LITERAL: FIXME');
  giveKey(a, 'Ann');
  a.decide('reviewers', 'add', '--sign');
  a.commit('List Ann').git('push', '-q');
  const dev = box.clone(remote, 'dev');
  dev.git('checkout', '-q', '-b', 'work');
  append(dev, 'FIXME\n').commit('Work').git('push', '-q', 'origin', 'work');
  const blocked = dev.attempt(['guard', '--range', RANGE.range, '--format', 'github']);
  assert.match(blocked.stderr, /Only a reviewer \(Ann\)/);
  assert.match(blocked.stdout, /^::error.*ask Ann for an exception/);
  assert.is(dev.attempt(['waive', '1', '--change', '--reason', 'Mine']).code, 2);

  a.git('fetch', '-q');
  a.git('checkout', '-q', 'work');
  waive(a);
  a.decide('sync');
  assert.is(dev.attempt(['guard', '--range', RANGE.range], { env: { CI: '1' } }).code, 0);
  assert.equal(
    a.json('log').flatMap(({ type, detail }) => (type === 'waived' ? detail : [])),
    ['one change to a.txt: Just once'],
  );
});

test.run();
