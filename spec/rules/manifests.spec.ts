import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { diffDependencies, listDependencies } from '../../lib/rules/manifests.js';
import { MANIFESTS } from '../support/manifests.js';
import { broken, decisionWith, verdictOn } from '../support/rules.js';

for (const [path, [text, names]] of Object.entries(MANIFESTS)) {
  test(`reads ${path}`, async () => {
    assert.is((await listDependencies(path, text)).map(({ name }) => name).join(' '), names);
  });
}

const NAMES: [value: string, path: string, text: string, blocks: boolean][] = [
  ['ruamel.yaml', 'requirements.txt', 'Ruamel_YAML==1', true],
  ['flask', 'requirements.txt', 'flask-login', false],
  ['once_cell', 'Cargo.toml', '[dependencies]\nonce-cell = "1"', true],
  ['x.org/a', 'go.mod', 'require x.org/a/v5 v5.0.0', true],
  ['x.org/a/v4', 'go.mod', 'require x.org/a/v5 v5.0.0', false],
  ['guava', 'build.gradle', "api 'com.google.guava:guava:1'", true],
  ['com.google.guava', 'build.gradle', "api 'com.google.guava:guava:1'", true],
  ['other:guava', 'build.gradle', "api 'com.google.guava:guava:1'", false],
  ['newtonsoft.json', 'A.csproj', '<PackageReference Include="Newtonsoft.Json" />', true],
  ['Serilog', 'A.csproj', '<PackageReference Include="Serilog.Sinks.File" />', false],
  ['Serilog.*', 'A.csproj', '<PackageReference Include="Serilog.Sinks.File" />', true],
  ['symfony', 'composer.json', '{ "require": { "symfony/yaml": "1" } }', true],
  ['yaml', 'composer.json', '{ "require": { "symfony/yaml": "1" } }', false],
  ['leaf', 'Package.swift', '.package(url: "git@github.com:vapor/Leaf.git", from: "1")', true],
  [
    'vapor/leaf',
    'Package.swift',
    '.package(url: "https://github.com/vapor/leaf", from: "1")',
    true,
  ],
  ['vapor', 'Package.swift', '.package(url: "https://github.com/vapor/leaf", from: "1")', false],
  ['Firebase', 'Podfile', "pod 'Firebase/Auth'", true],
  ['Firebase/Auth', 'Podfile', "pod 'Firebase/Core'\npod 'Firebase/Auth'", true],
  ['Firebase/Auth', 'Podfile', "pod 'Firebase/Core'", false],
  ['x.org/a/v4', 'go.mod', 'require x.org/a/v5 v5.0.0\nrequire x.org/a/v4 v4.0.0', true],
  ['g:cats', 'build.gradle', "api 'g:cats_2.13:1'", true],
  ['a_b', 'environment.yml', 'dependencies: [a-b]', false],
  ['a_b', 'environment.yml', 'dependencies: [{ pip: [a-b] }]', true],
  ['a_b', 'package.json', '{ "dependencies": { "a-b": "1" } }', false],
  ['dayjs', 'package.json', '{ "dependencies": { "dayjs": "npm:other@1" } }', false],
];

for (const [value, path, text, blocks] of NAMES) {
  test(`${value} ${blocks ? 'is' : 'is not'} in ${JSON.stringify(text)}`, async () => {
    assert.is((await broken(`FORBID_DEPENDENCY: ${value}`, { [path]: text })).length > 0, blocks);
  });
}

test('points at the declaration, not at a mention above it', async () => {
  const text =
    '[project]\ndescription = "httpx"\n# httpx\ndependencies = [\n  "httpx-sse",\n  "httpx",\n]';
  assert.equal(await broken('FORBID_DEPENDENCY: httpx', { 'pyproject.toml': text }), [
    'pyproject.toml:6',
  ]);
});

test('an old dependency may move to another table or another manifest', async () => {
  const npm = (table: string) => ({ 'package.json': `{ "${table}": { "dayjs": "1" } }` });
  assert.equal(
    await broken('FORBID_DEPENDENCY: dayjs', npm('dependencies'), npm('devDependencies')),
    [],
  );
  const moved = { 'requirements.txt': null, 'pyproject.toml': 'project.dependencies = ["six"]' };
  assert.equal(await broken('FORBID_DEPENDENCY: six', moved, { 'requirements.txt': 'six==1' }), []);
});

test('a broken manifest is reported as not checked', async () => {
  const decision = await decisionWith(['FORBID_DEPENDENCY: dayjs']);
  const { unchecked } = await verdictOn(decision, { 'package.json': '{ "dayjs": ' });
  assert.equal(
    unchecked.map(({ path }) => path),
    ['package.json'],
  );
});

test('mending a broken manifest does not make its dependencies new', async () => {
  const text = '{ "dependencies": { "dayjs": "1" } }';
  assert.equal(
    await broken(
      'FORBID_DEPENDENCY: dayjs',
      { 'package.json': text },
      { 'package.json': `${text},` },
    ),
    [],
  );
});

test('a version bump neither adds nor removes a dependency', async () => {
  const [before, after] = [
    'require x.org/a v1\nrequire x.org/b v1',
    'require x.org/a/v2 v2\nrequire x.org/c v1',
  ];
  const { added, removed } = await diffDependencies({ path: 'go.mod', before, after });
  assert.equal(
    [added, removed].map((list) => list.map(({ name }) => name)),
    [['x.org/c'], ['x.org/b']],
  );
});

test('any damage to a manifest gives an answer', async () => {
  const damage = fc.tuple(
    fc.constantFrom(...Object.entries(MANIFESTS)),
    fc.nat(300),
    fc.nat(20),
    fc.string(),
  );
  const answers = fc.asyncProperty(damage, async ([[path, [text]], at, cut, noise]) => {
    const after = text.slice(0, at) + noise + text.slice(at + cut);
    const { added } = await diffDependencies({ path, before: null, after });
    return added.every(({ start }) => start >= 0 && start < after.length);
  });
  await fc.assert(answers, { seed: 1, numRuns: 600 });
});

test.run();
