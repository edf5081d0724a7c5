import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Agent, bash, edit, MONGO, shop, write } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
const repo = shop(box);
repo.accepted('Plain replies', 'JSON bodies', '--path', 'app/handlers/**');
test.after(() => box[Symbol.dispose]());

const PG = "import { Pool } from 'pg';\n";
const PATCH = `*** Begin Patch\n*** Update File: src/store.ts\n@@\n-${PG}+${MONGO}*** End Patch\n`;
const CURSOR = { cursor_version: '3', cwd: undefined, workspace_roots: [repo.dir] };
const STAMPED = { timestamp: '2026-01-01T00:00:00Z' };
const tool = (tool_name: string, tool_input: unknown) => ({ tool_name, tool_input });

test('every edit tool is rebuilt into the file that it would leave', async () => {
  const file = repo.path('src/store.ts');
  const swap = { filePath: file, oldString: "'pg'", newString: "'mongodb'" };
  const steps = [
    { old_string: "'pg'", new_string: "'mongo'" },
    { old_string: 'mongo', new_string: 'mongodb' },
  ];
  const tools = [
    write('src\\new.ts', `\ufeff${MONGO}`),
    edit(file, 'pg', 'mongodb'),
    edit('package.json', '"pg"', '"mongodb"'),
    tool('MultiEdit', { file_path: file, edits: steps }),
    tool('NotebookEdit', { notebook_path: 'a.ipynb', new_source: 'import mongodb' }),
    tool('apply_patch', { command: PATCH }),
    tool('apply_patch', { input: PATCH }),
    tool('Edit', PATCH),
    tool('Write', { path: 'a.ts', file_text: MONGO }),
    tool('create_file', { filePath: 'a.ts', content: MONGO }),
    tool('multi_replace_string_in_file', { replacements: [swap] }),
    tool('insert_edit_into_file', { filePath: file, code: `${MONGO}// ...existing code...` }),
    bash(`cd src && cat > a.ts <<'EOF'\n${MONGO}EOF`),
    bash(`apply_patch <<'EOF'\n${PATCH}EOF`),
  ];
  for (const one of tools)
    assert.is(await new Agent(repo).verdict(one), 'deny', JSON.stringify(one));
});

test('a denial gives the place, the decision, why, and what to use', async () => {
  const { hookSpecificOutput } = await new Agent(repo).hook('guard', write('a.ts', `\n${MONGO}`));
  for (const part of [
    'a.ts:2',
    'ADR-001 "One data store"',
    'refunds need transactions',
    'Instead: Postgres',
  ]) {
    assert.match(hookSpecificOutput.permissionDecisionReason, part);
  }
});

test('the payload, not the flag, picks the form of the reply, however often it comes', async () => {
  const bad = write('a.ts', MONGO);
  const agent = new Agent(repo);
  for (const flag of ['claude', 'cursor']) {
    const reply = await agent.hook('guard', { ...bad, ...CURSOR }, flag);
    assert.equal(Object.keys(reply), ['permission', 'user_message', 'agent_message']);
  }
  assert.is((await agent.hook('guard', { ...bad, ...STAMPED })).permissionDecision, 'deny');
  const camel = {
    toolName: 'create',
    toolArgs: JSON.stringify({ path: 'a.ts', file_text: MONGO }),
  };
  assert.is((await agent.hook('guard', camel, 'vscode')).permissionDecision, 'deny');
  assert.equal(Object.keys(await agent.hook('guard', bad, 'codex')), ['hookSpecificOutput']);
  assert.equal(Object.keys(await agent.hook('guard', bad, 'gemini')), ['decision', 'reason']);
});

test('no opinion is never an approval', async () => {
  const replies = { claude: null, codex: null, vscode: null, cursor: {}, gemini: {} };
  const harmless = [
    write('a.ts', `// ${MONGO}`),
    tool('mcp__notes__save', { path: 'a.ts', content: MONGO }),
    bash('ls'),
    write('../a.ts', MONGO),
  ];
  for (const [host, reply] of Object.entries(replies)) {
    for (const one of harmless) assert.equal(await new Agent(repo, host).hook('guard', one), reply);
  }
});

test('an old violation does not block, and moving one into scope does', async () => {
  repo.write({ 'old.ts': `${MONGO}const a = 'SELECT';\n` });
  const agent = new Agent(repo);
  assert.is(await agent.verdict(edit('old.ts', 'const a', 'const b')), undefined);
  const move =
    '*** Begin Patch\n*** Update File: old.ts\n*** Move to: app/handlers/old.ts\n*** End Patch';
  assert.is(await agent.verdict(tool('apply_patch', { command: move })), 'deny');
});

test('a file answers to its own worktree, and a symlink to its target', async () => {
  repo.git('worktree', 'add', '-q', 'trees/side');
  const outside = new Agent(box.folder('elsewhere'));
  assert.is(
    await outside.verdict(write(repo.path('trees/side/app/handlers/a.py'), 'SELECT')),
    'deny',
  );
  fs.symlinkSync(repo.at('app/handlers').dir, repo.path('link'));
  assert.is(await new Agent(repo).verdict(write('link/a.py', 'SELECT')), 'deny');
});

test('a rejected option and a governed path add context, the path once in a run', async () => {
  const agent = new Agent(repo);
  assert.match(
    await agent.told('guard', write('a.ts', "import 'moment';")),
    /rejected Moment.*too big/s,
  );
  assert.match(
    await agent.told('guard', write('app/handlers/a.py', '1')),
    /Plain replies.*JSON bodies/s,
  );
  assert.is(await agent.told('guard', write('app/handlers/b.py', '1')), '');
  assert.match(
    await agent.told('guard', { ...write('app/handlers/b.py', '1'), agent_id: 'sub' }),
    'Plain',
  );
  await agent.hook('start', { source: 'compact' });
  assert.match(await agent.told('guard', write('app/handlers/b.py', '1')), 'Plain');
});

