import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readStateBrief } from '../../lib/app/context/brief/brief.js';
import { listSubmissions } from '../../lib/app/trace/submissions.js';
import { Agent, MONGO, shop, workspaceIn, write } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
const main = shop(box);
let trees = 0;
test.after(() => box[Symbol.dispose]());

function worktree() {
  const folder = box.folder(`tree-${++trees}`);
  main.git('worktree', 'add', '-q', folder.dir);
  return folder;
}

const linesOf = ({ sections }: any, name: string) =>
  sections.find((one: any) => one.name === name)?.lines ?? [];

test('a first brief cites the decisions, and names what it cannot fill', async () => {
  const first = main.json('brief');
  assert.equal(first.silences, ['objective', 'last checkpoint', 'files in flight', 'related runs']);
  assert.equal(
    linesOf(first, 'decisions in scope').map(({ cite }: any) => cite),
    ['ADR-001', 'ADR-002'],
  );
  assert.equal(linesOf(first, 'binding rejected approaches')[0], {
    text: 'MongoDB: refunds need transactions',
    cite: 'ADR-001',
  });
  assert.match(await new Agent(main).told('start'), '- One data store: Postgres [ADR-001]');
});

test('the next session picks up the last, and hears of other worktrees', async () => {
  const [here, there] = [worktree(), worktree()];
  const [first, other] = [new Agent(here), new Agent(there, 'codex')];
  await first.hook('prompt', { prompt: 'Add refunds to the order service' });
  here.write({ 'src/refunds.ts': '1' });
  await first.hook('stop', { last_assistant_message: 'Refunds work, and lack tests.' });
  await first.hook('stop', { hook_event_name: 'SessionEnd' });
  await other.hook('prompt', { prompt: 'Rename the refund fields' });
  await other.hook('nudge', write('src/refunds.ts', '2'));

  const text = await new Agent(here).told('start');
  assert.match(text, `Add refunds to the order service [run ${first.session}]`);
  assert.match(text, /Refunds work, and lack tests.*Changed src\/refunds.ts/s);
  assert.match(text, 'src/refunds.ts [git status]');
  assert.match(text, /codex in .*Rename the refund fields \(also changes src\/refunds.ts\)/);
  const named = await readStateBrief(workspaceIn(here), { run: other.session });
  assert.is(linesOf(named, 'objective')[0].text, 'Rename the refund fields');
  assert.match((await readStateBrief(workspaceIn(here), { run: 'nope' })).note, 'No run "nope"');
});

test('a host that runs two files of hooks is briefed by one', async () => {
  const agent = new Agent(worktree());
  const start = (flag: string) => agent.hook('start', { cursor_version: '3' }, flag);
  const replies = await Promise.all([start('claude'), start('cursor')]);
  assert.is(replies.filter((one) => one.additional_context).length, 1);
});

test('a prompt brings what clearly applies, once, and else nothing', async () => {
  const agent = new Agent(worktree());
  const told = (prompt: string) => agent.told('prompt', { prompt });
  for (const idle of ['', 'thanks, carry on', 'fix the typo in the README', 'store the result'])
    assert.is(await told(idle), '');
  assert.match(
    await told('Move the orders to MongoDB.'),
    'Rejected: MongoDB (refunds need transactions)',
  );
  assert.is(await told('I said MongoDB'), '');
  assert.match(await told('See `app/handlers/new.py:12`.'), 'Thin handlers');
  assert.is(await agent.told('guard', write('app/handlers/new.py', '1')), '');
});

test('stop catches a file written by any means, and never loops', async () => {
  const repo = worktree();
  const agent = new Agent(repo);
  await agent.hook('start');
  repo.write({ 'src/made.ts': MONGO });
  for (const fields of [{ stop_hook_active: true }, { loop_count: 1 }, { status: 'aborted' }]) {
    assert.is(await agent.hook('stop', fields), null);
  }
  const { decision, reason } = await agent.hook('stop');
  assert.is(decision, 'block');
  assert.match(reason, /One data store.*src\/made.ts:1/s);
  assert.is(await agent.hook('stop'), null);
});

test('each host is sent back in its own form', async () => {
  const repo = worktree().write({ 'a.ts': MONGO });
  const stop = (host: string) => new Agent(repo, host).hook('stop');
  assert.equal(Object.keys(await stop('codex')), ['decision', 'reason']);
  assert.equal(Object.keys(await stop('cursor')), ['followup_message']);
  assert.is((await stop('gemini')).decision, 'deny');
  assert.is((await stop('vscode')).hookSpecificOutput.decision, 'block');
});

test('stop does not blame the agent for what the person changed', async () => {
  const repo = worktree().write({ 'before.ts': MONGO });
  const agent = new Agent(repo);
  await agent.hook('start');
  await agent.hook('prompt', { prompt: 'one' });
  repo.write({ 'before.ts': `// moved down\n${MONGO}` });
  assert.is(await agent.hook('stop'), null);
  repo.write({ 'between.ts': MONGO });
  await agent.hook('prompt', { prompt: 'two' });
  assert.is(await agent.hook('stop'), null);
});

test("stop answers for the agent's commits and an interrupted turn, not for a merge", async () => {
  const [repo, theirs] = [worktree(), worktree()];
  const agent = new Agent(repo);
  await agent.hook('prompt', { prompt: 'one' });
  repo.git(
    'merge',
    '-q',
    theirs.write({ 'theirs.ts': MONGO }).commit('Theirs').git('rev-parse', 'HEAD'),
  );
  repo.write({ 'ours.ts': MONGO }).commit('Ours');
  await agent.hook('prompt', { prompt: 'two' });
  const { reason } = await agent.hook('stop');
  assert.match(reason, 'ours.ts');
  assert.not.match(reason, 'theirs.ts');
});

test('with autoTrace on, stop submits the transcript in the background', async () => {
  const repo = box.repo('traced').write({
    '../chat.txt': 'User: We decided to use Redis for the queue.\n',
  });
  repo.proposed('Log as JSON');
  repo.git('config', 'decide.autoTrace', 'true');
  assert.is(await new Agent(repo).hook('stop', { transcript_path: '../chat.txt' }), null);
  const isDone = async () => (await listSubmissions(workspaceIn(repo)))[0]?.status === 'done';
  for (let tries = 0; tries < 600 && !(await isDone()); tries++) await setTimeout(100);
  assert.ok(await isDone());
});

test('runs are redacted, outlive a torn write, and expire after 14 days', async () => {
  const repo = worktree();
  const agent = new Agent(repo, 'claude', '../../escape');
  await agent.hook('prompt', { prompt: 'Deploy with DB_PASSWORD=swordfish42 today' });
  const runs = main.at('.git/decide/runs');
  const name = fs.readdirSync(runs.dir).find((one) => one.startsWith('escape')) as string;
  assert.not.match(runs.read(name), 'swordfish');
  fs.appendFileSync(runs.path(name), '\n1234abcd{"type":"pro');
  await agent.hook('stop', { last_assistant_message: 'Deployed.' });

  const after = (days: number) =>
    readStateBrief(workspaceIn(repo, { now: () => new Date(Date.now() + days * 86_400_000) }));
  assert.equal((await after(13.9)).silences, ['files in flight', 'related runs']);
  assert.ok((await after(14.1)).silences.includes('objective'));
  assert.equal(fs.readdirSync(runs.dir), []);
});

test.run();
