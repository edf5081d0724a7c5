import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseRule } from '../../lib/rules/grammar.js';
import { Agent, bash, edit, write } from '../support/agent.js';
import { broken } from '../support/rules.js';
import { Sandbox } from '../support/sandbox.js';

const ADDED = 'FORBID_PATH: {value: "src/**/*.js", on: added}';
const HEADED = 'REQUIRE_PATTERN: {value: "^// SPDX", include_paths: ["src/**"]}';
const MIGRATED = 'REQUIRE_CHANGE: {value: "db/migrations/**", include_paths: [db/schema.sql]}';
const BODY = 'export const one = 1;\nexport const two = 2;\n';
const HEAD = '// SPDX: MIT\n';

const renamed = (from: string, path: string, before: string, after = before) => [
  { from, path, before, after },
];

test('on: added counts a new file, and one that moves in', async () => {
  assert.equal(await broken(ADDED, { 'src/a.js': '' }), ['src/a.js:1']);
  assert.equal(await broken(ADDED, { 'src/a.js': '2' }, { 'src/a.js': '' }), []);
  assert.equal(await broken(ADDED, renamed('src/a.js', 'src/b.js', BODY)), []);
  assert.equal(await broken(ADDED, renamed('src/a.ts', 'src/a.js', BODY)), ['src/a.js:1']);
  const merged = [{ path: 'src/a.js', before: null, after: '2', merged: ['1'] }];
  assert.equal(await broken(ADDED, merged), []);
});

test('a move that git has not paired is no new file, and its copy is', async () => {
  const moved = { 'src/a.js': null, 'src/b.js': `${BODY}3;\n` };
  for (const rule of [ADDED, HEADED]) {
    assert.equal(await broken(rule, moved, { 'src/a.js': BODY }), []);
    const copied = { ...moved, 'src/c.js': BODY };
    assert.equal(await broken(rule, copied, { 'src/a.js': BODY }), ['src/c.js:1']);
    assert.equal(await broken(rule, moved, { 'src/a.js': 'other();\n' }), ['src/b.js:1']);
  }
});

test('except lets paths pass, and makes "*" an allow-list', async () => {
  const rule = 'FORBID_PATH: {value: "*", except: ["src/**", README.md]}';
  const files = { 'src/a': '1', 'README.md': '1', 'lib/a': '1', b: '1' };
  assert.equal(await broken(rule, files), ['b:1', 'lib/a:1']);
});

test('a required pattern is asked of a new file, and may not be lost', async () => {
  const old = { 'src/has.js': HEAD + HEAD, 'src/lacks.js': BODY };
  const passing = { 'src/has.js': HEAD, 'src/lacks.js': '3', 'src/new.js': HEAD, 'lib/a.js': '1' };
  assert.equal(await broken(HEADED, passing, old), []);
  assert.equal(await broken(HEADED, { 'src/has.js': null }, old), []);
  for (const text of [BODY, '']) {
    assert.equal(await broken(HEADED, { 'src/has.js': text }, old), ['src/has.js:1']);
    assert.equal(await broken(HEADED, { 'src/new.js': text }, old), ['src/new.js:1']);
  }
  assert.equal(await broken(HEADED, renamed('src/a.js', 'src/b.js', BODY)), []);
  assert.equal(await broken(HEADED, renamed('src/a', 'src/b', HEAD + BODY, BODY)), ['src/b:1']);
  assert.equal(await broken(HEADED, renamed('lib/a.js', 'src/a.js', BODY)), ['src/a.js:1']);
  const image = { path: 'src/a.png', before: null, after: '', opaque: 'binary' as const };
  assert.equal(await broken(HEADED, [image]), []);
});

test('in: code does not take a comment for the required text', async () => {
  const rule = 'REQUIRE_PATTERN: {value: "use strict", in: code}';
  assert.equal(await broken(rule, { 'a.js': '// use strict', 'b.js': '"use strict";' }), [
    'a.js:1',
  ]);
});

test('an edit that shows only part of a file is not asked for the pattern', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'src/has.js': HEAD + BODY, head: HEAD });
  repo.accepted('Headers', 'SPDX', '--rule', HEADED);
  const agent = new Agent(repo.commit('Start'));
  const verdicts = [
    [write('src/new.js', BODY), 'deny'],
    [edit('src/has.js', HEAD, ''), 'deny'],
    [bash('echo 1 > src/new.js'), 'deny'],
    [edit('src/has.js', 'one', 'uno'), undefined],
    [write('src/new.js', ''), undefined],
    [bash('cp head src/new.js && echo 1 >> src/new.js'), undefined],
  ] as const;
  for (const [tool, verdict] of verdicts)
    assert.is(await agent.verdict(tool), verdict, JSON.stringify(tool));
});

test('any change to a covered file calls for its companion', async () => {
  const old = { 'db/schema.sql': 'a', 'db/migrations/1.sql': 'a' };
  for (const text of ['b', null])
    assert.equal(await broken(MIGRATED, { 'db/schema.sql': text }, old), ['db/schema.sql:1']);
  assert.equal(await broken(MIGRATED, renamed('db/schema.sql', 'a.sql', 'a')), ['db/schema.sql:1']);
  assert.equal(
    await broken(MIGRATED, { 'db/schema.sql': 'b', 'db/migrations/2.sql': '' }, old),
    [],
  );
  assert.equal(await broken(MIGRATED, { 'db/schema.sql': 'a' }, old), []);
  const onlyMode = { 'db/schema.sql': 'b', 'db/migrations/1.sql': 'a' };
  assert.equal(await broken(MIGRATED, onlyMode, old), ['db/schema.sql:1']);
});

