import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findWorkContext } from '../../lib/app/context/context.js';
import { why } from '../../lib/app/links/why.js';
import { show } from '../../lib/app/read/show.js';
import { Sandbox } from '../support/sandbox.js';

test('flags and labels are taken as people type them', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  repo.accepted('One', 'Yes', '--kind', 'Decision');
  repo.accepted('Two');
  assert.is(repo.json('list', '--status', 'Accepted').length, 2);
  assert.match(repo.attempt(['list', '--status', 'Done']).text, /Done.*accepted/s);
  assert.is(repo.json('show', 'adr', '2').title, 'Two');
  assert.is(repo.json('show', 'ADR #2').title, 'Two');
  assert.match(repo.attempt(['show', 'rfc', '2']).text, /ADR-2/);
  assert.is(repo.attempt(['deprecate', 'JIRA-2']).code, 2);
  const waive = (until: string) =>
    repo.attempt(['waive', 'ADR', '1', '--path', 'a', '--reason', 'r', '--until', until]).text;
  assert.match(waive('31 Dec 2097'), /until 2097-12-31/);
  assert.match(waive('03/04/2097'), /ambiguous/);
  repo.decide('deprecate', 'adr', '1', 'adr', '2');
  assert.is(repo.json('list', '--status', 'DEPRECATED').length, 2);
});

test('a path may have backslashes, and a JSON file comments', () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'src/a.js': 'export {};\n',
    'docs/adr/0001-dates.md': '# 1. Dates\n\nStatus: accepted\n',
    'draft.json':
      '// draft\n{"title": "Links", /* so far */ "chosen": "https://a.test // b"} // end',
  });
  repo.commit('Start');
  assert.is(repo.json('why', 'src\\a.js:1').path, 'src/a.js');
  assert.is(repo.json('import', 'docs\\adr').records.length, 1);
  assert.is(repo.json('propose', '--file', 'draft.json').chosen, 'https://a.test // b');
});

test('a label or a path is found however it was pasted', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({
    'src/a b.js': 'export {};\n',
    'docs/adr/0007-dates.md': '# 7. Dates\n\nStatus: accepted\n',
  });
  repo.commit('Start').decide('import');
  for (const typed of [
    '(ADR–007),',
    '“ADR-7”',
    '**7**',
    '７',
    'ADR-007\u200b:',
    'docs/adr/0007-dates.md',
  ])
    assert.is((await show(repo.workspace(), typed)).decision.title, 'Dates', typed);
  repo.accepted('Scripts', 'Yes', '--path', 'src/*.js');
  const link = pathToFileURL(repo.path('src/a b.js')).href;
  for (const typed of ['“src/a b.js”', ' src\\a b.js:1-3', 'src/a b.js#L1', '@src/a b.js', link]) {
    const { results } = await findWorkContext(repo.workspace(), { paths: [typed] });
    assert.is(results[0]?.title, 'Scripts', typed);
    assert.is((await why(repo.workspace(), typed)).path, 'src/a b.js', typed);
  }
  assert.match(repo.json('context', 'SRC/a b.js').note, 'does not exist');
  assert.is(repo.json('deprecate', '7,8').length, 2);
});

test('a glob typed in a subfolder is taken from there, or warned of', () => {
  using box = new Sandbox();
  const web = box.repo().write({ 'web/ui/a.js': '1;\n', 'lib/b.js': '1;\n' }).at('web');
  const flags = ['.', './ui/**', '../lib', './lib/*.js', 'lib/**'].flatMap((glob) => [
    '--path',
    glob,
  ]);
  assert.equal(web.proposed('One', 'Yes', ...flags).paths, [
    'web',
    'web/ui/**',
    'lib',
    'lib/*.js',
    'lib/**',
  ]);
  assert.match(
    web.attempt(['propose', 'Two', '--chosen', 'Yes', '--path', 'ui']).stderr,
    'write web/ui.',
  );
});

test('a pattern for commit messages is not taken for one that every file must hold', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'a.js': '1;\n' });
  const outcome = (value: string, ...flags: string[]) => {
    const rule = `REQUIRE_PATTERN: ${value}`;
    const { code, stderr } = repo.attempt([
      'propose',
      'T',
      '--chosen',
      'Yes',
      '--rule',
      rule,
      ...flags,
    ]);
    return [code, stderr.includes('REQUIRE_MESSAGE')];
  };
  assert.equal(outcome('^(feat|fix): '), [2, true]);
  assert.equal(outcome('SHOP-\\d+'), [2, true]);
  assert.equal(outcome('Copyright'), [0, true]);
  assert.equal(outcome('SHOP-\\d+', '--path', '**'), [0, false]);
});

test.run();
