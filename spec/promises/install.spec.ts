import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PROJECT, Sandbox } from '../support/sandbox.js';

test('the packed files, with only the parsers beside them, run every front end', () => {
  using box = new Sandbox();
  // Without its scripts: npm would rebuild dist/ under the specs that are running beside this one.
  const manifest = {
    ...JSON.parse(fs.readFileSync(path.join(PROJECT, 'package.json'), 'utf8')),
    scripts: {},
  };
  const source = box.folder('source').write({ 'package.json': JSON.stringify(manifest) });
  for (const name of fs
    .readdirSync(PROJECT)
    .filter((one) => !/^(?:node_modules|\.git|package\.json)$/.test(one))) {
    fs.cpSync(path.join(PROJECT, name), source.path(name), { recursive: true });
  }
  const installed = box.folder('installed');
  installed.must('tar', [
    'xzf',
    source.path(source.must('npm', ['pack', '--silent', '--offline'])),
  ]);
  fs.symlinkSync(
    path.join(PROJECT, 'node_modules/@ast-grep'),
    installed.at('package/node_modules').path('@ast-grep'),
  );
  fs.rmSync(box.home.path('bin/git-decide'));
  fs.symlinkSync(
    installed.path(`package/${manifest.bin['git-decide']}`),
    box.home.path('bin/git-decide'),
  );
  assert.not.ok(installed.has('package/lib'));

  const repo = box.repo();
  repo.git('decide', 'init');
  repo.git(
    'decide',
    'propose',
    '--title',
    'HTTP',
    '--chosen',
    'httpx',
    '--rule',
    'FORBID_DEPENDENCY: requests',
    '--accept',
  );
  repo.write({ 'a.py': 'import requests\n' }).git('add', '-A');
  assert.match(repo.run('git', ['commit', '-m', 'Fetch']).stderr, /a\.py:1/);
  assert.match(repo.git('decide', 'demo'), /ruled.out/i);
  assert.match(
    repo.must('script', [
      '-qec',
      '(sleep 3; printf q) | script -qec "git decide review" /dev/null',
      '/dev/null',
    ]),
    /HTTP|Queue/i,
  );
});

test.run();
