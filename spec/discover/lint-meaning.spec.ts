// `npm run linters` checks results like these against the real linters.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { discover } from '../../lib/app/discover/discover.js';
import { doubtBrokenBans } from '../../lib/discover/lint/doubt.js';
import { assertBans, linted } from '../support/lint.js';
import { treeOf } from '../support/rules.js';
import { Sandbox } from '../support/sandbox.js';

const SPECIFIERS = 'kit kit/a kit/a/b Kit/a @kit/a @kit/a/b @kit/a/b/c @kit/b #kit/a'.split(' ');

function configure(linter: string, options: object, level = 'error') {
  const style = { noRestrictedImports: { level, options } };
  return linter === 'biome'
    ? { 'biome.json': JSON.stringify({ linter: { rules: { style } } }) }
    : {
        [`.${linter}rc.json`]: JSON.stringify({
          rules: { 'no-restricted-imports': [level, options] },
        }),
      };
}

test('a pattern stops what its own linter stops, or is not sure', async () => {
  const code = { 'src/a.ts': SPECIFIERS.map((name) => `import '${name}';`).join('\n') };
  for (const [linter, pattern, stopped] of [
    ['eslint', '@kit/*/*/*', '@kit/a/b/c'],
    ['eslint', '@kit/*/*', '@kit/a/b @kit/a/b/c'],
    ['eslint', 'kit/*', 'kit/a kit/a/b Kit/a'],
    ['eslint', '@kit/* !@kit/a', '@kit/b'],
    ['eslint', '!@kit/b @kit/b', '@kit/b'],
    ['eslint', 'kit !kit/a', 'kit kit/a kit/a/b'],
    ['eslint', 'kit/* !kit/a', ''],
    ['eslint', '@kit/*/*/* !@kit/a/b/*', ''],
    ['eslint', '#kit/*', ''],
    ['eslint', /^kit$|\/c$/, 'kit @kit/a/b/c'],
    ['oxlint', 'kit', 'kit'],
    ['oxlint', 'kit/*', 'kit/a Kit/a'],
    ['biome', 'kit/*', 'kit/a'],
    ['biome', 'kit kit/**', 'kit kit/a kit/a/b'],
    ['biome', '@kit/*', '@kit/a @kit/b'],
  ] as const) {
    const entry =
      typeof pattern === 'string' ? { group: pattern.split(' ') } : { regex: pattern.source };
    const { sure, leads, unseen } = await linted(configure(linter, { patterns: [entry] }), code);
    const names = SPECIFIERS.filter((_, at) => sure.has(`src/a.ts:${at + 1}`));
    assert.is(names.join(' '), stopped, `${linter} ${pattern}`);
    assert.ok(leads.length + unseen.length > 0, `${linter} ${pattern} was dropped in silence`);
  }
});

test('a ban on a member keeps to its spelling, and says that it passes `import *`', async () => {
  const { leads } = await assertBans(
    configure('eslint', { paths: [{ name: 'fs', importNames: ['rm'] }] }),
    { 'a.ts': 'export { rm } from "fs"; // no\nimport { rm } from "node:fs";' },
  );
  assert.match(leads[0].caveats.join(' '), 'import * as');
});

test("Ruff's globs cross folders and start at their own config, and it has default excludes", async () => {
  const config = `[lint]
select = ["TID251"]
flake8-tidy-imports.banned-api.old.msg = "No."
per-file-ignores = { "pkg/tests/**" = ["TID"], "*/gen/*" = ["TID"], "docs" = ["TID"] }`;
  const stopped = ['pkg/a.py', 'gen/a.py', 'docs/a.py'].map((path) => [path, 'import old # no']);
  const spared = ['pkg/tests/a.py', 'a/b/gen/a.py', 'pkg/b/gen/a.py', 'dist/a.py', '.nox/a.py'];
  await assertBans(
    { 'ruff.toml': config, 'pkg/ruff.toml': 'extend = "../ruff.toml"' },
    Object.fromEntries([...stopped, ...spared.map((path) => [path, 'import old'])]),
  );
});

test("an example's own config lifts the team's ban, unless it extends the team's", async () => {
  await assertBans(
    {
      'ruff.toml': '[lint]\nselect = ["TID"]\nflake8-tidy-imports.banned-api.old.msg = "No."',
      'examples/own/ruff.toml': 'line-length = 80',
      'examples/kin/ruff.toml': 'extend = "../../ruff.toml"',
    },
    { 'examples/own/a.py': 'import old', 'examples/kin/a.py': 'import old # no' },
  );
});

test('a Go ban spares vendor and testdata, and says what else the linter passes over', async () => {
  const main = { allow: ['$gostd', 'log/slog'], deny: [{ pkg: 'log' }, { pkg: 'io/*' }] };
  const settings = { depguard: { rules: { main } }, forbidigo: { forbid: ['^panic$'] } };
  const linters = { enable: Object.keys(settings), settings };
  const { leads } = await assertBans(
    { '.golangci.json': JSON.stringify({ version: '2', linters }) },
    {
      'a.go': 'package a\nimport "io/fs"\nimport "log/slog" // no\nfunc f() { panic(1) } // no',
      'vendor/example.org/b/a.go': 'package a\nfunc f() { panic(1) }',
      'a/testdata/a.go': 'package a\nimport "log"',
    },
  );
  assert.match(leads[0].caveats.join(' '), /prefix.*generated/);
});

const repeat = (text: string, count = 5) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/f${at}.js`, text]));

test('a ban is doubtful only if many places break it with no suppression', async () => {
  const paths = [{ name: 'kit', importNames: ['a'] }];
  const plain = "import {\n  b,\n  a,\n} from 'kit';";
  const next = '// eslint-disable-next-line\n';
  for (const [code, level, wanted] of [
    [repeat(plain), 'error', 'low'],
    [repeat(`${next}f();\n${plain}`), 'error', 'low'],
    [repeat(plain, 4), 'error', 'high'],
    [repeat(plain), 'warn', 'high'],
    [repeat(next + plain), 'error', 'high'],
    [repeat("import { a } from 'kit'; // eslint-disable-line"), 'error', 'high'],
    [repeat(`/* eslint-disable */\nf();\n${plain}`), 'error', 'high'],
  ] as const) {
    const { leads } = await linted(configure('eslint', { paths }, level));
    const tried = await doubtBrokenBans(leads, treeOf(code), Number.POSITIVE_INFINITY);
    assert.is(tried.leads[0].confidence, wanted, `${level} ${code['src/f0.js']}`);
  }
  const { leads } = await linted(configure('eslint', { paths }));
  const late = await doubtBrokenBans(leads, treeOf(repeat(plain)), 0);
  assert.match(late.leads[0].caveats.join(' '), 'only part');
});

test('neither discover nor init offers such a ban as sure, and both say why', async () => {
  using box = new Sandbox();
  const config = configure('eslint', { paths: ['kit', 'left-pad'] });
  const repo = box.repo().write({ ...config, ...repeat("import 'kit';") });
  for (const quick of [{}, { withinMs: 6000 }]) {
    const input = { from: ['lint'], dryRun: true, ...quick };
    const { found, more, unseen } = await discover(repo.workspace(), input);
    assert.equal([found.map(({ title }) => title), more.low], [['Do not import left-pad'], 1]);
    assert.match(unseen[0], /"Do not import kit" is doubtful.*src\/f0\.js:1/);
  }
});

test.run();
