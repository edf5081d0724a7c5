import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesOf } from '../support/guarded.js';
import { BIN, Sandbox } from '../support/sandbox.js';

const ALL = ['claude', 'codex', 'cursor', 'gemini', 'vscode', 'copilot', 'opencode', 'windsurf'];
const CORE = ['--tools', 'core'];

test('a project that depends on the tool starts the server through npx', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'package.json': '{"devDependencies": {"git-decide": "1"}}' });
  repo.decide('connect', 'claude');
  const { command, args } = JSON.parse(repo.read('.mcp.json')).mcpServers['git-decide'];
  assert.equal([command, ...args], ['npx', '--no-install', 'git-decide', 'mcp', ...CORE]);
});

test("other entries, comments and the user's own tuning are kept", () => {
  using box = new Sandbox();
  const tuned =
    '{"mcpServers": {"git-decide": {"command": "git-decide", "args": ["mcp", "--tools", "minimal"]}}}';
  const settings = '{\n  // ours\n  "hooks": {"Stop": [{"hooks": [{"command": "say done"}]}]}\n}\n';
  const repo = box.repo().write({ '.mcp.json': tuned, '.claude/settings.json': settings });
  repo.decide('connect', 'claude');
  assert.is(repo.read('.mcp.json'), tuned);
  assert.match(repo.read('.claude/settings.json'), /\/\/ ours.*say done.*hook stop/s);
  assert.not(repo.has('CLAUDE.md'));
  repo.decide('uninstall', '--hosts', 'claude');
  assert.is(repo.read('.claude/settings.json'), settings);
});

test('a connection that exists keeps its tools, even where its entry is written again', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const readArguments = (file: string) =>
    JSON.parse(fs.readFileSync(file, 'utf8')).mcpServers['git-decide'].args;
  for (const way of [['claude-desktop'], ['claude', '--plugin']]) {
    const { changes } = repo.json('connect', ...way);
    const { target } = changes.find(({ detail }) => detail.includes('MCP server'));
    const fresh = fs.readFileSync(target, 'utf8');
    assert.equal(readArguments(target).slice(-2), CORE);
    for (const tools of ['', ', "--tools", "minimal"']) {
      fs.writeFileSync(target, fresh.replace(/,\s*"--tools",\s*"core"/, tools));
      const before = readArguments(target);
      repo.decide('connect', ...way);
      assert.equal(readArguments(target), before);
    }
  }
});

test('user level needs no repository, and is undone by uninstall --user', () => {
  using box = new Sandbox();
  const before = filesOf(
    box.home.write({ '.claude.json': '{\n  "theme": "dark"\n}\n', '.config/other': '' }),
  );
  const elsewhere = box.folder('elsewhere');
  elsewhere.decide('connect', '--user', ...ALL);
  assert.equal(filesOf(elsewhere), {});
  assert.not.match(box.home.read('.claude/settings.json'), 'node_modules');
  elsewhere.decide('uninstall', '--user');
  assert.equal(filesOf(box.home), before);
});

test('Claude Desktop gets absolute paths, and leaves with the repository that it names', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const [{ target }] = repo.json('connect', 'claude-desktop').changes;
  const { command, args } = JSON.parse(fs.readFileSync(target, 'utf8')).mcpServers['git-decide'];
  assert.equal([command, ...args], [process.execPath, BIN, 'mcp', '--repo', repo.dir, ...CORE]);
  box.repo('other').decide('uninstall');
  assert.ok(fs.existsSync(target));
  repo.decide('uninstall');
  assert.not(fs.existsSync(target));
});

test('a link out of the repository is never written through', () => {
  using box = new Sandbox();
  const [repo, outside] = [box.repo(), box.folder('outside')];
  fs.symlinkSync('../outside/notes', repo.path('AGENTS.md'));
  fs.symlinkSync('../outside', repo.path('.cursor'));
  assert.match(repo.attempt(['connect', 'claude']).stderr, 'AGENTS.md links to a file outside');
  assert.is(repo.attempt(['connect', 'cursor']).code, 2);
  assert.equal(filesOf(outside), {});
});

test.run();
