import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runChild, startChild } from '../../lib/system/child.js';
import { buildShellCall } from '../../lib/system/shell.js';
import { Sandbox } from '../support/sandbox.js';

// A socket is what a sandbox will not let us end.
const ECHO = ['-c', 'test -S /dev/stdin && echo socket; cat'];
const LONG = 'é\0\n'.repeat(100_000);

async function withTmpdir(folder: string, work: () => Promise<void>) {
  const before = process.env.TMPDIR;
  process.env.TMPDIR = folder;
  await work().finally(() => {
    if (before === undefined) delete process.env.TMPDIR;
    else process.env.TMPDIR = before;
  });
}

for (const folder of ['tmp', 'missing']) {
  test(`a child reads all of its input, and never from a socket, with TMPDIR=${folder}`, async () => {
    using box = new Sandbox();
    const tmp = box.folder('tmp');
    await withTmpdir(`${box.root}/${folder}`, async () => {
      for (const input of [LONG, '', undefined]) {
        assert.ok(runChild('sh', ECHO, { input }).stdout.toString() === (input ?? ''));
        assert.ok((await text(startChild('sh', ECHO, { input }).stdout)) === (input ?? ''));
      }
      assert.is(runChild('sh', ['-c', 'exit 3'], { input: LONG }).code, 3);
    });
    assert.equal(fs.readdirSync(tmp.dir), []);
  });
}

test('the limit ends a child that ignores a polite signal', () => {
  const { code, error } = runChild('sh', ['-c', "trap '' TERM; exec sleep 600"], { limitMs: 200 });
  assert.equal([code, error?.code], [null, 'ETIMEDOUT']);
});

test("where PATH has no sh, a line runs in git's shell, with its input, arguments and status", () => {
  using box = new Sandbox();
  const bin = box.folder('bin');
  fs.symlinkSync(bin.must('sh', ['-c', 'command -v git']), bin.path('git'));
  const env = { ...box.env, PATH: bin.dir };
  const run = (line: string, ...args: string[]) =>
    runChild(...buildShellCall(env, line, ...args), { cwd: box.root, env, input: 'in\n' });
  const { code, stdout } = run('read -r it; printf "%s|" "$it" "$@"; exit 3', "a 'b", '$HOME');
  assert.equal([code, stdout.toString()], [3, "in|a 'b|$HOME|"]);
  assert.is(run('no-such-pager').code, 127);
});

test.run();
