// Most specs run the source, and users run the bundles, in which packages are edited, split and
// converted. Each case here needs a package to do its work in a bundle. The last test fails until
// every package, and every `import()` of one, has been loaded by some case.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientIn } from '../mcp/clients.js';
import { write } from '../support/agent.js';
import { attemptOnline, pointAtForge } from '../support/forge-server.js';
import { withAdr } from '../support/furnished.js';
import { serveGitHub } from '../support/github-mock.js';
import { needs } from '../support/needs.js';
import { serveProxy } from '../support/proxy-server.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';
import { Tmux } from '../support/tmux.js';
import { bundled, unbundled, watchLoads } from './loaded.js';

const box = new Sandbox();
const loaded = watchLoads(box);
test.after(() => box[Symbol.dispose]());

/** Each file breaks one rule, which only a package can tell. */
const BREACHES = [
  ['FORBID_PATTERN: (a+)+z', 'pattern.txt', 'aaz\n'],
  ['FORBID_PATH: gen/*.{c,h}', 'gen/a.h', '\n'],
  ['FORBID_DEPENDENCY: openssl', 'Cargo.toml', '[dependencies]\nopenssl = "1"\n'],
  ['FORBID_DEPENDENCY: dio', 'pubspec.yaml', 'dependencies: { dio: any }\n'],
  ['FORBID_DEPENDENCY: oak', 'deno.jsonc', '// Map\n{ "imports": { "o": "npm:oak" } }\n'],
  ['FORBID_IMPORT: src/old', 'src/a.ts', "import a from '@/old';\n"],
  [
    'FORBID_CODE: {value: "panic($$$)", language: go}',
    'b.go',
    'package a\nfunc f() { panic(1) }\n',
  ],
  ['FORBID_IMPORT: pickle', 'a.py', 'import pickle\n'],
  ['FORBID_IMPORT: unsafe', 'a.go', 'package a\nimport "unsafe"\n'],
  ['FORBID_IMPORT: std::env', 'a.rs', 'use std::env;\n'],
  ['FORBID_IMPORT: java.awt', 'A.java', 'import java.awt.List;\n'],
] as const;
const TSCONFIG = '// Aliases\n{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }\n';
// Only Secretlint knows this kind of key. It is in pieces so that scanners pass this file.
const KEY = ['shpat', 'a1b2c3d4'.repeat(4)].join('_');

function strictRepo(name: string): Folder {
  const repo = box.repo(name).write({ 'tsconfig.json': TSCONFIG, '.decide.yml': 'guard: deny\n' });
  repo.accepted('Strict', 'Yes', ...BREACHES.flatMap(([rule]) => ['--rule', rule]));
  return repo.commit('Start');
}

test('a rule in flow-style YAML is read', () => {
  const { rules } = box.repo('flow').proposed('A', 'B', '--rule', 'FORBID_IMPORT: {value: x}');
  assert.equal([rules[0].kind, rules[0].value], ['FORBID_IMPORT', 'x']);
});

test('the guard command finds a breach of each kind of rule', () => {
  const repo = strictRepo('command');
  for (const [, file, text] of BREACHES) repo.write({ [file]: text }).git('add', file);
  const found = repo.json('guard', '--staged').violations.map(({ path }: any) => path);
  assert.equal(found.sort(), BREACHES.map(([, file]) => file).sort());
});

test('the guard hook finds them too', () => {
  const repo = strictRepo('hook');
  for (const [rule, file, text] of BREACHES) {
    const input = JSON.stringify(write(file, text));
    assert.match(repo.attempt(['hook', 'guard'], { input }).stdout, '"deny"', rule);
  }
});

test('a waiver for one change is granted by the command, and honoured by the commit hook', () => {
  const repo = strictRepo('waived').write({ 'pattern.txt': 'aaz\n' });
  repo.git('add', '-A');
  repo.decide('waive', '1', '--change', '--reason', 'Just once');
  repo.decide('hook', 'pre-commit');
});

test('an ADR is found, parsed, written to the log and searched by a stem', () => {
  const repo = withAdr(box.repo('adr'));
  assert.match(repo.decide('search', 'building'), 'Build with Gradle');
  repo.git('fsck', '--strict');
});

test('a credential is kept out of the log', () => {
  const repo = box.repo('secret');
  const { text } = repo.attempt(['propose', '--title', 'Shop', '--chosen', `Use ${KEY}`]);
  assert.match(text, 'shopify credential');
});

test('the prompt hook finds a decision by a stem, and keeps no credential', () => {
  const repo = withAdr(box.repo('prompt'));
  const input = JSON.stringify({ prompt: `Start building with Maven, using ${KEY}` });
  assert.match(repo.attempt(['hook', 'prompt'], { input }).stdout, 'Build with Gradle');
  const brief = repo.decide('brief');
  assert.match(brief, 'Start building');
  assert.not.match(brief, KEY);
});

