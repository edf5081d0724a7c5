import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

const adr = (title, rest = '') =>
  `# ${title}\n\nStatus: accepted\n\n## Decision\n\n${title}.\n${rest}`;
const sources = (repo) => repo.json('list').map(({ source }) => source.path);

test('init finds records in a hidden folder, skips what git ignores, and lists the folder', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    '.wiki/why/0001-cents.md': adr('Use cents', '\n## Alternatives\n\n- Floats\n'),
    '.wiki/why/drafts/0002-utc.md': adr('Use UTC'),
    '.gitignore': 'trees/\ndrafts/\n',
  });
  repo.commit('Start').git('worktree', 'add', '-q', 'trees/one');

  assert.match(
    repo.decide('init', '--hosts', 'none'),
    /1 record: 1 added\.\nIn 1 record it is unclear/,
  );
  assert.equal(sources(repo), ['.wiki/why/0001-cents.md']);
  assert.match(repo.read('.decide.yml'), /adr:\n {2}- \.wiki\/why\n$/);
  assert.match(repo.decide('show', '1'), /Considered +Floats/);
});

test('a folder that is imported by name is remembered, unless it is mostly other pages', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  repo.decide('init', '--hosts', 'none');
  const pages = { 'site/a.md': '# A\n', 'site/b.md': '# B\n', 'site/c.md': adr('Use tabs') };
  repo.write({ 'notes/cents.md': adr('Use cents'), ...pages }).commit('Add notes');

  assert.equal(repo.json('import', 'notes', '--dry-run').remembered, []);
  assert.match(repo.decide('import', 'notes', 'site'), 'Listed notes under `adr` in .decide.yml');
  repo.write({ 'notes/utc.md': adr('Use UTC') }).commit('Add another');
  assert.equal(
    repo.json('import').records.map(({ title }) => title),
    ['Use UTC'],
  );
});

test('import and CI read the same records from a listed folder, whatever its subfolders are called', () => {
  using box = new Sandbox();
  const folders = ['node_modules', 'third-party', 'vendor'];
  const paths = folders.map((folder, at) => `docs/adr/${folder}/000${at + 1}-ban.md`);
  const ban = (at) => adr(`Ban ${at}`, `\n## Constraints\n\n- FORBID_LITERAL: OLD_${at}\n`);
  const remote = box.repo('remote.git', '--bare');
  const repo = box.clone(remote, 'lead');
  repo.write(Object.fromEntries(paths.map((path, at) => [path, ban(at)]))).commit('Start');
  repo.decide('init', '--hosts', 'none');
  repo.write({ 'docs/adr/node_modules/stray/0009-theirs.md': adr('Use tabs') });
  repo.decide('import', 'docs/adr');
  assert.equal(sources(repo), paths);

  repo.write({ 'docs/adr/node_modules/stray/0009-theirs.md': null }).commit('Set up');
  repo.git('push', '-qu', 'origin', 'main');
  const ci = box.clone(remote, 'ci');
  ci.git('switch', '-qc', 'change');
  ci.write({ 'a.js': 'OLD_0\nOLD_1\nOLD_2\n' }).commit('Break all three');
  assert.is(ci.json('guard', '--range', 'origin/main..HEAD').violations.length, 3);
});

test('importing the root leaves vendored projects out', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'adr/0001-cents.md': adr('Use cents'),
    'vendor/lib/adr/0002-tabs.md': adr('Use tabs'),
  });
  repo.commit('Start').decide('import', '.');
  assert.equal(sources(repo), ['adr/0001-cents.md']);
});

test('records keep their own prefixes, in commands, edges, trailers and an export', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'adr/ARCH-001-logs.md': adr('Use a logger'),
    'adr/CI-001-pins.md': adr('Pin by tag'),
    'adr/002-hashes.md': `---\nid: CI-002\nsupersedes: CI-001\n---\n${adr('Pin by hash')}`,
    'adr/0003-other.md': adr('Use UTC'),
  });
  repo.commit('Start').decide('init', '--hosts', 'none');
  const rows = (clone) => clone.json('list').map(({ ref, status }) => `${ref} ${status}`);
  const expected = [
    'ADR-003 accepted',
    'ARCH-001 accepted',
    'CI-001 superseded',
    'CI-002 accepted',
  ];

  assert.equal(rows(repo), expected);
  assert.is(repo.json('show', 'arch-1').title, 'Use a logger');
  assert.is(repo.attempt(['show', 'ARCH-002']).code, 2);
  assert.match(repo.attempt(['show', '1']).stderr, 'ambiguous');
  repo.write({ 'a.js': '' }).commit('Log\n\nDecision: ARCH-001, JIRA-003');
  assert.equal(
    repo.json('why', 'a.js').results.map(({ title }) => title),
    ['Use a logger'],
  );
  const copy = box.repo('copy').commit('Start');
  repo.decide('export', copy.path('adr'));
  copy.decide('import', '--accept');
  assert.equal(rows(copy), expected);
});

test('`files` in front matter confines the rules', () => {
  using box = new Sandbox();
  const rule = '\n## Constraints\n\n- FORBID_LITERAL: console.log\n';
  const repo = box
    .repo()
    .write({ 'adr/0001-logs.md': `---\nfiles: ["api/**"]\n---\n${adr('Log', rule)}` });
  repo.commit('Start').decide('import');
  repo
    .write({ 'api/a.js': 'console.log(1);\n', 'tools/a.js': 'console.log(1);\n' })
    .git('add', '-A');
  assert.equal(
    repo.json('guard', '--staged').violations.map(({ path }) => path),
    ['api/a.js'],
  );
});

test('why finds a record through the commit that added it, even once its folder has moved', () => {
  using box = new Sandbox();
  const many = Object.fromEntries([2, 3, 4, 5].map((n) => [`adr/000${n}-x.md`, adr(`Rule ${n}`)]));
  const repo = box
    .repo()
    .write({ ...many, 'old.js': 'a\n' })
    .commit('Bring everything in');
  repo.write({ 'adr/0001-cents.md': adr('Use cents'), 'money.js': 'b\n' }).commit('Count in cents');
  repo.git('mv', 'adr', 'decisions');
  repo.write({ 'index.js': 'c\n' }).commit('Move').decide('import');
  const why = (target) => repo.json('why', target).results.map(({ title }) => title);

  assert.equal(['money.js', 'money.js:1', 'old.js', 'index.js'].map(why), [
    ['Use cents'],
    ['Use cents'],
    [],
    [],
  ]);
});

test.run();
