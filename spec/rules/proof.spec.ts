import fc from 'fast-check';
import { RE2JS } from 're2js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RULE_KINDS, type Rule } from '../../lib/domain/rule.js';
import { proveRule } from '../../lib/enforce/proof/prove.js';
import { findMatchingGlob } from '../../lib/rules/glob.js';
import { parseRule } from '../../lib/rules/grammar.js';
import { LANGUAGES } from '../../lib/rules/languages.js';
import { ECOSYSTEMS } from '../../lib/rules/manifests.js';
import { SAMPLE_FILES } from '../../lib/rules/proof/places.js';
import { findSamplePath } from '../../lib/rules/proof/sample-path.js';
import { findSampleText } from '../../lib/rules/proof/sample-text.js';
import { type Files, treeOf } from '../support/rules.js';

async function stateOf(rule: string, files?: Files) {
  return (await proveRule(await parseRule(rule), { paths: [] }, files && treeOf(files))).state;
}

const within = (head: string, glob: string) => `${head}\n  include_paths: ["${glob}"]`;

const SOUND = [
  ...['ts', 'vue', 'py', 'go', 'rs', 'java', 'cs', 'kt', 'php', 'rb', 'swift', 'ipynb'].map((one) =>
    within('FORBID_IMPORT: app.db', `src/**/*.${one}`),
  ),
  'FORBID_IMPORT: {value: "*", except: [zod], allow: [type]}',
  within('FORBID_IMPORT: "*"', '**/*.go'),
  within('FORBID_IMPORT: Time.now', '**/*.rake'),
  within('FORBID_IMPORT: MudBlazor', '**/*.razor'),
  within('FORBID_IMPORT: src/core/mod.rs', 'src/**/*.rs'),
  within('FORBID_DEPENDENCY: symfony/http-client', '**/*.php'),
  'FORBID_IMPORT: {value: lodash, except: [lodash/fp]}',
  ...['package.json', 'Cargo.toml', 'requirements/*.txt', '**/*.csproj', 'pom.xml', '*.yml'].map(
    (one) => within('FORBID_DEPENDENCY: left', one),
  ),
  'FORBID_DEPENDENCY: {value: "*", except: [zod], in: manifest}',
  'FORBID_LITERAL: {value: "eval(", in: code}',
  'FORBID_PATTERN: (?i)^\\s*select\\s+\\*\\B$',
  'FORBID_PATTERN: \\p{Han}{3}\\b\\d',
  within('FORBID_PATH: **/*.sql', 'db/{a,b}/**'),
  'FORBID_PATH: {value: "src/**", except: ["**/*.ts", "src/x*"], on: added}',
  'FORBID_PATH: app/[locale]/(admin)',
  'REQUIRE_PATH: SECURITY.md',
  'FORBID_CODE: console.log($$$)',
  'FORBID_CODE: {value: "fmt.Println($$$)", language: go}',
  'FORBID_CODE: {value: "await $X", inside: "for (const $A of $B) { $$$ }"}',
  'FORBID_CODE: {value: "requests.get($URL, $$$, verify=False)", language: python}',
  'FORBID_COMMAND: git push --force',
  within('FORBID_COMMAND: npm install', 'web/**'),
  within('REQUIRE_CHANGE: db/migrations/**', 'db/**'),
  'REQUIRE_PATTERN: SPDX-License-Identifier',
  'REQUIRE_LAYERS: ui > core',
  'REQUIRE_LAYERS: shop.web > shop.db',
  within('REQUIRE_LAYERS: src/ui > src/core', '**/*.py'),
  within('REQUIRE_NAME: kebab-case', 'src/**/*.test.ts'),
  'REQUIRE_NAME: ^[a-z]',
  'FORBID_PATH: {value: "gen/**", by: agent}',
  ...['package.json', 'requirements.txt', 'Cargo.toml', 'go.mod', 'pom.xml', 'Gemfile'].map(
    (one) => `${within('FORBID_DEPENDENCY: left', one)}\n  versions: 20.1.x`,
  ),
  'REQUIRE_MESSAGE: ^.{0,72}(\\n|$)',
  'REQUIRE_MESSAGE: {value: "^fix: ", examples: {breaks: ["x\\n\\nfix: y"], passes: ["fixup! x"]}}',
  within('FORBID_MESSAGE: (?i)\\bwip$', 'src/**'),
];
test('a sound rule of every kind is proved', async () => {
  for (const rule of SOUND) assert.is(await stateOf(rule), 'fires', rule);
  assert.is(new Set(SOUND.map((rule) => rule.split(':')[0])).size, RULE_KINDS.length);
});

test('a rule that nothing could break is dead', async () => {
  for (const rule of [
    'FORBID_LITERAL: {value: a, include_paths: ["src/**/*.ts"], exclude_paths: [src]}',
    'FORBID_LITERAL: {value: a, in: code, include_paths: ["**/*.md"]}',
    within('FORBID_LITERAL: a', 'docs/adr/*.md'),
    within('FORBID_PATH: *.sql', 'db/**'),
    'FORBID_PATH: {value: "src/*.js", except: ["**/*.{js,ts}"]}',
    'FORBID_IMPORT: {value: lodash/fp, except: [lodash]}',
    'FORBID_DEPENDENCY: {value: "*", except: ["*"], in: manifest}',
    within('FORBID_IMPORT: a', '**/*.css'),
    'FORBID_PATTERN: $_GET',
    'REQUIRE_PATTERN: (SPDX)?',
    'REQUIRE_MESSAGE: ^(feat|fix)?',
    within('REQUIRE_CHANGE: db/**', 'db/schema.sql'),
    'FORBID_CODE: {value: "f($A)", language: go, include_paths: ["**/*.py"]}',
  ])
    assert.is(await stateOf(rule), 'dead', rule);
});

