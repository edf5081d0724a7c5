import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';

const ADR = `# 7. Storage

## Status

Accepted

## Context

We once had \`OldStore\`.

## Decision

Open the database through \`src/store.go\`, with \`store.OpenShared()\`.
`;

const TREE = {
  '.gitignore': 'out/\n',
  'AGENTS.md': 'Call `UseFakeProviders`.\n',
  'docs/adr/0007-storage.md': ADR,
  'src/config.go': 'package config\n\nfunc UseFakeProviders() {}\nfunc LoadSettings() {}\n',
  'src/store.go': 'package store\n\nfunc OpenShared() {}\n',
  'web/index.js': '',
};

test('audit and review name the decisions whose files and names have left the code', () => {
  using box = new Sandbox();
  const repo = box.repo().write(TREE).commit('Start');
  repo.decide('import', 'docs/adr');
  repo.accepted('Fake providers', 'Tests call `UseFakeProviders`');
  repo.proposed('Settings', 'Call LoadSettings() once');
  const retired = repo.accepted('Old way', 'Call `LoadSettings` twice');
  repo.decide('deprecate', retired.id, '--reason', 'It is slow');
  const listDrift = (...args: string[]): string[] =>
    repo.json('audit', ...args).drifted.map(({ title, name }: any) => `${title}: ${name}`);
  assert.equal(listDrift(), []);

  repo.write({ 'src/config.go': 'func UseFakeProvidersTwice() {}\n', 'src/store.go': null });
  repo.write({ 'src/store/doc.go': '' }).commit('Tidy up');
  assert.equal(listDrift().sort(), [
    'Fake providers: UseFakeProviders',
    'Settings: LoadSettings',
    'Storage: src/store.go',
    'Storage: store.OpenShared',
  ]);
  assert.equal(listDrift('7'), ['Storage: src/store.go', 'Storage: store.OpenShared']);
  assert.match(repo.decide('audit'), /UseFakeProviders +Fake providers/);
  assert.match(
    repo.decide('review'),
    /Settings.*prescribes LoadSettings,.*perhaps out of date \(2\).*prescribes UseFakeProviders,/s,
  );

  repo.write({ 'src/not-added-yet.go': 'func LoadSettings() {}\n' });
  assert.not.match(repo.decide('review'), 'prescribes LoadSettings');
});

test('what is meant to be absent, or was never ours, is no drift', () => {
  using box = new Sandbox();
  const repo = box.repo().write(TREE).commit('Start');
  const choices = [
    'Call `LoadSettings` instead of `ReadSettings`. Never call `ReadRaw` or edit `src/old.go`.',
    'Keep `BannedCall` and `LostOption` out.',
    'Run `make check_all` or `./gradlew revApiCheck`, and read `https://example.com/a/b.go`.',
    'Tests are `src/**/*_test.go` or `src/<name>/spec.go`, on `origin/main`, as `text/html`.',
    'Name them in `snake_case`, as `MyWidget` or `path/to/file.go` (e.g. `parseURL`).',
    'Bundles go to `out/app.js`, and use `Intl.DateTimeFormat` and `github.com/a/b.go`.',
    'Use TanStack, PostgreSQL and Node.js, `date-fns` and `lodash/fp`.',
    'The entry is `web/index`, under `./web/`, beside `config.go`.',
  ];
  const bans = ['--rule', 'FORBID_LITERAL: BannedCall', '--reject', 'LostOption: it is slow'];
  repo.accepted('Conventions', choices.join(' '), ...bans);
  assert.equal(repo.json('audit').drifted, []);
});

test('a study notes a finding that prescribes what only its source has', () => {
  using box = new Sandbox();
  const quote = 'Tests call `ResetFakes` and `LoadSettings` first.';
  const repo = box
    .repo()
    .write({ ...TREE, 'AGENTS.md': `# Notes\n\n${quote}\n` })
    .commit('Start');
  const [{ task }] = repo.json('study', '--kind', 'instructions').tasks;
  const findings = [{ quote, title: 'Test setup', chosen: 'Call ResetFakes and LoadSettings' }];
  repo.write({ '../in.json': JSON.stringify({ task, findings }) });
  const [{ as, notes }] = repo.json('study', '--submit', '../in.json').results;
  assert.equal(
    [as, notes],
    ['proposed', ['It prescribes ResetFakes, which the code does not have.']],
  );
});

test('a sparse checkout still has the files that are not on its disk', () => {
  using box = new Sandbox();
  const repo = box.repo().write(TREE).commit('Start');
  repo.accepted('Settings', 'Call `LoadSettings` or `LoadDefaults` of `src/config.go`');
  repo.git('sparse-checkout', 'set', 'web');
  assert.equal(
    repo.json('audit').drifted.map(({ name }: any) => name),
    ['LoadDefaults'],
  );
});

test.run();
