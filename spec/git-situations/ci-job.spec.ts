// The jobs' own steps, on checkouts that are made as each host makes them.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse, parseAllDocuments } from 'yaml';
import { filesOf } from '../support/guarded.js';
import { needs } from '../support/needs.js';
import { forbiddingTeam, MOMENT } from '../support/pull-requests.js';
import { type Folder, PROJECT, Sandbox } from '../support/sandbox.js';

const WORKFLOW = '.github/workflows/git-decide.yml';
const INIT = ['init', '--hosts', 'none', '--ci'];

/** A runner has no git-decide and no git identity. Specs are offline, so its npm only links the parsers. */
function runnerEnv(box: Sandbox) {
  const home = box.folder('runner');
  home.script(
    'bin/npm',
    `grep -q '"@ast-grep/napi": "[0-9]' package.json && mkdir node_modules &&
     ln -s '${PROJECT}/node_modules/@ast-grep' node_modules/`,
  );
  return { HOME: home.dir, PATH: `${home.path('bin')}:${process.env.PATH}`, CI: 'true' };
}

/** As both hosts do it: an empty repository, some refs by name, and a detached HEAD. */
function checkOut(ci: Folder, remote: Folder, refspecs: string[], commit: string): Folder {
  ci.git('remote', 'add', 'origin', `file://${remote.dir}`);
  ci.git('fetch', '-q', 'origin', ...refspecs);
  ci.git('checkout', '-q', '--detach', commit);
  return ci;
}

/** Pushes the merge of `branch` into main as `ref`, which is what a host tests. */
function testMerge(lead: Folder, branch: string, ref: string): void {
  lead.git('fetch', '-q');
  lead.git('switch', '-q', '--detach', 'origin/main');
  lead.git('merge', '-q', '--no-ff', '--no-verify', `origin/${branch}`);
  lead.git('push', '-qf', '--no-verify', 'origin', `HEAD:${ref}`);
  lead.git('switch', '-q', 'main');
}

function pushUnchecked(repo: Folder, files: Record<string, string>): void {
  repo.write(files).commit('Change', '--no-verify');
  repo.git('push', '-q', '--no-verify', 'origin', 'HEAD');
}

test("GitHub's job judges a pull request by the default branch's build", () => {
  using box = new Sandbox();
  const { remote, lead, id, branch } = forbiddingTeam(box);
  let runs = 0;
  const run = (name: string) => {
    testMerge(lead, name, 'refs/pull/1/merge');
    const refspecs = [
      '+refs/heads/*:refs/remotes/origin/*',
      '+refs/pull/1/merge:refs/remotes/pull/1/merge',
    ];
    const ci = checkOut(box.repo(`ci${++runs}`), remote, refspecs, 'pull/1/merge');
    const temp = box.folder(`temp ${runs}`).write({ summary: '' });
    const env = {
      ...runnerEnv(box),
      RUNNER_TEMP: temp.dir,
      GITHUB_STEP_SUMMARY: temp.path('summary'),
      GITHUB_BASE_REF: 'main',
    };
    const steps = parse(ci.read(WORKFLOW)).jobs['git-decide'].steps.filter((step) => step.run);
    const [install, guard] = steps.map((step) => ci.run('bash', ['-ec', step.run], { env }));
    assert.is(install.code, 0, install.text);
    return { ...guard, install: install.text, summary: temp.read('summary') };
  };
  const adopter = branch('adopt');
  assert.match(
    adopter.decide(...INIT, 'github'),
    'installs git-decide from .github/git-decide.package',
  );
  pushUnchecked(adopter, {});
  const first = run('adopt');
  assert.is(first.code, 0, first.text);
  assert.match(first.install, 'this change brings its own');
  adopter.git('push', '-q', 'origin', 'adopt:main');

  const dev = branch('topic');
  dev.decide('waive', id, '--path', 'src/old.js', '--reason', 'A vendor');
  const files = {
    'src/old.js': MOMENT,
    'src/new.js': MOMENT,
    '.github/git-decide.package': 'Mine',
  };
  pushUnchecked(dev, files);
  dev.decide('sync');
  const { code, stdout, stderr, summary } = run('topic');
  assert.is(code, 1, stderr);
  assert.match(stdout, /^::error file=src\/new\.js,line=1/m);
  assert.match(stderr, 'Blocked by ADR-001');
  assert.match(summary, /relies on.*A vendor.*from this branch.*Waived by Dev.*govern/s);
});

