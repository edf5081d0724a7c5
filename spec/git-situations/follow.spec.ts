import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, plantEvent, startTeam } from '../support/team.js';

const MOMENT = { 'src/when.js': 'import "moment";\n' };
const DATES = [
  'Dates',
  'date-fns',
  '--reject',
  'moment: it is mutable',
  '--rule',
  'FORBID_DEPENDENCY: moment',
] as const;
const guard = (repo) => repo.attempt(['guard', '--staged']).code;
const verdict = (repo) =>
  JSON.parse(repo.attempt(['check', 'use moment for dates', '--json']).stdout).verdict;
const followed = (repo) => repo.json('list', '--followed').map(({ title }) => title);

function setUp(box, ...initFlags) {
  const policy = box.repo('policy', ...initFlags).commit('Start');
  const repo = box.repo().commit('Start').write(MOMENT);
  repo.git('add', '-A');
  return { policy, repo };
}

test('its decisions advise, and with --binding they block, offline too, until waived or unfollowed', () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box, '--object-format=sha256');
  policy.accepted(...DATES);
  repo.decide('follow', 'org', '../policy');
  assert.match(repo.decide('search', 'dates'), /org:1 /);
  assert.equal([guard(repo), verdict(repo), repo.titles()], [0, 'not_ruled_out', []]);
  repo.decide('follow', 'org', '../policy', '--binding');
  policy.write({ '.git': null });
  assert.match(repo.attempt(['sync']).stderr, /org: Could not fetch/);
  assert.equal([guard(repo), verdict(repo)], [1, 'ruled_out']);
  assert.match(repo.attempt(['deprecate', 'org:1']).stderr, /read-only here/);
  repo.decide('waive', 'org:1', '--path', 'src/when.js', '--reason', 'A vendor needs it');
  assert.is(guard(repo), 0);
  repo.decide('unfollow', 'org');
  assert.equal([followed(repo), repo.read('.decide.yml').includes('org')], [[], false]);
});

test('sync brings new decisions, unless it is pinned, and an emptied log takes none away', () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  policy.accepted('One');
  const pin = policy.tip();
  repo.decide('follow', 'org', policy.dir);
  policy.accepted('Two');
  assert.equal(followed(repo), ['One']);
  repo.decide('sync');
  policy.git('update-ref', 'refs/decisions/log', pin);
  repo.decide('sync');
  assert.equal(followed(repo), ['One', 'Two']);
  policy.accepted('Three');
  repo.decide('follow', 'org', policy.dir, '--pin', pin.slice(0, 10));
  repo.decide('sync');
  assert.equal(followed(repo), ['One']);
  assert.match(repo.read('.decide.yml'), `pin: ${pin}`);
});

test('a repository with no log is read from its ADR folder', () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  const adr = (status) => ({
    'docs/adr/0012-dates.md': `# 12. Dates\n\n## Status\n\n${status}\n\n## Constraints\n\n- FORBID_DEPENDENCY: moment\n`,
  });
  policy.git('config', 'uploadpack.allowFilter', 'true');
  const first = policy.write(adr('Accepted')).commit('Dates').git('rev-parse', 'HEAD');
  repo.decide('follow', 'org', `file://${policy.dir}`, '--binding');
  assert.match(repo.attempt(['guard', '--staged']).text, /org:12/);
  policy.write(adr('Deprecated')).commit('Retire');
  repo.decide('sync');
  assert.is(guard(repo), 0);
  repo.decide('follow', 'org', `file://${policy.dir}`, '--pin', first);
  assert.is(guard(repo), 1);
});

test("only rulings that the followed repository's reviewers signed count", () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  giveKey(policy, 'lead');
  policy.decide('reviewers', 'add');
  const { id, proposal, ruling } = policy.commit('Reviewers').accepted(...DATES);
  plantEvent(policy, {
    v: 1,
    type: 'deprecated',
    decision: id,
    after: [ruling.event],
    revision: proposal.revision,
  });
  repo.decide('follow', 'org', policy.dir, '--binding');
  assert.is(guard(repo), 1);
});

test('a fresh clone is incomplete until it fetches, and CI fetches or exits 2', () => {
  using box = new Sandbox();
  const { a, remote, join } = startTeam(box);
  const policy = box.repo('policy');
  policy.accepted(...DATES);
  a.decide('follow', 'org', policy.dir, '--binding');
  a.commit('Follow').git('push', '-q');
  assert.is(verdict(join('b')), 'ruled_out');
  const ci = box.clone(remote, 'ci');
  ci.git('fetch', '-q', 'origin', 'refs/decisions/log:refs/decisions/log');
  assert.is(verdict(ci), 'incomplete');
  const check = () => ci.attempt(['guard', '--range', 'HEAD~..HEAD'], { env: { CI: 'true' } }).code;
  ci.write({ ...MOMENT, '.decide.yml': '' }).commit('Loosen');
  assert.is(check(), 1);
  policy.write({ '.git': null });
  assert.is(check(), 2);
});

test('a URL is never an option or a command, and a failed follow changes nothing', () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  assert.match(
    repo.attempt(['follow', 'org', policy.dir]).stderr,
    /neither a decision log nor a folder of ADRs/,
  );
  assert.not.ok(repo.has('.decide.yml'));
  repo.git('config', '--global', 'protocol.ext.allow', 'always');
  for (const url of ['ext::touch ran', '--upload-pack=touch ran', 'helper://x']) {
    repo.write({ '.decide.yml': `follow:\n  - {name: org, url: "${url}", binding: true}\n` });
    const { code, stderr } = repo.attempt(['sync']);
    assert.equal([code, repo.has('ran')], [2, false]);
    assert.match(stderr, /is not a URL that can be fetched/);
  }
});

test('a relative path is read from where it was typed', () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  policy.accepted(...DATES);
  repo.at('src').decide('follow', 'policy', '../../policy');
  assert.match(repo.read('.decide.yml'), 'url: ../policy');
  repo.commit('Follow').git('worktree', 'add', '-q', 'trees/one');
  assert.match(repo.at('trees/one').decide('sync'), '1 decision');
});

test("a pin to its code does not put its documents in the place of its log's rules", () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  policy.write({ 'docs/adr/0001-cents.md': '# Use cents\n\n## Decision\n\nWe will use cents.\n' });
  policy.decide('init');
  const pin = policy.commit('Adopt').git('rev-parse', 'HEAD');
  const { code, stderr } = repo.attempt(['follow', 'policy', policy.dir, '--pin', pin]);
  assert.is(code, 2);
  assert.match(stderr, 'its decisions are in its log');
});

test('a block by a followed decision points at its source', () => {
  using box = new Sandbox();
  const { policy, repo } = setUp(box);
  policy.accepted(...DATES, '--path', 'src/**');
  repo.decide('init');
  repo.decide('follow', 'org', policy.dir, '--binding');
  assert.match(
    repo.run('git', ['commit', '-m', 'Dates']).stderr,
    /in the repository followed as org/,
  );
});

test.run();
