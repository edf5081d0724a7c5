import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readLastDay, waive } from '../../lib/app/record/waive.js';
import { BAD, GOOD, guardedRepo } from '../support/dates-repo.js';
import { Sandbox } from '../support/sandbox.js';

test("each CI format carries the finding, and users' text stays text", () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  const { id } = repo.accepted(
    '100%, a|b: <i>',
    'x\n::error::y',
    '--rule',
    'FORBID_LITERAL: TBD',
    '--path',
    '**',
  );
  repo.write({ 'a,b:\n#.js': 'TBD\nTBD\n' });
  const printed = (format: string) =>
    repo.attempt(['guard', '--format', format, '--summary', '../summary.md']);

  const github = printed('github');
  assert.is(github.code, 1);
  assert.is(github.stdout.trim().split('\n').length, 3);
  assert.match(
    github.stdout,
    '::error file=a%2Cb%3A%0A#.js,line=1,title=ADR-001%3A 100%25%2C a|b%3A <i>::ADR-001',
  );
  assert.match(
    repo.read('../summary.md'),
    /govern this change.*\| ADR-001 100%, a\\\|b: \\<i\\> \|/s,
  );

  const [run] = JSON.parse(printed('sarif').stdout).runs;
  assert.equal([run.tool.driver.rules[0].id, run.results[0].ruleId], [id, id]);
  assert.is(run.results[0].locations[0].physicalLocation.artifactLocation.uri, 'a%2Cb%3A%0A%23.js');

  const [first, second] = JSON.parse(printed('gitlab').stdout);
  assert.equal(second.location, { path: 'a,b:\n#.js', lines: { begin: 2 } });
  assert.is.not(first.fingerprint, second.fingerprint);

  const { violations, rules_checked, files_checked } = JSON.parse(printed('json').stdout);
  assert.equal([violations[0].rule, rules_checked, files_checked], ['FORBID_LITERAL: TBD', 1, 1]);
});

test('a waiver is recorded once, allows its paths, and says so when it has ended', () => {
  using box = new Sandbox();
  const repo = guardedRepo(box).write({ 'a.js': BAD });
  const grant = ['waive', '1', '--path', 'a.js', '--reason', 'An SDK needs it'];
  repo.decide(...grant, '--until', '2001-01-01');
  assert.match(
    repo.attempt(['guard']).stdout,
    /Blocked.*An SDK needs it\) expired after 2001-01-01/s,
  );
  const { waiver } = repo.json(...grant);
  assert.is(waiver.by.name, 'Dev');
  assert.match(repo.decide(...grant), /^Already granted/);
  assert.match(repo.decide('guard'), 'no violations, 1 waived');
  repo.decide('waive', '1', '--revoke', waiver.id.slice(0, 8));
  assert.match(repo.attempt(['guard']).stdout, /Blocked.*was revoked/s);
});

test('a waiver says when it has no end or covers the whole decision, and is listed so', () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.accepted('Tidy', 'Yes', '--rule', 'FORBID_LITERAL: TBD', '--path', 'src/**');
  const grant = (...flags: string[]) => repo.attempt(['waive', '1', '--reason', 'Why', ...flags]);
  const narrow = grant('--path', 'src/a.js', '--until', '2w');
  assert.equal([narrow.stderr, /until \d{4}-/.test(narrow.stdout)], ['', true]);
  assert.match(grant('--path', 'src/**').text, /no end date.*covers everything that ADR-001/s);
  assert.match(repo.decide('list', '--waivers'), /active +no end date +src\/\*\*, which is all/);
});

test('a waiver ends after days, weeks or months, or on a date in any spelling', async () => {
  const days = {
    '10d': '2027-02-10',
    '2w': '2027-02-14',
    '2 Weeks': '2027-02-14',
    '1m': '2027-02-28',
    '12 months': '2028-01-31',
    '31/12/2097': '2097-12-31',
  };
  for (const [given, day] of Object.entries(days))
    assert.is(await readLastDay(given, '2027-01-31'), day, given);
});

test('in a subfolder, a waiver takes a path from there, or from the root as a block gives it', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'app/a.js': '', 'app/both.js': '', 'both.js': '' });
  repo.accepted('Tidy', 'Yes', '--rule', 'FORBID_LITERAL: TBD');
  const workspace = repo.at('app').workspace();
  const paths = ['a.js', 'app/new.js', './*.ts', '../top.js', 'both.js'];
  const { waiver } = await waive(workspace, { id: '1', paths, reason: 'Why' });
  assert.equal(waiver?.paths, ['app/a.js', 'app/new.js', 'app/*.ts', 'top.js', 'both.js']);
  assert.equal(
    workspace.notices.map(({ message }) => message),
    ['both.js is read from the repository root.'],
  );
});