test('the commit hook writes a note', () => {
  const repo = box.repo('note');
  const { id } = repo.accepted('Dates');
  repo.commit(`Start\n\nDecision: ${id}`).decide('hook', 'post-commit');
  assert.match(repo.git('notes', '--ref=decisions', 'show'), id);
});

test('the merge hook reads an ADR, with a rule in flow-style YAML', () => {
  const { a } = startTeam(box);
  const rule = '## Constraints\n\n- FORBID_IMPORT: {value: x}\n';
  a.write({
    '.decide.yml': `${a.read('.decide.yml')}adr: [adr]\n`,
    'adr/0001-x.md': `---\nstatus: accepted\n---\n# No x\n\n## Decision\n\nUse y.\n\n${rule}`,
  });
  a.commit('Decide').git('push', '-q');
  a.decide('hook', 'post-merge');
  assert.is(a.json('show', '1').rules[0].value, 'x');
});

test('a wide character takes two cells of a table', () => {
  const repo = box.repo('wide');
  for (const name of ['日本', 'abcd']) {
    repo.git('config', 'user.name', name);
    repo.proposed(`By ${name}`, name);
  }
  const rows = repo.decide('log').split('\n');
  const column = (name: string) => rows.find((row) => row.includes(name))?.indexOf('By ') ?? 0;
  assert.is(column('abcd') - column('日本'), 2);
});

test("a host's JSON and TOML are edited, and keep their comments", () => {
  const repo = box.repo('hosts').write({
    '.codex/config.toml': '# Mine\nmodel = "x"\n',
    '.cursor/mcp.json': '// Mine\n{}\n',
  });
  repo.decide('connect', 'codex', 'cursor');
  for (const file of ['.codex/config.toml', '.cursor/mcp.json'])
    assert.match(repo.read(file), /Mine.*git-decide/s);
  repo.decide('uninstall');
  assert.is(repo.read('.codex/config.toml'), '# Mine\nmodel = "x"\n');
});

test('a tracker is fetched through a proxy, under a lock', async () => {
  using forge = await serveGitHub();
  using proxy = await serveProxy(forge.url);
  forge.tracker.addThread(1);
  const repo = pointAtForge(box.repo('tracker'), 'github', 'http://forge.invalid');
  const { text } = await attemptOnline(repo, ['tracker', 'fetch'], { HTTP_PROXY: proxy.url });
  assert.match(text, '1 thread of team/library');
});

test('a site is exported with its footnotes, alerts and sanitised HTML', () => {
  const repo = box.repo('site');
  const body = '> [!TIP]\n> Mind<sup onclick="x">2</sup>[^a]\n\n[^a]: Squared.';
  const { id } = repo.proposed('Sizes', 'Small', '--body', body);
  repo.decide('export', 'public', '--format', 'html');
  assert.match(repo.read(`public/decisions/${id}.html`), /alert-tip.*<sup>2<.*footnote-item/s);
});

test('the MCP server answers a call, and refuses an unknown method', async () => {
  const repo = box.repo('mcp');
  repo.accepted('Dates');
  await using server = await clientIn(repo);
  assert.match(JSON.stringify(await server.call('list_decisions')), 'Dates');
  const refusal = await server.client.setLoggingLevel('info').catch(({ code }) => code);
  assert.is(refusal, -32601);
});

test('the review screen draws an amendment as a difference', async () => {
  const repo = box.repo('review');
  repo.accepted('Dates', 'moment');
  repo.decide('amend', '1', '--chosen', 'date-fns');
  using tmux = new Tmux(repo, 120, 36);
  await tmux.type('DEV=true git decide review');
  assert.match(await tmux.until(/\+ date-fns/), '- moment');
  tmux.press('q');
  await tmux.until(/^\$\s*$/m);
});

test('the cases above load every package that ships', () => {
  needs('tmux');
  const inCli = bundled('cli');
  // For the packages that they share, the review screen runs the CLI's use cases.
  // Two files' `import()` of one package may be one chunk, which a build names after either.
  const shared = inCli.map(({ name }) => name.split('?')[0]);
  const onScreen = bundled('tui').filter(({ name }) => !shared.includes(name.split('?')[0]));
  const files = loaded();
  const missed = [...inCli, ...bundled('hook'), ...onScreen, ...unbundled()]
    .filter(({ file }) => !files.includes(file))
    .map(({ name, file }) => `${name} in ${file}`);
  assert.equal(missed, []);
});

test.run();
