import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { guardPushedCommits } from '../../lib/app/guard/push.js';
import { openProject } from '../../lib/app/open/project.js';
import { traceGitRuns } from '../support/git-runs.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

/** Makes a commit on a branch without checking it out. `from` may name several parents. */
function addBranches(
  repo: Folder,
  ...branches: [name: string, from: string, edit: string, message?: string][]
) {
  const commands = branches.map(([name, from, edit, message = 'Work']) => {
    const parents = from
      .split(' ')
      .map((one, index) => `${index ? 'merge' : 'from'} refs/heads/${one}\n`);
    const head = `commit refs/heads/${name}\ncommitter A <a@example.com> 1700000000 +0000`;
    return `${head}\ndata <<END\n${message}\nEND\n${parents.join('')}${edit}\n`;
  });
  repo.must('git', ['fast-import', '--quiet'], { input: commands.join('') });
}

const writing = (file: string, text: string) => `M 100644 inline ${file}\ndata <<END\n${text}\nEND`;

function startGuardedTeam(box: Sandbox): Folder {
  const { a } = startTeam(box);
  a.write({ 'old.js': 'BANNED\nand other lines\n' }).commit('Old use').git('push', '-q');
  a.accepted('Tidy', 'Yes', '--rule', 'FORBID_LITERAL: BANNED', '--rule', 'FORBID_MESSAGE: WIP');
  return a;
}

for (const mode of ['log', 'merge']) {
  test(`a push of forty branches runs git no more often than a push of four (${mode})`, () => {
    using box = new Sandbox();
    const repo = startGuardedTeam(box);
    if (mode === 'merge') repo.decide('publish');
    repo.commit('Rule').git('push', '-q');
    const [, few, many] = [3, 4, 40].map((count) => {
      const names = Array.from({ length: count }, (_, index) => `b${count}-${index}`);
      addBranches(
        repo,
        ...names.map((name): [string, string, string] => [
          name,
          'main',
          writing(`${name}.js`, name),
        ]),
      );
      const { code, text, runs } = traceGitRuns(repo, 'git', 'push', '-q', '--all');
      assert.is(code, 0, text);
      return runs.length;
    });
    assert.ok(many <= few, `${few} runs, then ${many}`);
  });
}

test('branches that are pushed together get the verdicts that each gets alone', async () => {
  using box = new Sandbox();
  const repo = startGuardedTeam(box);
  addBranches(repo, ['shared', 'main', writing('shared.js', 'BANNED')]);
  repo.git('push', '-q', '--no-verify', 'origin', 'shared');
  addBranches(
    repo,
    ['bad', 'main', writing('bad.js', 'BANNED')],
    ['mended', 'bad', 'D bad.js'],
    ['moved', 'main', 'R old.js "new place.js"'],
    ['hasty', 'main', writing('hasty.js', 'fine'), 'WIP'],
    ['onward', 'shared', writing('onward.js', 'BANNED')],
    ['merge', 'moved shared', writing('merge.js', 'Another use of BANNED')],
    ['unfetched', 'main', writing('unfetched.js', 'BANNED')],
    ['replacing', 'unfetched', writing('replacing.js', 'BANNED')],
    ['tagged', 'main', writing('tagged.js', 'BANNED')],
  );
  repo.git('tag', '-a', '-m', 'A commit', 'v1', 'tagged');
  repo.git('tag', 'blob', 'main:old.js');
  const toLine = (ref: string, old = '0'.repeat(40)) =>
    `${ref} ${repo.git('rev-parse', ref)} ${ref} ${old}\n`;
  const lines = [
    ...'main bad mended moved hasty onward merge'
      .split(' ')
      .map((name) => toLine(`refs/heads/${name}`)),
    toLine('refs/heads/replacing', repo.git('rev-parse', 'unfetched')),
    toLine('refs/tags/v1'),
    toLine('refs/tags/blob'),
  ];
  const judge = async (input: string) => {
    const { violations } = await guardPushedCommits(await openProject(repo.workspace()), input);
    return violations.map(({ path, commit }) => (commit ? 'message' : path));
  };
  const alone: string[] = [];
  for (const line of lines) alone.push(...(await judge(line)));
  assert.equal(alone.sort(), [
    'bad.js',
    'merge.js',
    'message',
    'onward.js',
    'replacing.js',
    'tagged.js',
  ]);
  assert.equal((await judge(lines.join(''))).sort(), alone);
});

test('a proposal is still tied to its branch when many are pushed', () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  a.git('switch', '-qc', 'draft');
  a.proposed('Queue');
  a.write({ 'queue.js': '1\n' }).commit('Add a queue').git('branch', '-m', 'renamed');
  a.git('switch', '-q', 'main');
  addBranches(a, ['one', 'main', writing('one.js', '1')], ['two', 'main', writing('two.js', '2')]);
  a.git('push', '-q', '--all');
  const ci = join('ci');
  const listProposals = (branch: string) =>
    ci
      .json('guard', '--range', `origin/main..origin/${branch}`)
      .proposals.map(({ title }) => title);
  assert.equal([listProposals('renamed'), listProposals('one')], [['Queue'], []]);
});

test.run();
