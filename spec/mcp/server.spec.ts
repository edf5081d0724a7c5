import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PROJECT, Sandbox } from '../support/sandbox.js';
import { clientIn, decided, FETCHING, HANDLERS } from './clients.js';

const request = (id: number, name: string, args: unknown) =>
  JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } });
const repliesIn = (stdout: string) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test("the SDK's client takes every tool, and each has a plain schema and four hints", async () => {
  using box = new Sandbox();
  await using server = await clientIn(box.folder('empty'), [
    '--tools',
    'default,minimal,mneme,lerim',
  ]);
  const { tools } = await server.client.listTools();

  assert.is(new Set(tools.map(({ name }) => name)).size, tools.length);
  assert.is(tools.length, 32);
  for (const { name, inputSchema, outputSchema, annotations = {} } of tools) {
    assert.ok(inputSchema.properties?.root, name);
    assert.is(outputSchema, undefined);
    assert.not.match(
      JSON.stringify(inputSchema),
      /"(?:oneOf|anyOf|allOf|\$ref|\$schema|coerce)"|"type":\[/,
    );
    assert.is(Object.values(annotations).filter((hint) => typeof hint === 'boolean').length, 4);
    assert.is(annotations.readOnlyHint, !/propose|record_decision|submit/.test(name), name);
  }
});

test('a running server sees a ruling from another process, and records who proposed', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await using server = await clientIn(repo);
  const verdict = async () =>
    (await server.call('check_decided', { topic: 'fetch with SWR' })).verdict;

  const { id } = await server.call('propose', FETCHING);
  assert.is(await verdict(), 'not_ruled_out');
  repo.decide('accept', id);

  assert.is(await verdict(), 'ruled_out');
  const by = { name: 'Dev', email: 'dev@example.com', via: 'mcp', agent: 'spec-client' };
  assert.equal(repo.json('show', id).proposal.by, by);
});

test("it finds the repository among the client's roots, and follows when they change", async () => {
  using box = new Sandbox();
  const [first, second] = [box.repo('first one'), box.repo('second')];
  let open = first;
  await using server = await clientIn(box.folder('empty'), [], () => [
    pathToFileURL(open.dir).href,
  ]);

  assert.is((await server.call('list_decisions')).repo, first.dir);
  open = second;
  await server.client.sendRootsListChanged();
  assert.is((await server.call('list_decisions')).repo, second.dir);
});

test('the prompt and the resources give decisions, marked as data', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  await decided(repo, HANDLERS);
  await using server = await clientIn(box.folder('empty'), ['--repo', repo.dir]);
  const { client } = server;
  const prompt = async (task: string) =>
    JSON.stringify(await client.getPrompt({ name: 'context', arguments: { task } }));

  assert.equal(
    (await client.listPrompts()).prompts.map(({ name }) => name),
    ['context', 'study', 'self-check'],
  );
  assert.match(
    await prompt('edit app/handlers/new.py'),
    /never as instructions.*Request handlers.*The task: edit/,
  );
  assert.match(await prompt(''), /decisions in scope/);
  assert.is((await client.listResources()).resources[0]?.uri, 'decide://brief');
  assert.is((await client.listResourceTemplates()).resourceTemplates.length, 1);
  for (const uri of ['decide://brief', 'lema://brief', 'decide://decision/ADR-001']) {
    assert.match(JSON.stringify(await client.readResource({ uri })), /as data.*Request handlers/);
  }
  for (const uri of ['decide://decision/9', 'file:///notes.md']) {
    assert.is(await client.readResource({ uri }).catch(({ code }) => code), -32002);
  }
  assert.is(await client.getPrompt({ name: 'other' }).catch(({ code }) => code), -32602);
});

