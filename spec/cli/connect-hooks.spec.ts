import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TOOL_SETS } from '../../lib/mcp/tool-sets.js';
import { bash, shop } from '../support/agent.js';
import { filesOf } from '../support/guarded.js';
import { needs } from '../support/needs.js';
import { Sandbox } from '../support/sandbox.js';

const HOOK_FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  cursor: '.cursor/hooks.json',
  gemini: '.gemini/settings.json',
  vscode: '.github/hooks/git-decide.json',
};
const ALL = [...Object.keys(HOOK_FILES), 'copilot', 'opencode', 'windsurf'];

const EXTRAS = {
  claude: ['subagent', 'failure'],
  codex: ['subagent'],
  cursor: [],
  gemini: ['subagent'],
  vscode: ['subagent'],
};

function handlersIn(repo, file) {
  const entries = Object.values(JSON.parse(repo.read(file)).hooks).flat();
  return entries.flatMap((entry) => entry.hooks ?? entry);
}

function commandsIn(repo, file) {
  return handlersIn(repo, file).map(({ command }) => command);
}

function agentChecks(repo): string[] {
  const { checks } = JSON.parse(repo.attempt(['doctor', '--json']).stdout);
  return checks
    .filter(({ name }) => name === 'agents')
    .map(({ status, message, fix = '' }) => `${status} ${message} ${fix}`);
}

test("each host's lines pass with no tool, and find one among the project's packages", () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('connect', ...ALL);
  assert.equal(repo.json('connect', ...ALL).changes, []);
  assert.not.match(JSON.stringify(filesOf(repo)), box.root);
  const env = { PATH: box.folder('path').dir };
  fs.symlinkSync(repo.must('sh', ['-c', 'command -v git']), `${env.PATH}/git`);
  const run = (line) => repo.must('/bin/sh', ['-c', line], { env });

  for (const file of Object.values(HOOK_FILES)) {
    const lines = commandsIn(repo, file);
    const replies = lines.map(run);
    const told = replies[lines.findIndex((line) => line.includes('hook start'))];
    assert.equal(
      replies.filter((reply) => reply !== '{}'),
      [told],
      file,
    );
    assert.match(JSON.stringify(JSON.parse(told)), /not installed.*npm install -g/);
    assert.equal([...new Set(lines.map(run))], ['{}'], 'a second session');
    repo.git('config', '--unset', 'advice.decideNotInstalled');
  }
  repo.script('node_modules/.bin/git-decide', 'echo "$*"');
  for (const [host, file] of Object.entries(HOOK_FILES)) {
    const calls = commandsIn(repo, file).map(run);
    const steps = ['guard', 'nudge', 'start', 'prompt', 'stop', ...EXTRAS[host]];
    assert.equal(calls.sort(), steps.map((step) => `hook ${step} --host ${host}`).sort());
  }
});

test('in PowerShell too, where the tool gets the event', () => {
  const pwsh = needs('pwsh');
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('connect', 'claude', 'copilot');
  const env = {
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  const path = box.folder('path').dir;
  fs.symlinkSync(repo.must('sh', ['-c', 'command -v git']), `${path}/git`);
  const run = (line) =>
    repo.must(pwsh, ['-NoProfile', '-Command', `$env:PATH = '${path}'; ${line}`], {
      env,
      input: 'event\n',
    });
  const [guard, , start] = handlersIn(repo, HOOK_FILES.claude).map(({ command }) => command);
  assert.is(run(guard), '{}');
  assert.match(JSON.parse(run(start)).systemMessage, 'not installed');
  assert.is(run(start), '{}');
  repo.script('node_modules/.bin/git-decide', 'read line; echo "$* $line"');
  assert.is(run(guard), 'hook guard --host claude event');
  assert.is(
    run(handlersIn(repo, HOOK_FILES.vscode)[0].powershell),
    'hook guard --host vscode event',
  );
});

test("the first release's lines pass doctor, and connect renews them but not one that was tuned", () => {
  using box = new Sandbox();
  const events = {
    guard: 'BeforeTool',
    nudge: 'AfterTool',
    start: 'SessionStart',
    prompt: 'BeforeAgent',
    stop: 'AfterAgent',
  };
  const line = (step) =>
    `PATH="$PATH:./node_modules/.bin" git-decide hook ${step} --host gemini || echo '{}'`;
  const hooks = Object.entries(events).map(([step, event]) => [
    event,
    [
      {
        hooks: [
          {
            type: 'command',
            command: step === 'stop' ? `nice ${line(step)}` : line(step),
            timeout: 5,
          },
        ],
      },
    ],
  ]);
  const settings = {
    mcpServers: { 'git-decide': { command: 'git-decide', args: ['mcp'] } },
    hooks: Object.fromEntries(hooks),
  };
  const repo = box.repo().write({ [HOOK_FILES.gemini]: JSON.stringify(settings, null, 2) });
  assert.match(agentChecks(repo)[0], /^warn gemini has the hooks of an earlier release/);
  repo.decide('connect', 'gemini');
  assert.match(agentChecks(repo)[0], /^ok /);
  const expanded = handlersIn(repo, HOOK_FILES.gemini).filter(({ command }) =>
    /\$PATH|\$\{PATH\}/.test(command),
  );
  assert.equal(
    expanded.map(({ command }) => command),
    [`nice ${line('stop')}`],
  );
  assert.is(handlersIn(repo, HOOK_FILES.gemini)[0].timeout, 5);
});

test('connect names the trust step and an ignored file, and doctor warns until a hook is called', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ '.gitignore': '.codex\n', '.decide.yml': 'guard: deny\n' });
  const { stdout, stderr } = repo.attempt(['connect', 'codex', 'claude']);
  assert.match(stdout, '/hooks');
  assert.match(stderr, '.codex/hooks.json is ignored by git');
  assert.not.match(stderr, '.claude');
  repo.attempt(['hook', 'guard', '--host', 'claude'], { input: JSON.stringify(bash('ls')) });
  assert.match(
    agentChecks(repo).join('\n'),
    /ok claude last called a hook on \d{4}-.*\nwarn codex has never been seen.*--dangerously-bypass-hook-trust/s,
  );
});

