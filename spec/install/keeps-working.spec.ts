// What `init` and `connect` write, under other people's settings and after an upgrade.
import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { claude } from '../../lib/agents/hosts/claude.js';
import { readCall } from '../../lib/agents/protocol/call.js';
import { openProject } from '../../lib/app/open/project.js';
import { connect } from '../../lib/app/setup/connect.js';
import { checkAgents } from '../../lib/app/setup/doctor/agents.js';
import { checkCi } from '../../lib/app/setup/doctor/ci.js';
import { init } from '../../lib/app/setup/init.js';
import { uninstall } from '../../lib/app/setup/uninstall.js';
import { openRepository } from '../../lib/git/repository.js';
import { findJobBlock, withJobBlock } from '../../lib/install/ci/block.js';
import { listPipelineWarnings, listStages, readPipeline } from '../../lib/install/ci/pipeline.js';
import { Plan } from '../../lib/install/plan.js';
import { requireWholePrompt } from '../../lib/llm/completion.js';
import { type Folder, Sandbox } from '../support/sandbox.js';

const BUILD = '.github/git-decide.package';
const WORKFLOW = '.github/workflows/git-decide.yml';
const SETTINGS = '.claude/settings.json';

/** Returns the warnings. */
async function setUp(repo: Folder, input: Parameters<typeof init>[1] = {}): Promise<string> {
  const workspace = repo.workspace();
  await init(workspace, { hosts: ['none'], ...input });
  return workspace.notices.map(({ message }) => message).join('\n');
}

const toText = (checks) => checks.map(({ status, message }) => `${status} ${message}`).join('\n');
const diagnoseCi = async (repo: Folder) => toText(checkCi(await openProject(repo.workspace())));
const diagnoseAgents = async (repo: Folder) =>
  toText(await checkAgents(repo.workspace(), openRepository(repo.dir, repo.box.env), null));

test('the build is stored byte for byte under any tracked attributes', async () => {
  using box = new Sandbox();
  const own = '*.package text eol=crlf filter=pointer ident working-tree-encoding=UTF-16\n';
  const repo = box
    .repo()
    .write({ '.gitattributes': '* text eol=lf\n', '.github/.gitattributes': own });
  repo.git('config', 'filter.pointer.clean', 'git hash-object --stdin');
  repo.git('config', 'core.autocrlf', 'true');
  assert.not.match(await setUp(repo, { ci: { host: 'github' } }), 'attributes');
  repo.git('add', '-A');
  assert.is(repo.git('rev-parse', `:${BUILD}`), repo.git('hash-object', '--no-filters', BUILD));
  assert.match(await diagnoseCi(repo), /^ok .*\nok .*unpacks/);

  repo.write({ '.git/info/attributes': '* text\n' });
  assert.match(await setUp(repo, { ci: { host: 'github' } }), "Git's attributes would change");
  assert.match(await diagnoseCi(repo), "fail Git's attributes");
  await uninstall(repo.workspace());
  assert.is(repo.read('.github/.gitattributes'), own);
});

test("an earlier job is renewed, and a change can mend the default branch's damaged build", async () => {
  using box = new Sandbox();
  const remote = box.repo('remote');
  await setUp(remote, { ci: { host: 'github' } });
  const job = remote.read(WORKFLOW);
  const earlier = findJobBlock(job)?.lines.filter((line) => !line.includes('warning:')) ?? [];
  remote.write({
    [WORKFLOW]: withJobBlock(null, earlier),
    '.gitattributes': '* text\n',
    '.github/.gitattributes': null,
  });
  remote.commit('Adopt', '--no-verify');
  const repo = box.clone(remote, 'clone');
  assert.match(await diagnoseCi(repo), /^warn .*not the one.*\nfail .*is damaged/);

  box.home.script('bin/npm', 'true');
  const install = (name: string) => {
    const { run } = parse(job).jobs['git-decide'].steps.find((step) => step.run);
    return repo.run('sh', ['-ec', run], { env: { RUNNER_TEMP: box.folder(name).dir } });
  };
  const unmended = install('first');
  assert.equal([unmended.code, /missing or damaged/.test(unmended.text)], [2, true]);
  assert.match(await setUp(repo, { ci: { host: 'github' } }), '--renormalize');
  assert.is(repo.read(WORKFLOW), job);
  repo.commit('Mend', '--no-verify');
  assert.match(await diagnoseCi(repo), /fail .* is damaged on main/);
  const mended = install('second');
  assert.equal([mended.code, /brings its own/.test(mended.text)], [0, true]);
  assert.ok(fs.existsSync(`${box.root}/second/git-decide/bin/git-decide.cjs`));
});

