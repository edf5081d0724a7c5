import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { type ContextInput, findWorkContext } from '../../lib/app/context/context.js';
import { shop, workspaceIn } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
const repo = shop(box);
repo.accepted('Version the API', 'A prefix', '--scope', 'api');
repo.proposed('Cache the handlers', 'Redis', '--path', 'app/**');
test.after(() => box[Symbol.dispose]());

const titles = async (input: ContextInput, folder = repo) =>
  (await findWorkContext(workspaceIn(folder), input)).results.map(({ title }) => title);
const refusal = (input: ContextInput) =>
  titles(input).then(
    () => 'none',
    (error) => error.code,
  );

test('a file that does not exist gets the choice and the rules in force over it', () => {
  const { results, everywhere } = repo.json('context', 'app/handlers/new.py');
  const [{ number, status, matched, chosen, rules }, ...others] = results;
  assert.equal(
    [number, status, matched, chosen, others],
    [2, 'accepted', ['app/handlers/**'], 'Repositories', []],
  );
  assert.equal(rules, [{ kind: 'FORBID_LITERAL', value: 'SELECT' }]);
  assert.is(everywhere[0].rejected[0].option, 'MongoDB');
});

test('a path may be absolute, relative, written for Windows, or a folder', async () => {
  for (const path of [
    repo.path('app/handlers/a.py'),
    './app//handlers/a.py',
    'app\\handlers\\a.py',
    'app/',
    '.',
  ]) {
    assert.equal(await titles({ paths: [path] }), ['Thin handlers'], path);
  }
  assert.equal(await titles({ paths: ['../app/handlers/a.py'] }, repo.at('src')), [
    'Thin handlers',
  ]);
  assert.equal(await titles({ paths: ['ap/'] }), []);
});

test('a scope matches whole segments only', async () => {
  assert.equal(await titles({ paths: ['src/api/users.ts'] }), ['Version the API']);
  assert.equal(await titles({ scopes: ['API'] }), ['Version the API']);
  assert.equal(await titles({ paths: ['src/rapid.ts'], scopes: ['capital'] }), []);
});

test('a task finds what it names and what rules it out, paths first', async () => {
  const task = 'Keep sessions in MongoDB, starting with app/handlers/login.py.';
  assert.equal(await titles({ task }), ['Thin handlers', 'One data store']);
  const limited = await findWorkContext(workspaceIn(repo), { task, limit: 1 });
  assert.equal([limited.results.length, limited.omitted], [1, 1]);
  assert.match(
    (await findWorkContext(workspaceIn(repo), { task: 'draw a logo' })).note ?? '',
    'not approval',
  );
});

test('a task finds a decision by one telling word', async () => {
  repo.accepted('Use Vitest for tests', 'Vitest');
  assert.equal(await titles({ task: 'upgrade vitest' }), ['Use Vitest for tests']);
});

test('a folder has what governs its files, and one with no file has all that could', async () => {
  const other = box.repo('folders').write({
    'src/engine/deep/loader.ts': '',
    'src/engine/billing.js': '',
    'packages/api/src/a.ts': '',
  });
  other.accepted('Typed', 'Yes', '--path', 'src/**/*.ts');
  other.accepted('Logged', 'Yes', '--path', 'packages/*/src/**');
  other.accepted('Queried', 'Yes', '--path', '**/*.sql');
  other.accepted('Billed', 'Yes', '--scope', 'billing');
  const rule =
    'FORBID_LITERAL: {value: TODO, include_paths: [src/**], exclude_paths: [src/engine]}';
  other.accepted('Finished', 'Yes', '--rule', rule);
  for (const [folder, expected] of Object.entries({
    'src/engine': ['Billed', 'Typed'],
    'packages/api': ['Logged'],
    'packages/new/': ['Logged', 'Queried'],
    src: ['Billed', 'Finished', 'Typed'],
  }))
    assert.equal((await titles({ paths: [folder] }, other)).sort(), expected, folder);
});

test('bad input and input past a limit are refused', async () => {
  assert.is(await refusal({ paths: ['../outside'] }), 'bad-input');
  assert.is(await refusal({ limit: 0 }), 'usage');
  assert.is(await refusal({ paths: Array(1000).fill('a') }), 'none');
  assert.is(await refusal({ paths: Array(1001).fill('a') }), 'limit');
  assert.is(await refusal({ task: 'a'.repeat(256 * 1024) }), 'none');
  assert.is(await refusal({ task: 'a'.repeat(256 * 1024 + 1) }), 'limit');
});

test('a superseded decision no longer applies', async () => {
  repo.accepted('Fat handlers', 'SQL', '--path', 'app/handlers/**', '--supersedes', '2');
  assert.equal(await titles({ paths: ['app/handlers/a.py'] }), ['Fat handlers']);
});

test.run();
