import path from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { applyEdits } from '../../lib/install/apply.js';
import { installInFolder } from '../../lib/install/git-hooks/folder.js';
import { retireHook } from '../../lib/install/git-hooks/retired.js';
import { MARK, RETIRED_HOOK, SHIM_CALL, withCall } from '../../lib/install/git-hooks/script.js';
import { Plan } from '../../lib/install/plan.js';
import { filesOf } from '../support/guarded.js';
import { type Folder, PROJECT, Sandbox } from '../support/sandbox.js';

const shims = path.join(PROJECT, 'hooks');

function edit(repo: Folder, work: (plan: Plan) => void): string[] {
  const plan = new Plan();
  work(plan);
  applyEdits(plan.edits, [repo.dir]);
  return plan.warnings;
}

/** As the first release did. */
function joinOld(repo: Folder, folder: string): void {
  edit(repo, (plan) => installInFolder(plan, repo.path(folder), shims, [RETIRED_HOOK]));
}

function retire(repo: Folder, hooksPath: string | null = null): string[] {
  const site = {
    root: repo.dir,
    worktrees: [repo.dir],
    gitDir: repo.path('.git'),
    hooksPath,
    shims,
  };
  return edit(repo, (plan) => retireHook(plan, site));
}

test('the old hook keeps a fetch, and doctor only warns of it, until init takes it out', () => {
  using box = new Sandbox();
  const source = box.repo('source');
  const repo = box.clone(source, 'repo');
  repo.decide('init', '--hosts', 'none');
  repo.decide('sync');
  joinOld(repo, '.git/hooks');
  source.accepted('One');
  repo.git('fetch', '-q');
  assert.is(repo.tip(), source.tip());
  const { code, text } = repo.attempt(['doctor']);
  assert.is(code, 0);
  assert.match(text, /warn +hooks +The reference-transaction hook/);
  repo.decide('init');
  assert.not(repo.has(`.git/hooks/${RETIRED_HOOK}`));
  assert.match(repo.decide('doctor'), /ok +hooks/);
});

for (const [kind, script] of Object.entries({
  shell: '#!/bin/sh\necho mine\n',
  moved: '#!/usr/bin/env node\nconsole.log("mine");\n',
})) {
  test(`the user's own ${kind} hook is as it was before it was joined`, () => {
    using box = new Sandbox();
    const name = `.git/hooks/${RETIRED_HOOK}`;
    const repo = box
      .repo()
      .script(name, '')
      .write({ [name]: script });
    const before = filesOf(repo);
    joinOld(repo, '.git/hooks');
    assert.is(repo.must(name, ['prepared']), 'mine');
    retire(repo);
    assert.equal(filesOf(repo.write({ '.git/hooks/git-decide.sh': null })), before);
  });
}

test("it leaves a tracked folder and its attributes, and husky's generated folder", () => {
  using box = new Sandbox();
  const pinned = `${MARK}\n/git-decide.sh text eol=lf\n`;
  const repo = box.repo().write({
    '.githooks/.gitattributes': `${pinned}/${RETIRED_HOOK} text eol=lf\n`,
    '.husky/_/h': '',
  });
  for (const folder of ['.githooks', '.husky/_']) joinOld(repo, folder);
  retire(repo, '.githooks');
  assert.is(repo.read('.githooks/.gitattributes'), pinned);
  assert.equal(Object.keys(filesOf(repo.at('.githooks'))), ['.gitattributes', 'git-decide.sh']);
  assert.equal(Object.keys(filesOf(repo.at('.husky/_'))), ['h']);
});

test('it leaves the configuration of simple-git-hooks, and the hook written from that', () => {
  using box = new Sandbox();
  const config = (more: object) =>
    JSON.stringify({ 'simple-git-hooks': { 'pre-commit': SHIM_CALL, ...more } }, null, 2);
  const wrapping = '\nif [ "$SKIP_SIMPLE_GIT_HOOKS" = "1" ]; then\n    exit 0\nfi\n\n';
  const repo = box.repo().script(`.git/hooks/${RETIRED_HOOK}`, wrapping + SHIM_CALL);
  retire(repo.write({ 'package.json': config({ [RETIRED_HOOK]: SHIM_CALL }) }));
  assert.is(repo.read('package.json'), config({}));
  assert.not(repo.has(`.git/hooks/${RETIRED_HOOK}`));
  retire(repo.write({ 'package.json': config({ [RETIRED_HOOK]: `${SHIM_CALL}; mine` }) }));
  assert.is(repo.read('package.json'), config({ [RETIRED_HOOK]: 'mine' }));
  repo.write({ 'simple-git-hooks.mjs': `export default { '${RETIRED_HOOK}': '${SHIM_CALL}' };` });
  assert.match(retire(repo).join(), 'Take its line out');
});

test('a global folder has it forwarded only where the user has such a hook', () => {
  using box = new Sandbox();
  const [repo, forwarder] = [box.repo(), `.git/hooks.decide/${RETIRED_HOOK}`];
  const original = box.home.script(`hooks/${RETIRED_HOOK}`, '').path(`hooks/${RETIRED_HOOK}`);
  const plain = `#!/bin/sh\n[ ! -x ${original} ] || exec ${original} "$@"\n`;
  retire(repo.write({ [forwarder]: withCall(plain) }), box.home.path('hooks'));
  assert.is(repo.read(forwarder), plain);
  retire(repo.write({ [forwarder]: withCall(plain) }), box.home.path('empty'));
  assert.not(repo.has(forwarder));
});

test.run();