test('a value that an earlier release stored as typed is dead, with its spelling', async () => {
  for (const [kind, value] of [
    ['FORBID_DEPENDENCY', '“moment”'],
    ['FORBID_DEPENDENCY', 'a:b:1.0'],
    ['FORBID_IMPORT', 'a.com/b/...'],
    ['FORBID_PATH', 'src/** (frozen)'],
  ]) {
    const proof = await proveRule({ kind, value } as Rule, { paths: [] });
    assert.match(JSON.stringify(proof), /"dead".*"Write /);
  }
});

test('where no witness can be built, an example proves it', async () => {
  const rule = 'FORBID_DEPENDENCY:\n  value: jason\n  include_paths: [mix.exs]';
  const example = { path: 'mix.exs', content: 'defp deps do\n  [{:jason, "~> 1.4"}]\nend\n' };
  assert.is(await stateOf(rule), 'unproved');
  assert.is(
    await stateOf(`${rule}\n  examples: ${JSON.stringify({ breaks: [example] })}`),
    'fires',
  );
});

test("examples are judged by the engine, with the repository's aliases", async () => {
  const judged = (value: string, examples: object, files?: Files) =>
    stateOf(
      value.replace(/: (.*)/, `: {value: "$1", examples: ${JSON.stringify(examples)}}`),
      files,
    );
  const file = { path: 'a.ts', content: 'import "#db";' };
  const aliased = { 'package.json': '{"imports": {"#db": "./src/store.ts"}}' };
  assert.is(await judged('FORBID_IMPORT: src/store', { breaks: [file] }, aliased), 'fires');
  assert.is(await judged('FORBID_IMPORT: src/store', { breaks: [file] }, {}), 'wrong');
  assert.is(await judged('FORBID_LITERAL: import', { passes: [file] }), 'wrong');
  assert.is(await judged('REQUIRE_PATH: *.ts', { breaks: [file], passes: [file] }), 'fires');
  const lines = { breaks: ['cd a && CI=1 npm install'], passes: ['echo npm install'] };
  assert.is(await judged('FORBID_COMMAND: npm install', lines), 'fires');
  assert.is(await judged('FORBID_COMMAND: npm ci', lines), 'wrong');
});

test('a rule is idle where no file here could break it', async () => {
  const lua = { 'src/a.lua': '', 'README.md': '' };
  for (const [rule, files, state] of [
    ['FORBID_IMPORT: a', lua, 'idle'],
    ['FORBID_IMPORT: a', { ...lua, tool: '#!/usr/bin/env python\n' }, 'fires'],
    ['FORBID_IMPORT: a', { 'README.md': '' }, 'fires'],
    [within('FORBID_IMPORT: a', 'src/**'), { ...lua, 'b.ts': '' }, 'idle'],
    [within('FORBID_LITERAL: a', 'src/**'), lua, 'fires'],
    [within('FORBID_LITERAL: a', 'Src/**'), lua, 'idle'],
    [within('FORBID_PATH: old/**', 'old/**'), lua, 'fires'],
    ['FORBID_CODE: {value: "f($A)", language: go}', { 'a.py': '' }, 'idle'],
  ] as const)
    assert.is(await stateOf(rule, files), state, rule);
});

test('every language and manifest has a sample file', () => {
  const manifests = ECOSYSTEMS.flatMap((one) => one.manifests).filter(({ mark }) => !mark);
  for (const { files } of [...LANGUAGES, ...manifests])
    assert.ok(
      SAMPLE_FILES.some((name) => files.test(name)),
      String(files),
    );
});

test('a sample path matches as asked, and none is claimed only where there is none', async () => {
  const segment = fc.constantFrom('a', 'b', 'a.b', '*', '**', '*.b', 'a*', '?', '{a,b}', '*.{a,b}');
  const glob = fc.array(segment, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'));
  const names = ['a', 'b', 'c', 'a.b', 'c.a', 'c.b', 'ac'];
  const deeper = (paths: string[]) => paths.flatMap((one) => names.map((name) => `${one}/${name}`));
  const paths = [...names, ...deeper(names), ...deeper(deeper(names))];
  const holds = fc.asyncProperty(
    glob,
    glob,
    fc.array(glob, { maxLength: 2 }),
    async (a, b, none) => {
      const has = async (globs: string[], path: string) => !!(await findMatchingGlob(globs, path));
      const fits = async (path: string) =>
        (await has([a], path)) && (await has([b], path)) && !(await has(none, path));
      const { path, isNone } = findSamplePath([[a], [b]], none);
      if (path !== null) assert.ok(await fits(path), path);
      // `a/**` also matches a file called `a`, which no sample stands for.
      if (!isNone || [a, b].some((one) => one.endsWith('/**'))) return;
      for (const one of paths) assert.not.ok(await fits(one), one);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 200 });
});

test('a sample text matches, and none is claimed only where there is none', () => {
  const piece = fc.constantFrom(
    ...'a b ^ $ \\b \\B \\n \\s [^a] . (a|-) b* \\d? \\A \\z (?i)'.split(' '),
  );
  const letters = ['', 'a', 'b', '-', '\n', '1'];
  const longer = (texts: string[]) => texts.flatMap((one) => letters.map((last) => one + last));
  const texts = longer(longer(longer(letters))).filter(Boolean);
  const holds = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
    const regex = RE2JS.compile(pieces.join(''), RE2JS.MULTILINE);
    const text = findSampleText(regex);
    assert.is.not(text, undefined);
    const found = (text ? [text] : texts).some((one) => regex.matcher(one).find());
    assert.is(found, text !== null);
  });
  fc.assert(holds, { seed: 1, numRuns: 400 });
});

test.run();