test("GitLab's workflow rules are read as for a merge request", () => {
  using box = new Sandbox();
  const folder = box.folder('project').write({
    'ci/base.yml':
      'include: /.gitlab-ci.yml\nstages: [lint]\nworkflow:\n  rules:\n    - if: $CI_COMMIT_TAG',
  });
  const read = (text: string) =>
    readPipeline(new Plan(), folder.dir, { name: '.gitlab-ci.yml', text });
  const rules = (...list: string[]) =>
    `workflow:\n  rules:\n${list.map((rule) => `    - ${rule}\n`).join('')}`;
  const never = (condition: string) => `if: ${condition}\n      when: never`;
  const request = '$CI_PIPELINE_SOURCE == "merge_request_event"';
  for (const [text, expected] of [
    [rules(`if: ${request}`, 'if: $CI_COMMIT_BRANCH'), /^$/],
    [rules(never('$CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS'), 'when: always'), /^$/],
    [rules(never('$CI_COMMIT_TITLE =~ /-draft$/'), 'if: $CI_MERGE_REQUEST_IID'), /^$/],
    [rules('if: $CI_COMMIT_TAG || ($CI_PIPELINE_SOURCE =~ /^(web|merge_req)/)'), /^$/],
    [rules(never(request), 'when: always'), /never run/],
    [rules(never('$CI_MERGE_REQUEST_ID != null'), 'when: always'), /never run/],
    [rules(never('$CI_PIPELINE_SOURCE != "push"'), `if: ${request}`), /never run/],
    [rules('if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH', 'if: $CI_COMMIT_TAG'), /never run/],
    [
      `.a: &a\n  if: ${request}\n${rules('<<: *a\n      when: never', 'when: always')}`,
      /never run/,
    ],
    [
      `.a:\n  b:\n    - ${never(request)}\n${rules('!reference [.a, b]', 'when: always')}`,
      /never run/,
    ],
    [rules(`if: ${request} && $CI_MERGE_REQUEST_TARGET_BRANCH_NAME == "main"`), /may not run/],
    ['include:\n  - local: /ci/base.yml', /never run/],
    [`include: ci/base.yml\n${rules(`if: ${request}`)}`, /^$/],
    ['include:\n  - project: a/b\n    file: c.yml', /not read: a\/b/],
    ['test:\n  script: [make]', /^No other job/],
    ['test:\n  tags: [\n  a,\n  b\n  ]\n  script:\n  - "make\n\n  all"# Why\n', /^No other job/],
    ['', /^$/],
  ] as const)
    assert.match(listPipelineWarnings(read(text)).join('\n'), expected, text);
  for (const broken of ['a: [b\nc:\n  d: e\n', 'a: "b\nc: d\n'])
    assert.throws(() => read(broken), /cannot be read/);
  assert.equal(listStages(read('include: ci/base.yml')), ['lint']);
});

test('the job joins what GitLab accepts, and doctor says when it stops running', async () => {
  using box = new Sandbox();
  const jobs = Array.from({ length: 120 }, (_, n) => `job${n}:\n  <<: *a\n  <<: *b\n`).join('');
  const pipeline = `--- # Ours\n.a: &a\n  image: x\n.b: &b\n  script: [y]\n${jobs}job0: {}\n`;
  const repo = box.repo().write({ '.gitlab-ci.yml': pipeline });
  await setUp(repo, { ci: { host: 'gitlab' } });
  assert.match(await diagnoseCi(repo), /^ok .*\nok /);
  const added = `${repo.read('.gitlab-ci.yml')}workflow:\n  rules:\n    - if: $CI_COMMIT_BRANCH\n`;
  assert.match(await diagnoseCi(repo.write({ '.gitlab-ci.yml': added })), /^warn .*never run/);
});

