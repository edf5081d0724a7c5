import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

const adr = (title: string, rest = '') =>
  `# ${title}\n\nStatus: accepted\n\n## Decision\n\n${title}.\n${rest}`;

test('import finds the folder, writes one commit, and accounts for what it could not read', () => {
  using box = new Sandbox();
  const repo = box
    .repo()
    .write({
      'doc/architecture/decisions/0001-cents.md': adr('Use cents'),
      'doc/architecture/decisions/0002-größe.md': '# Use UTC\n\nDate: 03/04/2019\n',
      'doc/architecture/decisions/0003-broken.md': Buffer.from([1, 0, 0, 2]),
      'doc/architecture/decisions/template.md': adr('Title'),
      'test/fixtures/adr/0001-sample.md': adr('A sample'),
    })
    .commit('Add ADRs');

  assert.match(repo.decide('import', '--dry-run'), /added +ADR-001 +accepted +Use cents/);
  assert.is(repo.tip(), '');
  const { code, stdout, stderr } = repo.at('doc').attempt(['import']);

  assert.is(code, 0);
  assert.match(
    stdout,
    /2 records: 2 added\. 1 file could not be read\.\nTook 1 record with no status.*\nSkipped 1 file.*template\.md/,
  );
  assert.match(
    stderr,
    /0003-broken\.md could not be read[\s\S]*0002-größe\.md: The date "03\/04\/2019" is ambiguous/,
  );
  assert.is(repo.git('rev-list', '--count', 'refs/decisions/log'), '1');
  assert.is(repo.json('import').unchanged, 2);
  assert.is(repo.git('status', '--porcelain'), '');
});

test('a status stands once it is on the default branch, or with --accept', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  const statuses = () => repo.json('list').map(({ status }: { status: string }) => status);
  repo.git('switch', '-qc', 'side');
  repo.write({ 'adr/0001-a.md': adr('Use cents') }).commit('Add an ADR');
  assert.match(repo.decide('import'), 'Imported 1 as a proposal');
  repo.git('branch', '-f', 'main', 'side');
  repo.write({
    'adr/0001-a.md': adr('Use cents').replaceAll('\n', '\r\n'),
    'adr/0002-b.md': adr('Use UTC'),
  });
  repo.decide('import');
  assert.equal(statuses(), ['accepted', 'proposed']);
  repo.decide('import', '--accept');
  assert.equal(statuses(), ['accepted', 'accepted']);
});

test("where reviewers are listed, anyone else's import makes proposals", () => {
  using box = new Sandbox();
  const repo = box.repo();
  box.home.must('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', 'key']);
  const settings = `log: sample\nreviewers:\n  - name: Lead\n    key: ${box.home.read('key.pub')}`;
  repo.write({ '.decide.yml': settings, 'adr/1-a.md': adr('Use cents') }).commit('Add an ADR');
  assert.match(repo.decide('import'), '1 as a proposal, because only a listed reviewer');
  assert.is(repo.attempt(['import', '--accept']).code, 2);
  assert.is(repo.json('show', '1').status, 'proposed');
});

test('two branches that take one number keep both records, and the number is ambiguous', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'adr/0007-use-queues.md': adr('Use queues'),
    'adr/0007-use-cron.md': adr('Use cron'),
  });
  repo.commit('Merge').decide('import', 'adr');
  assert.equal(repo.titles(), ['Use cron', 'Use queues']);
  assert.is(repo.attempt(['show', '7']).code, 2);
});

test('a missing path or a malformed rule is an error, and the rule costs no record', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'adr/1-a.md': adr('Good'),
    'adr/2-b.md': adr('Bad', '## Constraints\n- FORBID_LITERAL:\n    files:\n'),
  });
  for (const [path, cause] of [
    ['nowhere', /nowhere/],
    ['adr', /adr\/2-b\.md: .*files/],
  ] as const) {
    const { code, stderr } = repo.attempt(['import', path]);
    assert.is(code, 2);
    assert.match(stderr, cause);
  }
  assert.equal(repo.titles(), ['Bad', 'Good']);
});

test('an export imports elsewhere as the same records, and here as no change', () => {
  using box = new Sandbox();
  const [repo, other] = [box.repo(), box.repo('other')];
  const old = repo.accepted('Poll', 'Cron', '--reject', 'Kafka: heavy');
  repo.accepted('Push', 'NATS', '--supersedes', old.id, '--rule', 'FORBID_DEPENDENCY: kafkajs');
  repo.proposed('Retry');
  const records = (from: typeof repo) =>
    from
      .json('list')
      .map(
        ({ proposal: _p, ruling: _r, imports: _i, source: _s, ...rest }: Record<string, unknown>) =>
          rest,
      );

  repo.decide('export', other.path('docs/adr'));
  other.commit('Add the export').decide('import');
  assert.equal(records(other), records(repo));
  assert.match(other.read('docs/adr/index.md'), '| ADR-002 | [Push](0002-push.md) | accepted |');
  assert.equal(repo.json('import', other.path('docs/adr')).records, []);

  repo.decide('export', other.path('docs/adr'));
  other.write({
    'docs/adr/0002-push.md': other.read('docs/adr/0002-push.md').replace('NATS', 'Redis'),
  });
  assert.match(
    repo.attempt(['export', other.path('docs/adr')]).stderr,
    '0002-push.md has text that export did not write',
  );
  assert.match(other.read('docs/adr/0002-push.md'), 'Redis');
});

test('a fresh clone fetches the log first, and so knows a renamed file', () => {
  using box = new Sandbox();
  const { remote, a } = startTeam(box);
  a.write({ 'docs/adr/0001-cents.md': adr('Use cents') }).commit('Add an ADR');
  a.decide('import');
  a.git('mv', 'docs/adr/0001-cents.md', 'docs/adr/0001-money.md');
  a.commit('Rename it').git('push', '-q');
  a.decide('sync');

  assert.match(box.clone(remote, 'b').decide('import'), /renamed +ADR-001/);
});

test.run();
