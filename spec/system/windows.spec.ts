// What can be shown of Windows without it.
import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseWindowsPushFlags } from '../../lib/git/push-flags.js';
import { writeAtomically } from '../../lib/system/files.js';
import { Sandbox } from '../support/sandbox.js';

test('a rename is tried again while the file is held, and for no other fault', () => {
  using box = new Sandbox();
  const folder = box.folder('files');
  const { renameSync } = fs;
  const faults = ['EPERM', 'EBUSY', null, 'ENOSPC'];
  fs.renameSync = (from, to) => {
    const code = faults.shift();
    if (code) throw Object.assign(new Error(code), { code });
    renameSync(from, to);
  };
  try {
    writeAtomically(folder.path('a'), 'first');
    assert.throws(() => writeAtomically(folder.path('a'), 'second'), /ENOSPC/);
  } finally {
    fs.renameSync = renameSync;
  }
  assert.equal([fs.readdirSync(folder.dir), folder.read('a')], [['a'], 'first']);
});

test('a dry run is told from a Windows command line', () => {
  const git = '"C:\\Program Files\\Git\\cmd\\git.exe"';
  const dry = [`${git} push --dry-run\r`, 'git  -C "my shop" push -fn origin', 'GIT.EXE push "-n"'];
  const others = [
    `${git} push origin\r`,
    `${git} commit -n -m "push -n"`,
    'git push -o "a -n"',
    '',
  ];
  const isDryRun = (line: string) => parseWindowsPushFlags([line]).isDryRun;
  assert.equal([...dry, ...others].filter(isDryRun), dry);
});

test('a push is quiet only if every running push is', () => {
  const isQuiet = (...flags: string[]) =>
    parseWindowsPushFlags(['git fetch', ...flags.map((one) => `git push ${one}`)]).isQuiet;
  const quiet = ['-q', '-fq origin', '--quiet', '--qu', '-v -q'];
  const others = ['', 'origin quiet', '-q --no-quiet', '-q -v', '-oq'];
  assert.equal(
    [...quiet, ...others].filter((flags) => isQuiet(flags)),
    quiet,
  );
  assert.equal([isQuiet(), isQuiet('-q', ''), isQuiet('-q', '-q')], [false, false, true]);
});

test.run();
