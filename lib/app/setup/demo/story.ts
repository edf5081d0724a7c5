import type { Person, Stage } from './stage.js';
import { writeSampleTracker } from './tracker.js';

export interface Exchange {
  who: Person | 'agent';
  /** A command line, or what the agent did. */
  action: string;
  /** What the program really printed. */
  output: string;
}

export interface Scene {
  title: string;
  exchanges: Exchange[];
}

const PROPOSAL = {
  title: 'Job queue',
  chosen: 'A Postgres table',
  rejected: [{ option: 'Redis', why: 'a second server to run and back up' }],
  rules: ['FORBID_DEPENDENCY: redis'],
};
const LINT = `rules:
  no-restricted-imports:
    - error
    - { name: axios, message: Use fetch. }
`;
const FILE = 'src/queue.js';
const CODE = "import { createClient } from 'redis';\n";

/** Plays one scene at a time, each through the programs that a team would run. */
export function* playStory(stage: Stage): Generator<Scene> {
  const run = (who: Person, args: string[], expect = 0): Exchange => ({
    who,
    action: ['git', ...args].map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' '),
    output: stage.git(who, args, { expect }),
  });
  writeHistory(stage);
  writeSampleTracker(stage.path('alice', '.git/decide'));
  yield makeScene(
    'What was turned down in the tracker comes up before anyone writes it',
    {
      who: 'alice',
      action: 'has a copy of the tracker, as `git decide tracker fetch` makes one',
      output: 'In this demo it holds one made-up pull request.',
    },
    run('alice', ['decide', 'check', 'serve orders over GraphQL']),
  );
  const found = run('alice', ['decide', 'discover']);
  yield makeScene('The repository has decided things already', found);
  const ids = found.output.match(/d-[0-9a-f]{12}/g) ?? [];
  yield makeScene(
    'A person puts them in force, here or in `git decide review`',
    ...ids.map((foundId) => run('alice', ['decide', 'accept', foundId])),
  );
  setUp(stage);
  const { id, recorded } = callTool<{ id: string; recorded: string }>(stage, 'propose', PROPOSAL);
  const action = `proposes a Postgres job queue, with ${PROPOSAL.rules}`;
  yield makeScene('An agent proposes a new decision', { who: 'agent', action, output: recorded });
  yield makeScene('A person makes it binding', run('alice', ['decide', 'accept', id]));
  yield makeScene(
    'The rejected option is now ruled out',
    run('alice', ['decide', 'check', 'use Redis for the queue'], 1),
  );
  yield makeScene('An edit that breaks it is stopped, with the reason', playEdit(stage));
  yield makeScene(
    "A teammate's clone gets the decision",
    run('alice', ['push', '-q']),
    run('bob', ['pull', '-q']),
    run('bob', ['decide', 'list']),
  );
  const successor = ['--title', 'Faster jobs', '--chosen', 'Redis', '--supersedes', id, '--accept'];
  yield makeScene(
    'Superseding it lifts the rule',
    run('alice', ['decide', 'propose', ...successor]),
    playEdit(stage),
  );
}

function makeScene(title: string, ...exchanges: Exchange[]): Scene {
  return { title, exchanges };
}

function playEdit(stage: Stage): Exchange {
  const denial = attemptWrite(stage, FILE, CODE);
  return { who: 'agent', action: `writes ${FILE}: ${CODE.trim()}`, output: denial ?? 'Allowed.' };
}

function commit(stage: Stage, message: string, files: Record<string, string> = {}): void {
  for (const [file, text] of Object.entries(files)) stage.write('alice', file, text);
  stage.git('alice', ['add', '-A']);
  stage.git('alice', ['commit', '-qm', message]);
}

/**
 * Creates a repository that does not use git-decide yet, with a replaced package in its history and
 * a banned import in its lint config.
 */
function writeHistory(stage: Stage): void {
  const using = (name: string): Record<string, string> => ({
    'package.json': `{ "dependencies": { "${name}": "*" } }\n`,
    'src/dates.js': `export * from '${name}';\n`,
  });
  stage.git('alice', ['init', '-q', '-b', 'main']);
  commit(stage, 'Start the shop', { ...using('moment'), '.eslintrc.yml': LINT });
  commit(stage, 'Replace moment with date-fns\n\nIts dates are mutable.', using('date-fns'));
}

/**
 * Creates two clones of one remote, each set up with `init`, and a commit that Alice has yet to
 * push.
 */
function setUp(stage: Stage): void {
  const remote = `${stage.root}/shop.git`;
  stage.git('alice', ['init', '-q', '--bare', '-b', 'main', remote]);
  stage.git('alice', ['remote', 'add', 'origin', remote]);
  stage.git('alice', ['decide', 'init', '--hosts', 'claude']);
  commit(stage, 'Set up git-decide');
  stage.git('alice', ['push', '-qu', 'origin', 'main']);
  stage.git('bob', ['clone', '-q', remote, '.']);
  stage.git('bob', ['decide', 'init']);
  commit(stage, 'Take orders', { 'src/orders.js': 'export const orders = [];\n' });
}

/** Calls the real MCP server as a host does. Returns the JSON that the tool answered with. */
function callTool<Result>(stage: Stage, name: string, input: object): Result {
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'demo-agent', version: '1' },
  };
  const messages = [
    { id: 1, method: 'initialize', params: hello },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name, arguments: input } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const lines = stage.git('alice', ['decide', 'mcp'], { input: messages.join('') }).split('\n');
  const replies = lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  return JSON.parse(replies.find(({ id }) => id === 2).result.content[0].text);
}

/** Writes the file unless the hook denies it. Returns the hook's reason for denying, or null. */
function attemptWrite(stage: Stage, file: string, content: string): string | null {
  const input = JSON.stringify({
    cwd: stage.path('alice'),
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: { file_path: stage.path('alice', file), content },
  });
  const reply = stage.git('alice', ['decide', 'hook', 'guard', '--host', 'claude'], { input });
  const verdict = reply === '' ? undefined : JSON.parse(reply).hookSpecificOutput;
  if (verdict?.permissionDecision === 'deny') return verdict.permissionDecisionReason;
  stage.write('alice', file, content);
  return null;
}
