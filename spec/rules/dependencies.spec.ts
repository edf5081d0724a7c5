import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { broken, decisionWith, type Files, verdictOn } from '../support/rules.js';

const npm = (...names: string[]) => ({
  'package.json': JSON.stringify({
    dependencies: Object.fromEntries(names.map((one) => [one, '1'])),
  }),
});

async function outcome(value: string, after: Files, before?: Files): Promise<string> {
  const decision = await decisionWith([`FORBID_DEPENDENCY: ${value}`]);
  const { violations, unchecked } = await verdictOn(decision, after, before);
  if (violations.length > 0) return 'blocked';
  return unchecked.length > 0 ? 'not checked' : 'green';
}

const DOUBTS: [value: string, path: string, text: string, isChecked: boolean][] = [
  ['aeson', 'shop.cabal', 'build-depends: base, aeson >= 2', false],
  ['aeson', 'shop.cabal', 'build-depends: aeson-pretty\n-- not aeson\nsynopsis: Like aeson', true],
  ['cheshire', 'deps.edn', '{:deps {cheshire/cheshire {:mvn/version "5"}}}', false],
  ['boost', 'CMakeLists.txt', 'find_package(\n Boost REQUIRED)', false],
  ['boost', 'CMakeLists.txt', 'find_package(fmt)\nadd_library(boost a.c)', true],
  ['requests', 'requirements.txt', 'git+https://github.com/psf/requests.git@v2', false],
  ['requests', 'requirements.txt', 'git+https://x.org/requests-mock\n# requests', true],
  ['requests', 'setup.py', 'BASE = ["requests"]\nsetup(install_requires=["a"] + BASE)', false],
  ['requests', 'setup.py', 'setup(install_requires=["a"], zip=["requests"])\n', true],
  ['requests', 'setup.py', 'setup(install_requires=read(), x="Faster than requests")', true],
  ['moment', 'package.json', '{ "dependencies": { "dates": "github:moment/moment" } }', false],
  ['moment', 'package.json', '{ "name": "moment", "dependencies": { "a": "github:a/a" } }', true],
  ['moment', 'package.json', '{ "dependencies": { "moment": ', false],
  ['moment', 'package.json', '{ "dependencies": { "in-a-moment": ', true],
  ['httparty', 'Gemfile', '%w[a httparty].each { |name| gem name }', false],
  ['g:guava', 'build.gradle', 'implementation(libs.guava)', false],
  ['g:guava', 'build.gradle', 'def a = "guava"\napi "g:$a:1"', false],
  ['g:guava', 'build.gradle', 'api(libs.x) {\n exclude group: "g", module: "guava"\n}', true],
  ['Polly', 'A.csproj', '<P><N>Polly</N><PackageReference Include="$(N)" /></P>', false],
  ['Polly', 'A.csproj', '<Project><PackageReference Include="Polly" />', false],
  [
    'Nuke',
    'Package.swift',
    '["Nuke"].map { .package(url: "https://x.org/\\($0)", from: v) }',
    false,
  ],
  ['zlib', 'conanfile.py', 'for r in ["zlib/1"]:\n self.requires(r)', false],
  ['redis', 'chart/env.yaml', 'a: {{ redis }\n---\nb: 1', true],
  ['redis', 'app.props', 'cache=redis', true],
  ['moment', 'package-lock.json', '{ "moment": ', true],
  ['aeson', 'cabal.project.freeze', 'constraints: aeson ==2', true],
  ['aeson', 'README.md', 'build-depends: aeson', true],
  ['jquery', 'node_modules/a/bower.json', '{ "dependencies": { "jquery": "1" } }', true],
];

for (const [value, path, text, isChecked] of DOUBTS) {
  test(`${value} in ${path} is ${isChecked ? 'green' : 'not checked'}: ${text}`, async () => {
    assert.is(await outcome(value, { [path]: text }), isChecked ? 'green' : 'not checked');
  });
}

test('requirements that a hook of Hatch fills in are read', async () => {
  const text = '[tool.hatch.metadata.hooks.versions]\ndependencies = ["pydantic>=3"]';
  assert.is(await outcome('pydantic', { 'pyproject.toml': text }), 'blocked');
});

test('a line that could not be read is reported only by the change that brings it', async () => {
  const before = { 'a.cabal': 'version: 1\nbuild-depends: aeson' };
  const after = { 'a.cabal': 'version: 2\nbuild-depends: aeson' };
  assert.is(await outcome('aeson', after, before), 'green');
});

test('a new version in a manifest that is also unread source is green', async () => {
  const mix = (version: number) => ({ 'mix.exs': `[{:poison, "~> ${version}"}]` });
  assert.is(await outcome('poison', mix(2), mix(1)), 'green');
});

test('a line that could not be read is not reported outside the paths of the rule', async () => {
  const rule = '{value: aeson, exclude_paths: ["old/**"]}';
  assert.is(await outcome(rule, { 'old/a.cabal': 'build-depends: aeson' }), 'green');
});

test("a property of a pom's own is followed", async () => {
  const artifact = ['$', '{lib}'].join('');
  const pom = `<project><properties><lib>guava</lib></properties><dependency><groupId>g</groupId><artifactId>${artifact}</artifactId></dependency></project>`;
  assert.is(await outcome('g:guava', { 'pom.xml': pom }), 'blocked');
});

test('with `in: manifest`, an import passes', async () => {
  const rule = 'FORBID_DEPENDENCY: {value: lodash, in: manifest}';
  assert.equal(await broken(rule, { 'a.js': 'import "lodash";', ...npm('lodash') }), [
    'package.json:1',
  ]);
});

test('`exact` leaves other major versions and parts alone', async () => {
  const rule = '{value: x.org/a, exact: true}';
  assert.is(await outcome(rule, { 'go.mod': 'require x.org/a v1.0.0' }), 'blocked');
  assert.is(await outcome(rule, { 'go.mod': 'require x.org/a/v5 v5.0.0' }), 'green');
  assert.is(await outcome(rule, { 'go.mod': 'require x.org/a/sub v1.0.0' }), 'green');
});

test('`except` is spelt as its ecosystem spells names', async () => {
  const rule = '{value: "django-*", except: [Django_Filter]}';
  assert.is(await outcome(rule, { 'requirements.txt': 'django-filter' }), 'green');
  assert.is(await outcome(rule, { 'requirements.txt': 'django-cors' }), 'blocked');
});

test('an allow-list blocks each new package that it lacks, and keeps the old', async () => {
  const rule = '{value: "*", except: [zod, "@acme/*"], in: manifest}';
  assert.is(await outcome(rule, npm('old', 'zod', '@acme/ui'), npm('old')), 'green');
  assert.is(await outcome(rule, npm('zod', 'new'), npm('old')), 'blocked');
  assert.is(await outcome(rule, { 'bower.json': '"jquery": "1"' }), 'not checked');
  assert.is(await outcome(rule, { 'bower.json': '"zod": "1"', 'a.txt': 'jquery' }), 'green');
});

test.run();