test('Gemini, which takes no context before a tool, gets it afterwards', async () => {
  const agent = new Agent(repo, 'gemini');
  const call = tool('write_file', { file_path: 'app/handlers/a.py', content: '1' });
  assert.equal(await agent.hook('guard', call), {});
  const { hookSpecificOutput } = await agent.hook('nudge', call);
  assert.is(hookSpecificOutput.hookEventName, 'AfterTool');
  assert.match(hookSpecificOutput.additionalContext, 'Plain replies');
  assert.equal(await agent.hook('nudge', call), {});
});

test('the agent may not rule, skip the hooks, or change what enforces them', async () => {
  const agent = new Agent(repo);
  const stopped = [
    ...[
      'git decide accept 1',
      'git decide init',
      'git commit -n',
      'rm -r .git/hooks',
      'cd src; sed -i d ../.decide.yml',
    ].map(bash),
    write('.decide.yml', 'guard: off'),
    write('.git/refs/decisions/log', ''),
    edit('.git/config', '[core]', '[core]\nhooksPath = x'),
  ];
  for (const one of stopped) assert.is(await agent.verdict(one), 'deny', JSON.stringify(one));
  const plain = box.repo('plain');
  for (const line of [
    'cat .decide.yml',
    'echo a > src/.decide.yml',
    `git -C ${plain.dir} commit -n`,
  ]) {
    assert.is(await agent.verdict(bash(line)), undefined, line);
  }
});

test("the team's mode holds unless a person's own config overrides it", async () => {
  const bad = write('a.ts', MONGO);
  const agent = new Agent(repo);
  repo.write({ '.decide.yml': 'guard: ask\n' });
  assert.is(await agent.verdict(bad), 'ask');
  assert.is(await new Agent(repo, 'codex').verdict(bad), 'deny');
  assert.is((await agent.hook('guard', bad, 'cursor')).permission, 'deny');
  assert.is(await agent.verdict(bash('git decide init')), undefined);
  repo.git('config', 'decide.guard', 'context');
  assert.is(await agent.verdict(bad), undefined);
  assert.match(await agent.told('guard', bad), 'One data store');
  assert.is(await agent.verdict(bash('git decide accept 1')), 'ask');
  repo.git('config', 'decide.guard', 'off');
  assert.is(await agent.hook('guard', bad), null);
  repo.git('config', 'decide.guard', 'never');
  assert.match((await agent.hook('guard', bad)).systemMessage, 'not a valid mode');
  repo.write({ '.decide.yml': null }).git('config', '--unset', 'decide.guard');
});

test('what cannot be checked proceeds, with a warning', async () => {
  const agent = new Agent(repo);
  const sized = (bytes: number) => write('app/handlers/big.txt', 'SELECT'.padEnd(bytes));
  assert.is(await agent.verdict(sized(5 * 2 ** 20)), 'deny');
  assert.match(
    (await agent.hook('guard', sized(5 * 2 ** 20 + 1))).systemMessage,
    /not checked.*5 MB/,
  );
  repo.write({ '.decide.yml': 'guard: [' });
  assert.equal(Object.keys(await agent.hook('guard', write('a.ts', MONGO))), ['systemMessage']);
  repo.write({ '.decide.yml': null });
  const { code, stdout, stderr } = repo.attempt(['hook', 'guard', '--host=cursor'], {
    input: '{"a',
  });
  assert.equal([code, Object.keys(JSON.parse(stdout))], [0, ['user_message']]);
  assert.match(stderr, 'not checked');
});

test('-C names the repository for a payload that names none', () => {
  const input = JSON.stringify(write('a.ts', MONGO));
  assert.match(box.home.attempt(['-C', repo.dir, 'hook', 'guard'], { input }).stdout, '"deny"');
});

test('with no repository or no decisions, hooks say and write nothing', async () => {
  const unused = box.repo('unused').write({ 'package.json': '{"dependencies":{"zod":"4"}}' });
  for (const folder of [box.folder('nowhere'), unused]) {
    const listing = () => fs.readdirSync(folder.dir, { recursive: true }).sort();
    const before = listing();
    for (const step of ['start', 'prompt', 'guard', 'nudge', 'stop'] as const) {
      assert.is(
        await new Agent(folder).hook(step, { ...bash('npm i zod; git commit -n'), prompt: 'a' }),
        null,
      );
    }
    assert.equal(listing(), before);
  }
});

test('a tool whose arguments cannot be read goes on, with a warning', async () => {
  const tools = [
    tool('Write', { target: 'src/a.ts', body: MONGO }),
    tool('Edit', null),
    tool('apply_patch', { command: 'no patch' }),
    tool('Bash', { script: 'ls' }),
  ];
  for (const one of tools) {
    const { systemMessage, ...rest } = await new Agent(repo).hook('guard', one);
    assert.match(systemMessage, 'this was not checked');
    assert.equal(rest, {});
    assert.is(await new Agent(box.folder('no-repository')).hook('guard', one), null);
  }
});

test('a command given as a list of words is read like any other', async () => {
  const verdict = (...command: string[]) => new Agent(repo).verdict(tool('shell', { command }));
  assert.is(await verdict('bash', '-lc', 'git decide accept 1'), 'deny');
  assert.is(await verdict('echo', 'a; git decide accept 1'), undefined);
});

test.run();
