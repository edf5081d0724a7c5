import fs from 'node:fs';
import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { applyEdits } from '../../lib/install/apply.js';
import { installGitHooks, removeGitHooks } from '../../lib/install/git-hooks/install.js';
import { SHIM_CALL } from '../../lib/install/git-hooks/script.js';
import { Plan } from '../../lib/install/plan.js';
import { PROJECT, Sandbox } from '../support/sandbox.js';

const PUSHED = 'refs/heads/a 1 refs/heads/a 0\nrefs/heads/$b\\ 2 refs/heads/b 0\n';
const RECORD = 'echo "$*" >>"$HOME/ours"; cat >>"$HOME/ours"';

/** Puts a stand-in for the tool on PATH, so that these specs see what the shim does alone. */
function setUp(box, tool = RECORD) {
  box.home.script('bin/git-decide', `[ "$1" != --version ] || exit 0\n${tool}`);
  return box.repo();
}

function change(repo, action) {
  const plan = new Plan();
  const shims = path.join(PROJECT, 'hooks');
  action(plan, {
    root: repo.dir,
    worktrees: [repo.dir],
    gitDir: repo.path('.git'),
    hooksPath: null,
    shims,
  });
  applyEdits(plan.edits, [repo.dir]);
  return plan.edits;
}

function fire(repo, hook, args = [], options = {}) {
  return repo.run(`.git/hooks/${hook}`, args, options);
}

const SHELL_BODY = 'echo "$(basename "$0") $* $(cat "$(dirname "$0")/neighbour")"; cat; exit 7\n';
const NODE_BODY = `const { readFileSync: read } = require('fs');
console.log(require('path').basename(__filename), ...process.argv.slice(2), read(__dirname + '/neighbour', 'utf8'));
process.stdout.write(read(0)); process.exitCode = 7;`;

for (const [name, script] of Object.entries({
  sh: `#!/bin/sh -eu\n${SHELL_BODY}`,
  bash: `#!/usr/bin/env bash\n[[ "\${BASH_SOURCE[0]}" == "$0" ]] || exit 0\n${SHELL_BODY}`,
  'self-restarting': `#!/bin/sh\n[ -n "$BASH" ] || exec bash "$0" "$@"\n${SHELL_BODY}`,
  Node: `#!/usr/bin/env node\n${NODE_BODY}`,
  linked: `#!/bin/sh\n${SHELL_BODY}`,
})) {
  test(`a ${name} hook keeps its name, neighbours, arguments, input and status`, () => {
    using box = new Sandbox();
    const repo = setUp(box);
    const file = name === 'linked' ? 'scripts/check' : '.git/hooks/pre-push';
    fs.chmodSync(repo.write({ [file]: script }).path(file), 0o750);
    if (name === 'linked') fs.symlinkSync('../../scripts/check', repo.path('.git/hooks/pre-push'));
    change(repo, installGitHooks);
    assert.equal(change(repo, installGitHooks), []);
    repo.write({ '.git/hooks/neighbour': 'added later' });

    const { code, stdout } = fire(repo, 'pre-push', ['origin', 'a url'], { input: PUSHED });
    assert.equal([code, stdout], [7, `pre-push origin a url added later\n${PUSHED}`]);
    assert.is(box.home.read('ours'), `hook pre-push origin a url\n${PUSHED}`);

    change(repo, removeGitHooks);
    assert.is(repo.read('.git/hooks/pre-push'), script);
    assert.is(fs.statSync(repo.path('.git/hooks/pre-push')).mode & 0o777, 0o750);
    const left = fs.readdirSync(repo.path('.git/hooks')).filter((one) => !one.endsWith('.sample'));
    assert.equal(left, ['neighbour', 'pre-push']);
    assert.not(repo.has('.git/hooks.kept'));
  });
}

test('a hook that was switched off stays off', () => {
  using box = new Sandbox();
  const repo = setUp(box).write({ '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' });
  change(repo, installGitHooks);
  assert.is(fire(repo, 'pre-commit').code, 0);
  assert.is(box.home.read('ours'), 'hook pre-commit\n');
});

test('commands added to a hook that init created outlive uninstall', () => {
  using box = new Sandbox();
  const repo = setUp(box);
  change(repo, installGitHooks);
  fs.appendFileSync(repo.path('.git/hooks/pre-commit'), 'make lint\n');
  change(repo, removeGitHooks);
  assert.is(repo.read('.git/hooks/pre-commit'), '#!/bin/sh\nmake lint\n');
});

test('only a finding blocks', () => {
  using box = new Sandbox();
  const repo = setUp(box, 'exit 1');
  change(repo, installGitHooks);
  assert.is(fire(repo, 'pre-commit').code, 1);
  assert.is(fire(repo, 'post-commit').code, 0);
  for (const crash of ['exit 1', 'exit 2', 'kill -KILL $$', 'exec missing-node']) {
    box.home.script('bin/git-decide', crash);
    const { code, stderr } = fire(repo, 'pre-commit');
    assert.is(code, 0, crash);
    assert.match(stderr, /warning: git-decide .* did not check/);
  }
});

test('a reference-transaction line that is left starts Node only for the log, and passes on its input', () => {
  using box = new Sandbox();
  const repo = setUp(box, 'echo started; exit 1');
  change(repo.script('.git/hooks/reference-transaction', `${SHIM_CALL}\ncat`), installGitHooks);
  const tags = '0 1 refs/tags/v1\n'.repeat(5000);
  const log = `${tags}0 1 refs/decisions-remotes/origin/log\n`;
  for (const [state, input, said] of [
    ['prepared', log, ''],
    ['committed', tags, ''],
    ['committed', log, 'started\n'],
  ]) {
    const { code, text } = fire(repo, 'reference-transaction', [state], { input });
    assert.ok(code === 0 && text === said + input, state);
  }
});

test.run();