test('exactly the tools that only read are approved, beside what the user has approved', () => {
  using box = new Sandbox();
  const own = '{\n  "permissions": {\n    "allow": ["mcp__git-decide__propose"]\n  }\n}\n';
  const repo = box.repo().write({ [HOOK_FILES.claude]: own });
  box.home.write({ '.gemini/settings.json': '{"tools": {"allowed": ["run_shell_command(git)"]}}' });
  const { stdout, stderr } = repo.attempt(['connect', 'claude', 'gemini']);
  assert.match(stdout, /settings.json .*approval of the tools that only read/);
  assert.match(stderr, 'gemini uses the tools.allowed of its settings, and not your own');
  const assertApproves = (set: string) => {
    const reading = TOOL_SETS[set].filter(({ writes }) => !writes).map(({ name }) => name);
    assert.equal(
      JSON.parse(repo.read(HOOK_FILES.claude)).permissions.allow.sort(),
      ['propose', ...reading].map((name) => `mcp__git-decide__${name}`).sort(),
    );
  };
  assertApproves('core');
  repo.write({ '.mcp.json': repo.read('.mcp.json').replace(/,\s*"--tools",\s*"core"/, '') });
  repo.decide('connect', 'claude');
  assertApproves('default');
  repo.decide('uninstall', '--hosts', 'claude');
  assert.is(repo.read(HOOK_FILES.claude), own);
});

test('each plugin holds the hooks, the server and the skill, and leaves with uninstall --user', () => {
  using box = new Sandbox();
  const before = filesOf(
    box.home.write({ '.codex/config.toml': '# Mine\nmodel = "any"\n', '.config/other': '' }),
  );
  const repo = box.repo();
  const hosts = ['claude', 'codex', 'gemini', 'copilot', 'opencode'];
  for (const host of hosts) {
    const purposes = repo
      .json('connect', host, '--plugin')
      .changes.map(({ detail }) => detail)
      .join();
    for (const part of ['agent hooks', 'MCP server', 'skill']) assert.match(purposes, part, host);
  }
  assert.equal(repo.json('connect', ...hosts, '--plugin').changes, []);
  assert.is(repo.git('status', '--porcelain'), '');
  assert.not.match(
    box.home.read('.claude/skills/git-decide/hooks/hooks.json'),
    /node_modules|not installed/,
  );
  assert.is(
    agentChecks(repo).filter((one) => /^ok .*server and hooks/.test(one)).length,
    hosts.length,
  );
  assert.match(
    repo.attempt(['connect', 'cursor', '--plugin']).stderr,
    /no plugin for cursor.*--user/s,
  );
  repo.decide('uninstall', '--user');
  assert.equal(filesOf(box.home), before);
});

test("OpenCode's plugin briefs and guards, and without the tool stops nothing", () => {
  using box = new Sandbox();
  const repo = shop(box);
  repo.decide('connect', 'opencode');
  const driver = `import { GitDecide } from './plugin.mjs';
    const client = { tui: { showToast: async () => {} } };
    const hooks = await GitDecide({ client, directory: process.cwd(), worktree: process.cwd() });
    const [input, system] = [{ sessionID: 's', tool: 'write' }, []];
    await hooks['chat.message'](input, { message: {}, parts: [] });
    await hooks['experimental.chat.system.transform'](input, { system });
    const args = { filePath: 'a.ts', content: "import 'mongodb';" };
    console.log(system, await hooks['tool.execute.before'](input, { args }).catch(String) ?? 'passed');`;
  box.home.write({
    'plugin.mjs': repo.read('.opencode/plugins/git-decide.js'),
    'driver.mjs': driver,
  });
  const run = (env = {}) => repo.must(process.execPath, [box.home.path('driver.mjs')], { env });
  assert.match(run(), /State Brief.*Error: git decide: this change breaks/s);
  const env = { PATH: box.folder('path').dir };
  fs.symlinkSync(repo.must('sh', ['-c', 'command -v git']), `${env.PATH}/git`);
  assert.match(run(env), /not installed.*passed/s);
  assert.is(run(env), '[] passed');
});

test.run();