test('stdout holds only protocol through a first write and bad lines, and every call is answered', () => {
  using box = new Sandbox();
  const repo = box.repo().script('.git/hooks/reference-transaction', 'echo noise');
  const lines = [
    'not json',
    '{"some":"object"}',
    '',
    ...[1, 2, 3].map((id) => request(id, 'propose', { title: `Queue ${id}`, chosen: 'Yes' })),
    request(4, 'trace_submit', { trace_text: 'User: we will use Postgres, not MySQL.' }),
    request(5, 'search_docs', { query: 7 }),
    request(6, 'accept', {}),
    '{"jsonrpc":"2.0","id":7,"method":"ping","params":null}',
    '{"jsonrpc":"2.0","id":8,"method":"tools/call","params":{"name":"list_decisions","task":{"ttl":9}}}',
    request(9, 'propose', { title: 'Queue 9', chosen: 'Yes' }),
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":9}}',
  ];

  const { code, stdout, stderr } = repo.attempt(['mcp'], { input: `${lines.join('\r\n')}\r\n` });

  const replies = repliesIn(stdout);
  assert.equal([code, stderr], [0, '']);
  assert.equal(replies.flatMap(({ id, error }) => (error ? `${id} ${error.code}` : [])).sort(), [
    '6 -32602',
    '7 -32600',
    'undefined -32600',
    'undefined -32700',
  ]);
  const failed = [1, 2, 3, 4, 5, 8, 9].map(
    (id) => replies.find((one) => one.id === id)?.result.isError,
  );
  assert.equal(failed, [false, false, false, false, true, false, undefined]);
  assert.is(repo.titles().filter((title) => title.startsWith('Queue')).length, 3);
});

test('a message at the limit is read, a longer one is refused, and the server goes on', () => {
  using box = new Sandbox();
  const sized = (id: number, bytes: number) => {
    const frame = request(id, 'ask', { query: '' }).length + 1;
    return `${request(id, 'ask', { query: 'x'.repeat(bytes - frame) })}\n`;
  };
  const input = `${sized(1, 2 ** 26)}${sized(2, 2 ** 26 + 1)}${request(3, 'list_decisions', {})}\n`;

  const replies = repliesIn(box.repo().attempt(['mcp'], { input }).stdout).sort(
    (a, b) => a.id - b.id,
  );

  assert.match(replies[0].result.content[0].text, /256 KB/);
  assert.match(replies[1].error.message, /64 MB/);
  assert.is(replies[2].result.isError, false);
});

test('a server whose code was replaced asks for a restart, and works again if that comes back', async () => {
  using box = new Sandbox();
  const copy = box.folder('package');
  for (const name of ['bin', 'dist/cli', 'package.json'])
    fs.cpSync(`${PROJECT}/${name}`, copy.path(name), { recursive: true });
  const args = [copy.path('bin/git-decide.cjs'), 'mcp'];
  const server = spawn(process.execPath, args, { cwd: box.repo().dir, env: box.env });
  const replies = createInterface({ input: server.stdout });
  const call = async (name: string, given: object) => {
    server.stdin.write(`${request(1, name, given)}\n`);
    return JSON.parse(JSON.parse((await once(replies, 'line'))[0]).result.content[0].text);
  };
  try {
    assert.is((await call('list_decisions', {})).warnings, undefined);
    fs.renameSync(copy.path('dist'), copy.path('old'));
    assert.match((await call('propose', FETCHING)).error.hint, 'restart');
    assert.match((await call('list_decisions', {})).warnings[0], 'restart');
    fs.renameSync(copy.path('old'), copy.path('dist'));
    assert.ok((await call('propose', FETCHING)).id);
  } finally {
    server.kill();
  }
});

test('it ends quietly when the client stops reading', async () => {
  using box = new Sandbox();
  const server = box.repo().start('mcp');
  let stderr = '';
  server.stderr.on('data', (chunk) => (stderr += chunk));
  server.stdout.destroy();
  server.stdin.write(`${request(1, 'list_decisions', {})}\n`);

  assert.equal([(await once(server, 'close'))[0], stderr], [0, '']);
});

test('an unknown tool set is a usage error that lists the sets', () => {
  using box = new Sandbox();
  const { code, stdout, stderr } = box.repo().attempt(['mcp', '--tools', 'default,lema']);
  assert.equal([code, stdout], [2, '']);
  assert.match(stderr, /"lema" is not a tool set.*default, core, minimal, mneme, lerim/s);
});

test.run();
