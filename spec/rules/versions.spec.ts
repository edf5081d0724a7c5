import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseRule } from '../../lib/rules/grammar.js';
import { compareWithRange, type Overlap } from '../../lib/rules/manifests/version-range.js';
import { ECOSYSTEMS } from '../../lib/rules/manifests.js';
import { Agent, bash } from '../support/agent.js';
import { broken, decisionWith, type Files, verdictOn } from '../support/rules.js';
import { Sandbox } from '../support/sandbox.js';

const ceiling = (value: string, versions = '>=5') => ({ FORBID_DEPENDENCY: value, versions });

/** For each ecosystem, ranges that lie in `>=5`, that lie outside it, and that do neither. */
const RANGES: Record<string, Record<Overlap, string[]>> = {
  npm: {
    inside: ['5', '^5.0.0', '~6.1', '5.x', '>4', '5.0.0-rc.1', '5 || 6', '5.1 - 7', '>= 5 < 6'],
    outside: ['^4.9.0', '4.x', '<5', '<=4', '3 - 4', '^0.5.0', '^3 || ^4'],
    unknown: ['*', '', 'latest', '>=4', '^4 || ^5', '4 - 5', 'workspace:*', 'file:../a'],
  },
  pypi: {
    inside: ['==5', '==5.*', '~=5.1', '>=5,<6', '===5.1', '==5.0rc1', '^5.1', '>=4,!=4.*'],
    outside: ['~=4.2', '~=4.2.9', '>=4, <5', '==4.2.post1', '<=4.9', '~4.2'],
    unknown: ['>4', '<=5', '!=5.0', '==1!5'],
  },
  cargo: { inside: ['5', '=5.1', '>4'], outside: ['4.1', '>=4, <5', '4.*'], unknown: ['*'] },
  go: {
    inside: ['v5.0.0', 'v5', 'v6.1.0+incompatible'],
    outside: ['v4.9.9', 'v0.0.0-20240101000000-abcdef123456'],
    unknown: ['master', '5e1f00d'],
  },
  maven: {
    inside: ['5.3.RELEASE', '33.0-jre', '[5,6)', '[5.1]', '5.+', '[5,6),[7,)'],
    outside: ['4.9-SNAPSHOT', '[4,5)', '(,4.9]', '[4.0,5.0['],
    unknown: ['[4,5]', '(4,)', '+', 'latest.release', '$spring'],
  },
  gem: { inside: ['5.0.4.3', '~> 5'], outside: ['~> 4.1', '>= 4, < 5'], unknown: ['> 4'] },
  composer: {
    inside: ['^5.0', '5.*', '^5@dev', 'v5.1.0'],
    outside: ['~4.1', '^3|^4', '>=4 <5', '3.0 - 4'],
    unknown: ['^4 | ^5', 'dev-main'],
  },
  nuget: { inside: ['5.0.0.1', '5.*', '[5.0, )'], outside: ['4.3.0'], unknown: ['*'] },
  conda: { inside: [], outside: [], unknown: ['=5'] },
};

function compare(name: string, version: string, versions: string): Overlap {
  const ecosystem = ECOSYSTEMS.find((one) => one.name === name);
  assert.ok(ecosystem, name);
  return compareWithRange({ ecosystem, name: 'a', version }, versions);
}

test("a range is read in its ecosystem's syntax", () => {
  for (const [name, overlaps] of Object.entries(RANGES))
    for (const [overlap, versions] of Object.entries(overlaps))
      for (const version of versions)
        assert.is(compare(name, version, '>=5'), overlap, `${name} ${version}`);
});

test('the same text can be another range in another ecosystem', () => {
  const compareAll = (version: string, ...names: string[]) =>
    names.map((name) => compare(name, version, '>=4.5'));
  assert.equal(compareAll('4.1', 'npm', 'cargo'), ['outside', 'unknown']);
  assert.equal(compareAll('~4.1', 'npm', 'composer'), ['outside', 'unknown']);
  assert.is(compare('npm', '>=5 <7', '5 || 6'), 'inside');
  assert.is(compare('gem', '7.0.4.3', '<7.0.4.4'), 'inside');
  assert.is(compare('npm', '^19.1.0', '!=19'), 'outside');
});

const pom = (body: string) => `<project>${body}</project>`;
const coordinates = (version: string) =>
  `<groupId>g</groupId><artifactId>a</artifactId><version>${version}</version>`;
const managed = `<dependencies><dependency>${coordinates(`\${v}`)}</dependency></dependencies>`;

