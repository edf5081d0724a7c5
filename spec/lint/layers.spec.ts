import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { layerFaults } from './layers.js';

function faultsIn(file, source) {
  const lib = fs.mkdtempSync(path.join(os.tmpdir(), 'layers-'));
  try {
    fs.mkdirSync(path.dirname(path.join(lib, file)), { recursive: true });
    fs.writeFileSync(path.join(lib, file), source);
    return layerFaults(lib);
  } finally {
    fs.rmSync(lib, { recursive: true });
  }
}

test('a folder that the table lacks fails', () => {
  assert.equal(faultsIn('utils/a.ts', ''), ['utils/a.ts: utils is not in the table of layers']);
});

test('an import that points up fails, loaded at once or later', () => {
  const source = "import {\n  a,\n} from '../app/a.js';\nawait import('../cli/b.js');\n";
  assert.equal(faultsIn('search/a.ts', source), [
    'search/a.ts: search may not import ../app/a.js',
    'search/a.ts: search may not import ../cli/b.js',
  ]);
});

test('the folders inside app have an order too', () => {
  assert.equal(faultsIn('app/guard/a.ts', "import { b } from '../share/b.js';\n"), []);
  assert.equal(faultsIn('app/share/a.ts', "import { b } from '../guard/b.js';\n"), [
    'app/share/a.ts: app/share may not import ../guard/b.js',
  ]);
  assert.is(faultsIn('app/misc/a.ts', '').length, 1);
});

test('an import() that the formatter has wrapped is seen', () => {
  assert.equal(faultsIn('search/a.ts', "await import(\n  '../cli/b.js'\n);\n"), [
    'search/a.ts: search may not import ../cli/b.js',
  ]);
});

test("a package is only its owners'", () => {
  assert.equal(faultsIn('git/a.ts', "import git from 'isomorphic-git';\n"), []);
  assert.is(faultsIn('app/read/a.ts', "import git from 'isomorphic-git';\n").length, 1);
  assert.is(faultsIn('domain/a.ts', "import fs from 'node:fs';\n").length, 1);
});

test('one file starts processes', () => {
  const source = "process.getBuiltinModule('node:child_process');\n";
  assert.equal(faultsIn('git/a.ts', source), [
    'git/a.ts: only system/child.ts may start a process',
  ]);
  assert.is(faultsIn('system/a.ts', "require('child_process');\n").length, 1);
  assert.equal(faultsIn('system/child.ts', source), []);
});

test.run();
