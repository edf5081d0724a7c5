import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { buildServerInstructions, selectTools } from '../../lib/mcp/tool-sets.js';
import { Agent } from '../support/agent.js';
import { type Folder, PROJECT, Sandbox } from '../support/sandbox.js';
import { library, ROUTER_REASON } from './library.js';

const ORDER = 'Before a new feature, option, dependency or approach, name it as a maintainer would';

function connected(box: Sandbox) {
  const repo = library(box);
  repo.decide('init', '--hosts', 'claude');
  repo.commit('Set up').decide('check', 'anything');
  return repo;
}

/** What a hook of the built program adds. The index of another build would not do for it. */
function told(repo: Folder, step: string, fields: object): string {
  const input = JSON.stringify({ session_id: 'one', cwd: repo.dir, ...fields });
  const { stdout, stderr } = repo.attempt(['hook', step, '--host', 'claude'], { input });
  assert.is(stderr, '');
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

const atPrompt = (repo: Folder, prompt: string) =>
  told(repo, 'prompt', { hook_event_name: 'UserPromptSubmit', prompt });

test('the brief, the server, AGENTS.md and the skill give one order', async () => {
  using box = new Sandbox();
  const repo = connected(box);

  const texts = [
    await new Agent(repo).told('start', { source: 'startup' }),
    repo.json('brief').note,
    buildServerInstructions(selectTools('default')).slice(0, 250),
    buildServerInstructions(selectTools('minimal')).slice(0, 250),
    repo.read('AGENTS.md'),
    fs.readFileSync(`${PROJECT}/hooks/SKILL.md`, 'utf8'),
  ];

  for (const text of texts)
    assert.ok(text.includes(ORDER) && text.includes('tell the person'), text);
});

test("init brings an earlier release's order up to date, and keeps the team's own lines", () => {
  using box = new Sandbox();
  const repo = connected(box);
  const current = repo.read('AGENTS.md').replace('## Decisions', '## Decisions\nAsk Ops too.');
  const earlier = current.replace(
    /Before a new feature.*/,
    'Before you pick a library or an approach, see if it was ruled out: `check_decided`, or `git decide check "TOPIC"`.',
  );

  repo.write({ 'AGENTS.md': earlier }).decide('init', '--hosts', 'claude');

  assert.is(repo.read('AGENTS.md'), current);
});

test('the prompt hook names a thread once, and only if its title plainly matches', () => {
  using box = new Sandbox();
  const repo = connected(box);

  assert.is(atPrompt(repo, 'Fix the typo in the public API docs'), '');
  assert.is(atPrompt(repo, 'Use underscore for deep cloning of nodes'), '', 'no maintainer spoke');
  assert.is(atPrompt(repo, 'Build with Bazel'), '', 'a merged pull request took it up');
  const mention = atPrompt(repo, 'Please add a small router to our public API');

  assert.match(mention, '#47, closed 2020-03-09: "Add a router to the public API"');
  assert.not.match(mention, ROUTER_REASON);
  assert.is(atPrompt(repo, 'Go on with the router in the public API'), '');
});

test('the nudge for a new dependency lists the threads that have it in their title', () => {
  using box = new Sandbox();
  const repo = connected(box);
  atPrompt(repo, 'Go ahead');
  repo.write({ 'package.json': '{ "dependencies": { "lodash": "4", "underscore": "1" } }\n' });

  const [{ threads }] = repo.json('nudge').nudges;
  const nudged = told(repo, 'nudge', {
    hook_event_name: 'PostToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'npm install lodash underscore' },
  });
  const committed = repo.run('git', ['commit', '-am', 'Add helpers']);

  assert.equal(threads, [
    { ref: '#60', closed: '2020-03-09', title: 'Use lodash for deep merging of options' },
  ]);
  assert.match(nudged, '#60');
  assert.ok(committed.code === 0 && committed.text.includes('#60'), committed.text);
});

test('a hook is silent about a copy that is damaged or not yet indexed', () => {
  using box = new Sandbox();
  const repo = connected(box);
  const prompt = 'Add a router to the public API';

  repo.write({ '.git/decide/tracker/threads/0.jsonl': 'torn' });
  assert.is(atPrompt(repo, prompt), '');
  repo.write({ '.git/decide/tracker/index/0': 'torn, and long enough for a header' });
  assert.is(atPrompt(repo, prompt), '');
});

test.run();