test('a missing companion passes an edit, warns a commit, and stops a turn, a range and a push', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'db/schema.sql': 'a' }).commit('Start');
  repo.git('remote', 'add', 'origin', box.repo('origin.git', '--bare').dir);
  repo.decide('init');
  repo.accepted('Migrations', 'One for each change', '--rule', MIGRATED);
  repo.commit('Adopt').git('push', '-q', '-u', 'origin', 'main');
  assert.is(repo.attempt(['guard', '--all']).code, 0);

  repo.git('switch', '-qc', 'side');
  const agent = new Agent(repo);
  await agent.hook('prompt', { prompt: 'Go' });
  assert.is(await agent.verdict(write('db/schema.sql', 'b')), undefined);
  repo.write({ 'db/schema.sql': 'b' });
  assert.match((await agent.hook('stop')).reason, 'REQUIRE_CHANGE: db/migrations/**');
  const committed = repo.run('git', ['commit', '-am', 'Schema']);
  assert.equal([committed.code, /Warning from/.test(committed.text)], [0, true]);
  assert.is(repo.attempt(['guard', '--range', 'main..HEAD']).code, 1);
  assert.match(repo.run('git', ['push', 'origin', 'side']).text, 'Blocked by');

  repo
    .write({ 'db/migrations/2.sql': 'b' })
    .commit('Migration')
    .git('push', '-q', 'origin', 'side');
  const next = new Agent(repo);
  await next.hook('prompt', { prompt: 'Mend a typo' });
  repo.write({ 'db/schema.sql': 'c' });
  assert.is(await next.hook('stop'), null, 'the branch has its migration');
  repo.commit('Typo').git('push', '-q', 'origin', 'side');
});

test('a new name must be in the style, and an old one may stay or move', async () => {
  const rule = 'REQUIRE_NAME: {value: PascalCase, include_paths: ["ui/**"], except: [index]}';
  const names = ['CartRow.test.tsx', 'Éclair.tsx', 'index.ts', '.gitkeep', 'cart-row.tsx'];
  const files = Object.fromEntries(names.map((name) => [`ui/${name}`, '']));
  assert.equal(await broken(rule, { ...files, 'db/a.ts': '' }), ['ui/cart-row.tsx:1']);
  assert.equal(await broken(rule, { 'ui/icons.tsx': '2' }, { 'ui/icons.tsx': '1' }), []);
  assert.equal(await broken(rule, renamed('ui/icons.tsx', 'ui/a/icons.tsx', BODY)), []);
  assert.equal(await broken(rule, renamed('ui/Icon.tsx', 'ui/icon.tsx', BODY)), ['ui/icon.tsx:1']);
  assert.equal(await broken(rule, renamed('db/a.ts', 'ui/a.ts', BODY)), ['ui/a.ts:1']);
});

test('a style is read as people type it, and an expression is for the whole name', async () => {
  for (const [style, good, bad] of [
    ['camelcase', 'cartRow2', 'CartRow'],
    ['Kebab Case', '2-cart-row', 'cart--row'],
    ['"snake_case"', '__init__', 'cart-row'],
    ['\\d{4}_[a-z]+', '0001_carts', '0001_cartsX'],
    ['^use[A-Z]', 'useCart', 'cart'],
  ]) {
    const files = { [`${good}.ts`]: '', [`${bad}.ts`]: '' };
    assert.equal(await broken(`REQUIRE_NAME: ${style}`, files), [`${bad}.ts:1`]);
  }
  for (const style of ['Train-Case', '*.test.ts', '^\\d+\\.sql$', 'ui/[A-Z].*', '(']) {
    const error = await parseRule(`REQUIRE_NAME: ${style}`).catch((thrown) => thrown);
    assert.is(error.code, 'bad-rule', style);
  }
});

test("by: agent stops an agent's own edit, and nothing that a generator or a person does", async () => {
  using box = new Sandbox();
  const repo = box.repo('shop').write({ 'gen/api.ts': 'one\n', 'a.ts': 'one\n' });
  const rule = 'FORBID_PATH: {value: "gen/**", by: agent}';
  repo.accepted('Generated client', 'Run the generator', '--rule', rule);
  const agent = new Agent(repo.commit('Start'));
  const stopped = [
    write('gen/new.ts', '1'),
    edit('gen/api.ts', 'one', 'two'),
    bash('echo two >> gen/api.ts'),
    bash("cd gen && sed -i '' s/one/two/ api.ts"),
    bash('perl -pi -e s/one/two/ a.ts gen/*.ts'),
  ];
  for (const tool of stopped) assert.is(await agent.verdict(tool), 'deny', JSON.stringify(tool));
  for (const line of [
    'node generate.js > gen/api.ts',
    'rm -r gen',
    'sed s/one/two/ gen/api.ts',
    'cd gen && sed -i s/one/two/ ../a.ts',
  ])
    assert.is(await agent.verdict(bash(line)), undefined, line);
  await agent.hook('prompt', { prompt: 'Generate the client' });
  repo.write({ 'gen/api.ts': 'two\n' });
  assert.is(await agent.hook('stop'), null);
  repo.commit('Generate');
  for (const flags of [['--range', 'HEAD~..HEAD'], ['--all']])
    assert.equal(repo.json('guard', ...flags).violations, []);
  assert.is(repo.json('guard', '--rule', rule).commits_checked, 0);
});

test.run();
