import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkArguments } from '../../lib/mcp/arguments.js';
import { resultText } from '../../lib/mcp/budget.js';
import { createLineSplitter } from '../../lib/mcp/lines.js';
import { type Tool, toDefinition } from '../../lib/mcp/tool.js';
import { buildServerInstructions, selectTools } from '../../lib/mcp/tool-sets.js';
import { estimateTokens } from '../../lib/prose/tokens.js';
import { PROJECT, Sandbox } from '../support/sandbox.js';
import { decided, HANDLERS, sessionIn } from './clients.js';

const TOOLS = selectTools('default,mneme,lerim');
const checked = (name: string, given: unknown) =>
  checkArguments(toDefinition(TOOLS.find((tool) => tool.name === name) as Tool).inputSchema, given);

test('what a model is shown of the default tools stays under 3,500 tokens', () => {
  // The annotations are for the host.
  const shown = selectTools('default').map((tool) => ({
    ...toDefinition(tool),
    annotations: undefined,
  }));
  const tokens = estimateTokens(JSON.stringify(shown));
  assert.ok(tokens < 3500, `${tokens} tokens`);
  assert.ok(JSON.stringify(selectTools('default').map(toDefinition)).length < 17_000);
  assert.is(selectTools('minimal').length, 6);
});

test('the whole list of the core tools stays within 1,800 tokens', () => {
  const tokens = estimateTokens(JSON.stringify(selectTools('core').map(toDefinition)));
  assert.ok(tokens <= 1800, `${tokens} tokens`);
});

test('a set of tools, and the skill, name no tool that the agent lacks', () => {
  const skill = fs.readFileSync(`${PROJECT}/hooks/SKILL.md`, 'utf8');
  for (const set of ['core', 'minimal']) {
    const tools = selectTools(set);
    const told = [buildServerInstructions(tools), JSON.stringify(tools.map(toDefinition))];
    const text = [...told, set === 'core' ? skill : ''].join('\n');
    const lacked = selectTools('default').filter((tool) => !tools.includes(tool));
    for (const { name } of lacked)
      assert.not.match(
        text,
        name.includes('_') ? name : new RegExp(`(?:\`|with |give )${name}\\b`),
      );
  }
});

test('the part of the instructions that Codex shows says when to look, and who rules', () => {
  const shown = buildServerInstructions(selectTools('default')).slice(0, 250);
  assert.match(shown, /decisions.*resolve.*applicable_to\./);
  const shownOfCore = buildServerInstructions(selectTools('core')).slice(0, 250);
  assert.match(shownOfCore, /decisions.*check_decided.*applicable_to\./);
  assert.not.match(buildServerInstructions(selectTools('lerim')), /applicable_to|resolve|propose/);
});

test('defaults fill in what is absent, null or zero', () => {
  for (const blanks of [{}, { k: null, max_tokens: 0, root: '' }]) {
    const { k, max_tokens, root } = checked('search_decisions', { query: 'q', ...blanks }).values;
    assert.equal([k, max_tokens, root], [8, 1500, undefined]);
  }
  assert.is(checked('get_decision', { number: 0 }).values.number, 0);
  assert.is(checked('get_decision', { number: '16' }).values.number, 16);
});

test('a wrong argument is named', () => {
  const cases: [string, unknown, RegExp][] = [
    ['ask', {}, /^query is required/],
    ['ask', [], /must be an object/],
    ['search_docs', { query: 'q', k: -1 }, /^k must be a whole number/],
    ['list_decisions', { status: 'open' }, /one of: proposed, accepted/],
    ['applicable_to', { paths: 'a.ts' }, /^paths must be an array/],
    ['propose', { title: 't', chosen: 'c', rejected: [{ why: 'w' }] }, /^rejected\[0\].option is/],
    ['propose', { title: 't', chosen: 'c', rejects: [] }, /no argument rejects/],
    ['decision.propose', { candidate: { status: 'accepted' } }, /no argument candidate.status/],
  ];
  for (const [name, given, message] of cases) assert.throws(() => checked(name, given), message);
});

test('arguments may nest 100 deep, and no deeper', () => {
  const nested = (depth: number) =>
    JSON.parse(`${'{"nested":'.repeat(depth)}1${'}'.repeat(depth)}`);
  assert.equal(checked('list_decisions', nested(100)).ignored, ['nested']);
  assert.throws(() => checked('list_decisions', nested(101)), /100 levels/);
});

test('no arguments make any tool fail by a fault of ours', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'README.md': '# Shop\n\nHandlers.\n' });
  await decided(repo, HANDLERS);
  const { session } = sessionIn(repo);
  const word = fc.oneof(
    fc.string({ unit: 'binary-ascii' }).map((one) => one.replaceAll('/', '').replaceAll('..', '')),
    fc.constantFrom(
      'README.md',
      'ADR-001',
      'why',
      'id',
      'local',
      'handlers',
      '\ud800',
      'x'.repeat(5000),
    ),
  );
  const typed = {
    string: word,
    integer: fc.nat(),
    boolean: fc.boolean(),
    array: fc.array(word),
    object: fc.object(),
  };
  for (const tool of TOOLS) {
    const fields = Object.entries(tool.parameters).map(([name, { type }]) => [name, typed[type]]);
    const args = fc.record(Object.fromEntries(fields), {
      requiredKeys: [...(tool.required ?? [])],
    });
    const property = fc.asyncProperty(fc.oneof(args, args, args, fc.jsonValue()), async (given) => {
      assert.not.match((await session.call(tool, given)).text, /"code":"internal"/, tool.name);
    });
    await fc.assert(property, { seed: 5, numRuns: 20, endOnFailure: true });
  }
});

test('a result too large for a host is cut, says so, and stays JSON', () => {
  const rows = Array.from({ length: 500 }, (_, id) => ({ id, text: '金\n'.repeat(2000) }));
  const cut = resultText({ verdict: 'ruled_out', rows });
  assert.ok(Buffer.byteLength(cut) <= 80_000);
  assert.equal([JSON.parse(cut).verdict, JSON.parse(cut).truncated], ['ruled_out', true]);
  assert.is(resultText({ rows: [] }), '{"rows":[]}');
});

test('lines come out whole wherever the input is split, and a long one gives its id', async () => {
  const padding = 'é'.repeat(600);
  const long = [
    `{"id":7,"params":{"id":1,"a":"${padding}"}}`,
    `{"params":{"id":1,"a":"${padding}"},"id":"x"}`,
  ];
  const input = Buffer.from(['{"a":"é"}', ...long, '{"b":2}', ''].join('\n'));
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 3000 }), async (size) => {
    const refused: unknown[] = [];
    const lines = createLineSplitter(1000, (id) => refused.push(id));
    for (let at = 0; at < input.length; at += size) lines.write(input.subarray(at, at + size));
    assert.equal([await text(lines.end()), refused], ['{"a":"é"}\n{"b":2}\n', [7, 'x']]);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test.run();