/** Each manifest gives the package `a` a version in place of N. */
const MANIFESTS: [path: string, text: string, name?: string][] = [
  ['package.json', '{"dependencies": {"a": "^N.0.0"}}'],
  ['package.json', '{"dependencies": {"b": "npm:a@N"}}'],
  ['package.json', '{"dependencies": {"a": "4"}, "overrides": {"a": "N"}}'],
  ['package.json', '{"pnpm": {"overrides": {"ui>a@<3": "N"}}}'],
  ['pnpm-workspace.yaml', 'catalog:\n  a: ^N'],
  ['requirements.txt', 'A[x] == N.1 ; python_version > "3.9" \\\n  --hash=sha256:0'],
  ['pyproject.toml', '[project]\ndependencies = ["a (~=N.1)"]'],
  ['pyproject.toml', '[tool.poetry.dependencies]\na = { version = "^N.1" }'],
  ['Pipfile', '[packages]\na = "==N.1"'],
  ['Cargo.toml', '[workspace.dependencies]\nb = { package = "a", version = "N" }'],
  ['go.mod', 'require x.org/a/vN vN.1.0', 'x.org/a'],
  ['go.mod', 'require x.org/a v4.0.0\nreplace x.org/a v4.0.0 => x.org/a vN.0.0', 'x.org/a'],
  ['pom.xml', pom(`<properties><v>N.1</v></properties>${managed}`)],
  [
    'pom.xml',
    pom(`<properties><v>N</v></properties><dependencyManagement>${managed}</dependencyManagement>`),
  ],
  ['pom.xml', pom(`<parent>${coordinates('N')}</parent>`)],
  ['build.gradle.kts', 'val v = "N.1"\napi("g:a:$v:tests")'],
  ['build.gradle', "api group: 'g', name: 'a', version: 'N.1'"],
  [
    'libs.versions.toml',
    '[versions]\nv = "N"\n[libraries]\nx = {module = "g:a", version.ref = "v"}',
  ],
  ['libs.versions.toml', '[libraries]\nx = "g:a:N"'],
  ['Gemfile', 'gem "a", "~> N.1", ">= N.1.2", require: false'],
  ['composer.json', '{"require": {"v/a": "~N.1"}}', 'v/a'],
  ['A.csproj', '<Project><PackageReference Include="A" Version="N.0.0" /></Project>'],
  [
    'Directory.Packages.props',
    '<P><PropertyGroup><V>N</V></PropertyGroup><PackageVersion Include="A" Version="$(V)" /></P>',
  ],
];

async function judge(rule: object, after: Files, before?: Files): Promise<string> {
  const { violations, unchecked } = await verdictOn(await decisionWith([rule]), after, before);
  if (violations.length > 0) return 'blocked';
  return unchecked.length > 0 ? 'not checked' : 'passed';
}

test('raising a version past the ceiling is a new violation, in each kind of manifest', async () => {
  for (const [path, text, name = 'a'] of MANIFESTS) {
    const at = (major: number) => ({ [path]: text.replace(/N(?![a-z])/g, String(major)) });
    const outcomes = [
      await judge(ceiling(name), at(4)),
      await judge(ceiling(name), at(5), at(4)),
      await judge(ceiling(name), at(6), at(5)),
    ];
    assert.equal(outcomes, ['passed', 'blocked', 'passed'], text);
  }
});

test('a version that cannot be told is not checked, once, and an import passes', async () => {
  const declare = (a: string, b = '1') => ({
    'package.json': JSON.stringify({ dependencies: { a, b } }),
  });
  const rule = ceiling('a');
  assert.is(await judge(rule, declare('>=4'), declare('^4')), 'not checked');
  assert.is(await judge(rule, declare('>=4', '2'), declare('>=4')), 'passed');
  assert.is(await judge(rule, declare('^5'), declare('>=4')), 'blocked');
  assert.is(await judge(rule, { 'pubspec.yaml': 'dependencies: {a: ^5.0.0}' }), 'not checked');
  assert.is(await judge(rule, declare('catalog:')), 'passed');
  assert.is(await judge(rule, { 'Cargo.toml': '[dependencies]\na.workspace = true' }), 'passed');
  assert.is(await judge(rule, { 'b.js': 'import "a";' }), 'passed');
  const pinned = { 'package.json': '{"overrides": {"a": "5"}}' };
  assert.equal(await broken('FORBID_DEPENDENCY: a', pinned), []);
});

test('a range is read with curly quotes, or with none', async () => {
  for (const typed of ['>=20', '“>=20”']) {
    const rule = await parseRule(`FORBID_DEPENDENCY: {value: react, versions: ${typed}}`);
    assert.is(rule.versions, '>=20');
  }
});

test('a range that nothing lies in, or that cannot be compared, is refused', async () => {
  for (const versions of ['latest', '>=5 <4', '>=5.0.0-rc.1', '5 or later']) {
    const error = await parseRule(ceiling('a', versions)).catch((thrown) => thrown);
    assert.is(error.code, 'bad-rule', versions);
  }
});

test("an agent's install is judged by its version, and the package is not ruled out", async () => {
  using box = new Sandbox();
  const repo = box.repo('shop').write({ 'package.json': '{"dependencies": {"react": "^19.0.0"}}' });
  const rules = ['react, versions: ">=20"', 'django, versions: ">=5"', 'rails, versions: "8"'];
  const flags = rules.flatMap((rule) => ['--rule', `FORBID_DEPENDENCY: {value: ${rule}}`]);
  repo.accepted('Ceilings', 'React 19, Django 4 and Rails 7', ...flags);
  const agent = new Agent(repo.commit('Start'));
  for (const [line, verdict] of [
    ['npm i react@20', 'deny'],
    ['pnpm add ui@npm:react@^20.1', 'deny'],
    ["pip install 'Django[argon2]==5.1'", 'deny'],
    ['poetry add django@^5', 'deny'],
    ['bundle add rails -v "~> 8.0"', 'deny'],
    ['npm i react@19.2', undefined],
    ["pip install 'django<5'", undefined],
  ] as const)
    assert.is(await agent.verdict(bash(line)), verdict, line);
  const input = JSON.stringify(bash('npm i react@latest'));
  assert.match(repo.attempt(['hook', 'guard'], { input }).text, /not checked.*>=20/);
  assert.not.match(repo.decide('check', 'react'), /^(?:Possibly r|R)uled out/);
});

test.run();