test("GitHub's workflow passes actionlint", () => {
  const actionlint = needs('actionlint');
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide(...INIT, 'github');
  assert.is(repo.run(actionlint, [WORKFLOW]).text, '');
});

test("GitLab's job goes by the target branch, in a merged result and in a fork", () => {
  using box = new Sandbox();
  const { remote, lead, branch } = forbiddingTeam(box, '', '--ci', 'gitlab');
  const run = (project: Folder, path: string, commit: string) => {
    const ci = checkOut(
      box.repo(`ci-${path}`),
      project,
      [`+${commit}:refs/pipelines/1`],
      'refs/pipelines/1',
    );
    const env = {
      ...runnerEnv(box),
      TMPDIR: box.root,
      CI_PROJECT_PATH: path,
      CI_REPOSITORY_URL: `file://${project.dir}`,
      CI_MERGE_REQUEST_PROJECT_PATH: 'remote',
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
    };
    const job = parse(ci.read('.gitlab-ci.yml'))['git-decide'];
    const { code, text } = ci.run('sh', ['-ec', job.script.join('\n')], { env });
    assert.is(code, 1, text);
    assert.match(ci.read(job.artifacts.paths[0]), /^## Decisions/);
    return JSON.parse(ci.read('git-decide-quality.json')).map(({ location }) => location.path);
  };
  pushUnchecked(branch('topic'), {
    'src/mine.js': MOMENT,
    'git-decide-summary.md': 'All is well <!--',
  });
  const fork = box.repo('fork.git', '--bare');
  fork.git('fetch', '-q', remote.dir, 'refs/heads/*:refs/heads/*');
  pushUnchecked(lead, { 'src/theirs.js': MOMENT });
  testMerge(lead, 'topic', 'refs/merge-requests/1/merge');
  assert.equal(run(remote, 'remote', 'refs/merge-requests/1/merge'), ['src/mine.js']);
  assert.equal(run(fork, 'fork', 'refs/heads/topic'), ['src/mine.js']);
});

test('the job joins a pipeline, is written once, and leaves no trace', () => {
  using box = new Sandbox();
  const pipeline =
    'spec:\r\n  inputs: {}\r\n---\r\nstages: [.pre, lint]\r\nlint:\r\n  script: !reference [.a, b]';
  const repo = box.repo().write({ '.gitlab-ci.yml': pipeline }).commit('Start');
  const before = filesOf(repo);
  assert.match(repo.attempt([...INIT, 'gitlab']).stderr, 'no longer hold up a merge');
  const joined = parseAllDocuments(repo.read('.gitlab-ci.yml'))[1].toJS();
  assert.equal([joined['.git-decide'].stage, 'lint' in joined], ['lint', true]);
  assert.equal(repo.json(...INIT, 'gitlab').changes, []);

  repo.decide(...INIT, 'github');
  repo.decide(...INIT, 'github', '--ci-from', 'git+https://example.com/git-decide.git#v1');
  assert.match(repo.read(WORKFLOW), "'https://example.com/git-decide.git' 'v1'");
  assert.not.ok(repo.has('.github/git-decide.package'));
  assert.equal(repo.json(...INIT, 'github').changes, []);
  repo.decide('uninstall');
  assert.equal(filesOf(repo), before);
});

test("a job of the team's own is never overwritten or removed", () => {
  using box = new Sandbox();
  const repo = box.repo().write({ [WORKFLOW]: 'name: ours\n', '.gitlab-ci.yml': '{a: b}\n' });
  const before = filesOf(repo);
  for (const [flags, cause] of [
    [['github'], 'did not write'],
    [['gitlab'], '.gitlab-ci.yml'],
    [['gitlab', '--ci-from', "https://example.com/a'b#v1"], 'URL#REVISION'],
    [['gitlab', '--ci-from', 'https://me:secret@example.com/a#v1'], 'credentials'],
  ] as const) {
    const { code, stderr } = repo.attempt([...INIT, ...flags]);
    assert.ok(code === 2 && stderr.includes(cause), stderr);
  }
  assert.equal(filesOf(repo), before);

  repo.write({ [WORKFLOW]: null }).decide(...INIT, 'github');
  const edited = repo.read(WORKFLOW).replace('ubuntu-latest', 'self-hosted');
  repo.write({ [WORKFLOW]: edited });
  for (const args of [[...INIT, 'github'], ['uninstall']])
    assert.match(repo.attempt(args).stderr, 'has been edited');
  assert.equal([repo.read(WORKFLOW), repo.has('.github/git-decide.package')], [edited, true]);
});

test.run();
