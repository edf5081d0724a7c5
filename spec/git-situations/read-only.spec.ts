import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, Sandbox } from '../support/sandbox.js';

// Root writes anywhere, until it gives up the right to.
const BOUND = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];

test('with a read-only .git and no temporary folder, reads work and a write names its tool', () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  repo.accepted('Words', 'Plain ones', '--rule', 'FORBID_LITERAL: BANNED');
  repo.write({ '.git/decide': null, 'a.js': 'BANNED\n', '../chat.txt': 'user: We use pnpm.\n' });
  const run = (...args: string[]) =>
    repo.run(BOUND[0], [...BOUND.slice(1), process.execPath, BIN, ...args], {
      env: { TMPDIR: repo.path('.git') },
    });
  repo.must('chmod', ['-R', 'a-w', '.git']);
  try {
    assert.match(run('list').stdout, /Words/);
    assert.match(run('guard').text, /Blocked by ADR-001/);
    const writes = [
      [['propose', '--title', 'Queue', '--chosen', 'Postgres'], /MCP tool `propose`, which/],
      [['trace', 'submit', '../chat.txt'], /ask the person to run this/],
      [['deprecate', '1', '--reason', 'old'], /ask the person/],
    ] as const;
    for (const [args, hint] of writes) {
      const { code, stderr } = run(...args);
      assert.is(code, 2);
      assert.match(stderr, /\.git is read-only here/);
      assert.match(stderr, hint);
    }
  } finally {
    repo.must('chmod', ['-R', 'u+w', '.git']);
  }
});

test.run();
