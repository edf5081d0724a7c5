import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { guard } from '../../lib/app/guard/guard.js';
import { openProject } from '../../lib/app/open/project.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { buildFileChange, guardChanges } from '../../lib/enforce/subject.js';
import { BAD, GOOD, guardedRepo, placesIn } from '../support/dates-repo.js';
import { Sandbox } from '../support/sandbox.js';

test('pre-commit judges what git will record, not the disk', () => {
  using box = new Sandbox();
  const repo = guardedRepo(box);
  const commit = (...flags: string[]) => repo.run('git', ['commit', '-m', 'Try', ...flags]);
  repo.write({ 'a.js': `\n${BAD}` }).git('add', '-A');
  repo.write({ 'a.js': GOOD });
  assert.match(
    commit().text,
    /ADR-001 "Dates".*a\.js:2.*Instead: Temporal.*decide waive.*--supersedes.*1 rule against 1 file/s,
  );
  repo.write({ 'a.js': '// fine\n' }).git('add', '-A');
  repo.write({ 'a.js': BAD });
  assert.is(commit('-a').code, 1);
  assert.is(commit('a.js').code, 1);
  assert.equal([commit().code, repo.git('show', 'HEAD:a.js')], [0, '// fine']);
});

test('odd names and encodings are checked, from any folder and under any diff settings', async () => {
  using box = new Sandbox();
  const repo = guardedRepo(box);
  const names = ['-x.js', 'a "b"\n.js', 'src/größe.js'];
  repo.write(Object.fromEntries(names.map((name) => [name, BAD])));
  repo.write({ 'wide.js': Buffer.from(`\ufeff\r\n${BAD}`, 'utf16le') });
  for (const [key, value] of [
    ['diff.relative', 'true'],
    ['diff.renames', 'copies'],
    ['color.ui', 'always'],
  ])
    repo.git('config', key, value);
  const expected = [...names.map((name) => `${name}:1`), 'wide.js:2'];
  assert.equal(await placesIn(repo.at('src')), expected);
  repo.git('add', '-A');
  assert.equal(await placesIn(repo.at('src'), 'staged'), expected);
});

test('an old violation blocks neither other work nor its own rename, and --all finds it', async () => {
  using box = new Sandbox();
  const repo = guardedRepo(box)
    .write({ 'old.js': BAD + GOOD })
    .commit('Old', '--no-verify');
  repo.write({ 'old.js': null, 'new.js': `// Moved.\n${BAD}${GOOD}`, 'b.js': GOOD });
  assert.equal(await placesIn(repo), []);
  repo.commit('Rename');
  assert.equal(await placesIn(repo, 'all'), ['new.js:2']);
  repo.write({ 'new.js': null, 'newer.js': `${BAD}${GOOD}require("dayjs");` }).git('add', '-A');
  assert.equal(await placesIn(repo, 'staged'), ['newer.js:3']);
});

test('binary files, symlinks and submodules pass, and a huge file is reported', async () => {
  using box = new Sandbox();
  const repo = guardedRepo(box);
  box.repo('repo/inner').commit('Inner');
  box.folder('outside').write({ 'x.js': BAD });
  fs.symlinkSync('../outside/x.js', repo.path('link.js'));
  repo.write({
    'a.png': Buffer.from([137, 0, 0, 1]),
    'big.js': BAD.padEnd(LIMITS.sourceBytes + 1),
  });
  for (const source of [undefined, 'staged', 'all'] as const) {
    const { violations, unchecked } = await guard(repo.workspace(), { source });
    assert.equal([violations, unchecked.map(({ path }) => path)], [[], ['big.js']]);
    repo.git('add', '-A');
  }
  assert.match(repo.decide('guard', '--staged'), /big\.js: not checked: .*5 MB/);
  assert.is(repo.attempt(['guard', '--staged', '--strict']).code, 2);
});

test('a merge answers only for what its resolution adds', async () => {
  using box = new Sandbox();
  const repo = guardedRepo(box);
  repo.git('switch', '-qc', 'side');
  repo
    .write({ 'a.js': BAD, 'b.js': BAD })
    .commit('Theirs', '--no-verify')
    .git('switch', '-q', 'main');
  repo.write({ 'a.js': '// Ours.\n' }).commit('Ours').run('git', ['merge', 'side']);
  assert.equal(await placesIn(repo, 'staged'), []);
  repo.write({ 'a.js': `// Ours.\n${BAD}`, 'c.js': BAD }).git('add', '-A');
  assert.equal([await placesIn(repo, 'staged'), await placesIn(repo)], [['c.js:1'], ['c.js:1']]);
});

test('it works before the first commit, with aliases from the index, and in a worktree', async () => {
  using box = new Sandbox();
  const repo = box.repo('repo', '--object-format=sha256');
  repo.accepted('Layers', 'Yes', '--rule', 'FORBID_IMPORT: lib/pool');
  repo.write({
    'tsconfig.json': '{"compilerOptions":{"paths":{"db":["lib/pool"]}}}',
    'a.ts': 'import "db";',
  });
  assert.equal(await placesIn(repo), ['a.ts:1']);
  repo.git('add', '-A');
  assert.equal(await placesIn(repo.write({ 'tsconfig.json': '{}' }), 'staged'), ['a.ts:1']);
  repo.commit('Start').git('worktree', 'add', '-q', '../side');
  assert.equal(await placesIn(box.folder('side').write({ 'b.ts': 'import "./lib/pool";' })), [
    'b.ts:1',
  ]);
});

test('an edit that is not on disk yet is judged against the file that is', async () => {
  using box = new Sandbox();
  const repo = guardedRepo(box).write({ 'old.js': BAD });
  const project = await openProject(repo.workspace());
  const changes = ['old.js', 'a.js/new.js'].map((path) =>
    buildFileChange(project, path, BAD + GOOD),
  );
  const { violations } = await guardChanges(project, changes);
  assert.equal(
    violations.map(({ path, why }) => [path, why]),
    [['a.js/new.js', 'it has no zones']],
  );
});

test('without the log the command exits 2, and the hook warns and passes', () => {
  using box = new Sandbox();
  const clone = box.clone(guardedRepo(box), 'clone').write({ 'a.js': BAD });
  clone.git('add', '-A');
  const [command, hook] = [
    clone.attempt(['guard', '--staged']),
    clone.attempt(['hook', 'pre-commit']),
  ];
  assert.equal([command.code, hook.code], [2, 0]);
  assert.match(hook.stderr, /not fetched/);
});

test('a file that leaves the index but not the disk is not new', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'a.js': 'FIXME;\n' }).commit('Start');
  repo.accepted('Tidy', 'No markers', '--rule', 'FORBID_LITERAL: FIXME');
  repo.git('rm', '-q', '--cached', 'a.js');
  assert.equal(repo.json('guard').violations, []);
});

test.run();