test('a block gives the only reason that a decision records, and does not pick among several', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const first = ['--reject', 'Notes in code: they rot'];
  repo.accepted('One', 'Tickets', ...first, '--rule', 'FORBID_LITERAL: TBD');
  repo.accepted(
    'Two',
    'Issues',
    ...first,
    '--reject',
    'Mail: it is lost',
    '--rule',
    'FORBID_LITERAL: XXX',
  );
  assert.equal(
    repo
      .write({ 'a.js': 'TBD\nXXX\n' })
      .json('guard')
      .violations.map(({ why }) => why),
    ['Rejected Notes in code: they rot', ''],
  );
});

test('a rule aimed at a language with no parser says so when it is proposed', () => {
  using box = new Sandbox();
  const flags = [
    '--title',
    'T',
    '--chosen',
    'C',
    '--rule',
    'FORBID_IMPORT: db',
    '--path',
    '**/*.dart',
  ];
  assert.match(box.repo().attempt(['propose', ...flags]).stderr, 'cannot read .dart files');
});

test('a bad waiver gets its cause, and writes nothing', () => {
  using box = new Sandbox();
  const repo = guardedRepo(box);
  const tip = repo.tip();
  for (const [flags, cause] of [
    ['--reason r', /--path/],
    ['--path a', /--reason/],
    ['--path a --reason r --until 2030-02-30', /not a day/],
    ['--path ../a --reason r', /leaves the repository/],
    ['--revoke w-0', /no waiver/],
  ] as const) {
    const { code, stderr } = repo.attempt(['waive', '1', ...flags.split(' ')]);
    assert.ok(code === 2 && cause.test(stderr), stderr);
  }
  assert.is(repo.tip(), tip);
});

test('audit finds what is advice, broken, idle or spent', () => {
  using box = new Sandbox();
  const repo = guardedRepo(box).write({ 'old.js': BAD, 'kept.js': BAD });
  repo.accepted('Fetching', 'Query', '--reject', '`swr`: no', '--reject', 'Separate caches: no');
  repo.accepted(
    'Layers',
    'Yes',
    '--rule',
    'FORBID_IMPORT: db',
    '--rule',
    'REQUIRE_PATH: OWNERS.md',
    '--path',
    'gone/**',
  );
  for (const path of ['kept.js', 'a.js'])
    repo.decide('waive', '1', '--path', path, '--reason', 'r');
  repo.decide('waive', '1', '--path', 'old.js', '--reason', 'r', '--until', '2001-01-01');
  const audit = repo.json('audit');
  const pick = (list: string, field: string) =>
    audit[list].map((one: Record<string, string>) => one[field]);
  assert.equal(
    [pick('enforced', 'title'), pick('advice', 'title')],
    [['Dates', 'Layers'], ['Fetching']],
  );
  assert.equal(pick('violations', 'path'), ['OWNERS.md', 'old.js']);
  assert.equal(pick('idle_rules', 'why'), ['no file matches gone/**']);
  assert.equal(pick('stale_waivers', 'state'), ['unused', 'expired']);
  assert.equal(pick('suggestions', 'rule'), ['FORBID_DEPENDENCY: swr']);
  assert.match(repo.decide('audit'), /Standing violations \(2\).*old\.js:1/s);
});

test('audit notices an ADR that changed since its import', () => {
  using box = new Sandbox();
  const adr = (title: string) =>
    `\ufeff# ${title}\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Decision\r\n\r\nYes.\r\n`;
  const repo = box.repo().write({ 'adr/0001-a.md': adr('Cents'), 'adr/0002-b.md': adr('UTC') });
  repo.commit('Start').decide('import', 'adr');
  const { stale_documents } = repo.write({ 'adr/0002-b.md': adr('Local time') }).json('audit');
  assert.equal(
    stale_documents.map(({ path }: { path: string }) => path),
    ['adr/0002-b.md'],
  );
});

test('a backtest of a proposal names the commits that it would have blocked', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'a.js': BAD }).commit('First').commit('Empty');
  repo.write({ 'a.js': null, 'b.js': BAD }).commit('Rename').write({ 'c.js': BAD }).commit('Again');
  repo.write({ 'c.js': GOOD }).commit('Mend');
  const { id } = repo.proposed('Dates', 'Temporal', '--rule', 'FORBID_DEPENDENCY: dayjs');
  const { standing, blocked, commits_checked } = repo.json('audit', id).backtest;
  assert.equal([standing[0].path, commits_checked], ['b.js', 5]);
  assert.equal(
    blocked.map(({ subject }: { subject: string }) => subject),
    ['Again', 'First'],
  );
  assert.match(repo.decide('audit', id, '--commits', '1'), 'None of the last 1 commit');
});

test.run();