test("init renews a release's matcher, and leaves the user's matchers and hooks", async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await setUp(repo, { hosts: ['claude'] });
  const current = repo.read(SETTINGS);
  for (const later of ['|Monitor', '|PowerShell|Monitor']) {
    repo.write({ [SETTINGS]: current.replaceAll(later, '') });
    assert.match(
      await diagnoseAgents(repo),
      /^warn .*earlier release, which do not guard .*Monitor/,
    );
    await setUp(repo);
    assert.is(repo.read(SETTINGS), current);
  }

  const shared = JSON.parse(current.replaceAll('|Monitor', ''));
  const [group] = shared.hooks.PreToolUse;
  const theirs = { type: 'command', command: 'lint' };
  group.hooks.push(theirs);
  await setUp(repo.write({ [SETTINGS]: JSON.stringify(shared, null, 2) }));
  assert.equal(JSON.parse(repo.read(SETTINGS)).hooks.PreToolUse, [
    { matcher: group.matcher, hooks: [theirs] },
    ...JSON.parse(current).hooks.PreToolUse,
  ]);

  const tuned = current.replace('|Monitor', '|mcp__files__.*');
  await connect(repo.write({ [SETTINGS]: tuned }).workspace(), { hosts: ['claude'] });
  assert.is(repo.read(SETTINGS), tuned);
  assert.match(await diagnoseAgents(repo), /^warn .*has been edited, and leaves out Monitor/);
});

test("Monitor's command is a shell command, and its WebSocket is none", () => {
  const read = (tool_input) =>
    readCall(JSON.stringify({ tool_name: 'Monitor', tool_input }), 'guard', claude).action;
  assert.is(read({ command: 'npm install' })?.kind, 'shell');
  assert.is(read({ ws: { url: 'wss://example.com' } }), null);
});

test('the block goes where Codex reads it, or the person is told', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'AGENTS.md': 'Words.\n'.repeat(5000), 'AGENTS.override.md': '' });
  assert.match(await setUp(repo, { hosts: ['codex'] }), 'only the first 32 KiB of AGENTS.md');
  assert.is(repo.read('AGENTS.override.md'), '');
  repo.write({ 'AGENTS.override.md': '@AGENTS.md\n' });
  assert.match(await diagnoseAgents(repo), 'warn codex reads AGENTS.override.md, which lacks');
  await setUp(repo, { hosts: ['codex'] });
  assert.match(await diagnoseAgents(repo), /^ok codex/);
  await uninstall(repo.workspace());
  assert.is(repo.read('AGENTS.override.md'), '@AGENTS.md\n');
});

test("a hook manager's folder that is not generated yet is left to the manager", async () => {
  using box = new Sandbox();
  const repo = box
    .repo()
    .write({ 'tools/hooks/pre-commit': 'true\n', '.vite-hooks/pre-commit': 'true\n' });
  await setUp(repo);
  assert.match(repo.read('.vite-hooks/pre-commit'), 'git-decide.sh');
  repo.git('config', 'core.hooksPath', 'tools/hooks/_');
  assert.match(await setUp(repo), 'No hook runs in this worktree yet');
  assert.match(repo.read('tools/hooks/pre-commit'), 'git-decide.sh');
  assert.not.ok(repo.has('tools/hooks/_'));
  repo.git('config', 'core.hooksPath', 'generated');
  assert.match(await setUp(repo), 'If a hook manager generates that folder');
});

test("a prompt that the server cut is an error, going by the server's count", () => {
  const check = (prompt_tokens, characters: number) => () =>
    requireWholePrompt(
      JSON.stringify({ usage: { prompt_tokens } }),
      'word '.repeat(characters / 5),
    );
  for (const [tokens, characters] of [
    [4096, 20_000],
    [2050, 20_000],
    [3000, 40_000],
  ])
    assert.throws(check(tokens, characters), /cut the prompt/);
  for (const [tokens, characters] of [
    [4096, 15_000],
    [4200, 20_000],
    [0, 20_000],
    [undefined, 20_000],
  ])
    assert.not.throws(check(tokens, characters));
});

test.run();
