import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LANGUAGES } from '../../lib/rules/languages.js';
import { bundled } from '../bundle/loaded.js';
import { PROJECT, Sandbox } from '../support/sandbox.js';

const PLATFORMS = ['Linux-ARM64', 'Linux-X64', 'Windows-X64', 'macOS-ARM64', 'macOS-X64'];

const readJson = (name: string) => JSON.parse(fs.readFileSync(path.join(PROJECT, name), 'utf8'));
const manifest = readJson('package.json');
const locked = Object.entries<any>(readJson('package-lock.json').packages).slice(1);
/** What a user's install brings, for any platform. */
const brought = locked.filter(([, { dev }]) => !dev);

const box = new Sandbox();
const installed = box.folder('package');
test.after(() => box[Symbol.dispose]());

// Without its scripts: npm would rebuild dist/ under the specs that are running beside this one.
const source = box.folder('source');
source.write({ 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
for (const name of fs.readdirSync(PROJECT)) {
  if (/^(?:node_modules|\.git|package\.json)$/.test(name)) continue;
  // Those specs also save bytecode there, through files that come and go.
  const filter = (file: string) => path.basename(path.dirname(file)) !== 'bytecode';
  fs.cpSync(path.join(PROJECT, name), source.path(name), { recursive: true, filter });
}
source.write({ 'dist/bytecode/saved': '' });
const [packed] = Object.values<any>(
  JSON.parse(source.must('npm', ['pack', '--json', '--offline'])),
);
installed.must('tar', ['xzf', source.path(packed.filename), '-C', '..']);
for (const [folder] of brought.filter(([one]) => fs.existsSync(path.join(PROJECT, one))))
  fs.cpSync(path.join(PROJECT, folder), installed.path(folder), { recursive: true });
fs.rmSync(box.home.path('bin/git-decide'));
fs.symlinkSync(installed.path(manifest.bin['git-decide']), box.home.path('bin/git-decide'));

test('an install is under 60 MB, with no source or bytecode, and runs no script', () => {
  assert.ok(Number.parseInt(installed.must('du', ['-sm', '.']), 10) < 60);
  assert.not.ok(installed.has('lib') || installed.has('dist/bytecode'));
  assert.equal(
    brought.filter(([, { hasInstallScript }]) => hasInstallScript),
    [],
  );
  // npm counts a tarball's `prepare` among its install scripts.
  for (const name of ['preinstall', 'install', 'postinstall', 'prepare'])
    assert.not.ok(manifest.scripts[name], name);
});

test('the lock file names no registry', () => {
  assert.equal(
    locked.filter(([, { resolved }]) => resolved),
    [],
  );
});

test('each grammar ships for every platform, and each bundled package with its notice', () => {
  const packs = LANGUAGES.flatMap(({ pack }) => pack ?? []);
  for (const pack of packs) {
    for (const platform of PLATFORMS)
      assert.ok(installed.has(`dist/grammars/${pack}/prebuilds/prebuild-${platform}/parser.so`));
  }
  const notices = installed.read('dist/THIRD-PARTY-NOTICES.txt');
  const names = [...bundled('cli'), ...bundled('hook'), ...bundled('tui')].map(({ name }) => name);
  for (const name of [...names, ...packs.map((pack) => `@ast-grep/lang-${pack}`)])
    if (!name.startsWith('package:')) assert.match(notices, `-\n\n${name} `);
  assert.match(notices, fs.readFileSync(`${PROJECT}/node_modules/yaml/LICENSE`, 'utf8').trim());
});

test('the installed files, with only the parser beside them, guard a commit and play the demo', () => {
  const repo = box.repo();
  repo.git('decide', 'init');
  repo.accepted('HTTP', 'httpx', '--rule', 'FORBID_DEPENDENCY: requests');
  // So long a statement is first parsed in another process, which has to find the grammar too.
  repo
    .write({ 'a.py': `import requests\nrequests.get([${'value, 1,\n'.repeat(3000)}])` })
    .git('add', '-A');
  assert.match(repo.run('git', ['commit', '-m', 'Fetch']).stderr, /a\.py:1/);
  assert.match(repo.git('decide', 'demo'), /ruled.out/i);
});

test('they draw the review screen', () => {
  const repo = box.repo('review');
  repo.proposed('HTTP');
  const line = '(sleep 3; printf q) | script -qec "git decide review" /dev/null';
  assert.match(repo.must('script', ['-qec', line, '/dev/null']), /HTTP|Queue/i);
});

test.run();
