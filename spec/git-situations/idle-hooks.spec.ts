import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { findAwaitedCommits, saveMadeEvents } from '../../lib/project/made.js';
import { forbidMarker } from '../support/guarded.js';
import { BIN, type Folder, Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

/** The hooks that start Node during `work`. */
function startedBy(box: Sandbox, work: () => unknown): string[] {
  box.home.write({ started: '' });
  const tool = `exec "${process.execPath}" "${BIN}" "$@"`;
  box.home.script('bin/git-decide', `echo "$2" >>"$HOME/started"\n${tool}`);
  work();
  return box.home.read('started').split('\n').filter(Boolean);
}

const note = (repo: Folder): string => repo.git('notes', '--ref=decisions', 'show', 'HEAD');

/** Reftable needs git 2.45. */
function hasReftable(): boolean {
  using box = new Sandbox();
  return box.folder('probe').run('git', ['init', '-q', '--ref-format=reftable']).code === 0;
}

for (const flags of [[], ...(hasReftable() ? [['--ref-format=reftable']] : [])]) {
  test(`post-commit starts Node only for a trailer, a new decision or a fetch ${flags}`, () => {
    using box = new Sandbox();
    const { a, remote, join } = startTeam(box, ...flags);
    const b = join('b', ...flags);
    b.git('worktree', 'add', '-q', '../side');
    const side = box.folder('side');
    const unchecked = (message: string) => startedBy(box, () => side.commit(message, '-n'));
    forbidMarker(side).commit('The next commit');
    assert.equal(
      startedBy(box, () => side.commit('Plain')),
      ['pre-commit'],
    );
    side.git('pack-refs', '--all');
    assert.equal(unchecked('Packed'), []);

    unchecked('Squashed\n\n  * DECISIONS: 1');
    assert.match(note(side), 'Tidy');
    side.accepted('Tax', 'By line', '--path', 'tax/**');
    unchecked('Elsewhere');
    side.write({ 'tax/a.js': '1\n' });
    assert.equal(unchecked('Under its paths'), []);

    a.accepted('Fetched');
    a.decide('sync');
    b.git('fetch', '-q');
    b.git('pack-refs', '--all');
    assert.equal(unchecked('After a fetch'), ['post-commit']);
    remote.git('update-ref', '-d', 'refs/decisions/log');
    b.git('fetch', '-q', '--prune');
    assert.equal(b.titles(), ['Fetched', 'Tax', 'Tidy']);
  });
}

test('a rebase starts Node when it ends, and before that only to keep a fetch', () => {
  using box = new Sandbox();
  const { a, remote, join } = startTeam(box);
  const b = forbidMarker(join('b'));
  b.git('switch', '-q', '-c', 'topic');
  for (const name of ['one', 'two', 'three'])
    b.write({ [name]: name }).commit(`Add ${name}\n\nDecision: 1`);
  const advance = () => {
    const tip = b.git('commit-tree', '-p', 'main', '-m', 'Advance', 'main^{tree}');
    b.git('update-ref', 'refs/heads/main', tip);
  };
  advance();
  assert.equal(
    startedBy(box, () => b.git('rebase', '-q', 'main')),
    ['post-rewrite'],
  );
  assert.match(note(b), 'Tidy');

  a.accepted('Fetched');
  a.decide('sync');
  b.git('fetch', '-q');
  advance();
  const stopped = () => b.run('git', ['rebase', '--exec', 'test ! -f three', 'main']);
  assert.equal(startedBy(box, stopped), ['post-commit']);
  b.git('rebase', '--abort');
  remote.git('update-ref', '-d', 'refs/decisions/log');
  b.git('fetch', '-q', '--prune');
  assert.equal(b.titles(), ['Fetched', 'Tidy']);
});

test('a command that reads no decision still keeps what a fetch brought, and its notes', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  const b = join('b');
  a.decide('link', a.accepted('One').id);
  a.decide('sync');
  assert.equal(
    startedBy(box, () => b.git('fetch', '-q')),
    [],
  );
  b.decide('doctor', 'context');
  assert.is(b.tip(), a.tip());
  assert.match(note(b), 'One');
});

test('what was made days ago waits only for a commit on its own branch', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('init', '--hosts', 'none');
  const project = await openProject(repo.workspace());
  const made = { decision: 'd-1', event: 'e', at: 0, branch: 'main', head: null, isFiled: false };
  saveMadeEvents(project, [made]);
  repo.git('switch', '-q', '-c', 'other');
  assert.equal(
    startedBy(box, () => repo.commit('Elsewhere')),
    ['pre-commit'],
  );
  repo.git('switch', '-q', '-c', 'main');
  repo.commit('Here', '-n');
  assert.equal(findAwaitedCommits(project).branches, []);
});

test('after pushes that had nothing to share, one still sends a decision, or a log that was deleted', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  const settle = () => [1, 2].map(() => a.git('push', '-q'));
  settle();
  a.accepted('One');
  a.git('push', '-q');
  assert.is(remote.tip(), a.tip());
  settle();
  remote.git('update-ref', '-d', 'refs/decisions/log');
  a.git('push', '-q');
  assert.is(remote.tip(), a.tip());
});

test("the default branch's settings are those that were pushed, changed or not", async () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  const adr = async () => (await openProject(a.workspace())).defaultBranch?.adr;
  a.commit('Work').git('push', '-q');
  assert.equal(await adr(), []);
  a.write({ '.decide.yml': `${a.read('.decide.yml').replace(/^adr:.*\n/m, '')}adr: [choices]\n` });
  a.commit('List a folder').git('push', '-q');
  assert.equal(await adr(), ['choices']);
});

test.run();
