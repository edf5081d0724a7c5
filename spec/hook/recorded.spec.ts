// Replays what the real hosts sent. `UPDATE=1 npm run test:hosts` records it again.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readLastCallTime } from '../../lib/app/agent/calls.js';
import { answerAgentHook } from '../../lib/app/agent/dispatch.js';
import { briefText, readStateBrief } from '../../lib/app/context/brief/brief.js';
import { openRepository } from '../../lib/git/repository.js';
import { PACKAGES } from '../hosts/packages.js';
import { commands } from '../support/agent.js';
import { type Recorded, recorded } from '../support/payloads.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
const manifest = (more = {}) => JSON.stringify({ dependencies: { 'date-fns': '^3.0.0', ...more } });
const repo = box
  .repo()
  .write({ 'package.json': manifest(), 'src/dates.js': 'export const zone = "UTC";\n' });
repo.accepted(
  'Date library',
  'date-fns',
  '--reject',
  'moment: it is mutable',
  '--rule',
  'FORBID_DEPENDENCY: moment',
);
repo.accepted('Money amounts', 'integer cents', '--path', 'billing/**');
repo.commit('Start');
test.after(() => box[Symbol.dispose]());

const nested = (reply) => reply.hookSpecificOutput ?? {};
const USUAL = {
  denial: (reply) => nested(reply).permissionDecisionReason,
  context: (reply) => nested(reply).additionalContext,
  followUp: (reply) => reply.decision === 'block' && reply.reason,
};
const denied = (reply) => reply.decision === 'deny' && reply.reason;
/** Where each host was seen to read a reply. */
const READERS = {
  claude: USUAL,
  codex: USUAL,
  copilot: {
    ...USUAL,
    denial: (reply) => reply.permissionDecisionReason,
    context: (reply) => reply.additionalContext,
  },
  gemini: {
    denial: denied,
    followUp: denied,
    context: (reply) => USUAL.context(reply) ?? nested(reply).tool_input?.prompt,
  },
  opencode: {
    denial: (reply) => reply.verdict?.reason,
    context: (reply) => reply.context,
    followUp: (reply) => reply.followUp,
  },
};

async function answer(host: string, { hook, flag, payload }: Recorded) {
  const env = host === 'copilot' ? { COPILOT_PROJECT_DIR: repo.dir } : {};
  const input = { step: hook, host: flag, payload: JSON.stringify(payload), commands };
  const { reply, warning } = await answerAgentHook(repo.workspace('hook', env), input);
  assert.is(warning, undefined);
  const event = reply && JSON.parse(reply).hookSpecificOutput?.hookEventName;
  if (event && payload.hook_event_name) assert.is(event, payload.hook_event_name);
  return JSON.parse(reply || '{}');
}

for (const host of Object.keys(PACKAGES)) {
  const read = READERS[host];

  test(`${host}: a recorded session is briefed, guarded, nudged and sent back`, async () => {
    const all = recorded(host, 'hooks', repo.dir);
    const session = all.filter(({ payload }) => payload.session_id === all[0].payload.session_id);
    const [denials, contexts, followUps] = [[], [], []] as string[][];
    const added = {};
    repo.write({ 'package.json': manifest() });
    assert.is(readLastCallTime(openRepository(repo.dir, box.env), host), undefined);
    for (const call of session) {
      const command = JSON.stringify(call.payload.tool_input ?? '');
      const name =
        command.match(/dependencies\.([\w-]+)=/)?.[1] ??
        (/writeFileSync/.test(command) && 'moment');
      if (name && call.hook !== 'guard')
        repo.write({ 'package.json': manifest(Object.assign(added, { [name]: '1' })) });
      const reply = await answer(host, call);
      if (call.hook === 'guard') denials.push(read.denial(reply));
      if (call.hook === 'stop') followUps.push(read.followUp(reply));
      contexts.push(read.context(reply));
    }
    const places = denials
      .filter(Boolean)
      .map((text) => text.match(/src\/\w+\.js|decide accept/)?.[0]);
    assert.equal(places, ['src/a.js', 'src/dates.js', 'src/b.js', 'decide accept']);
    assert.match(
      contexts.join(),
      /State Brief.*bear on this request.*billing\/tax.js.*left-pad.*is-odd/s,
    );
    assert.equal(
      followUps.map((text) => /FORBID_DEPENDENCY: moment/.test(text)),
      [true, false],
    );
    assert.ok(readLastCallTime(openRepository(repo.dir, box.env), host));
    const next = briefText(await readStateBrief(repo.workspace()));
    assert.match(next, /## Objective\n- "?Use moment to format the invoice date"? \[run \S+\]\n\n/);
  });

  test(`${host}: a subagent is briefed, and two files of hooks give one brief`, async () => {
    const session = recorded(host, 'subagent', repo.dir);
    const [start, subagent] = ['start', 'subagent'].map(
      (name) => session.find(({ hook }) => hook === name) as Recorded,
    );
    assert.match(read.context(await answer(host, start)), 'Money amounts');
    assert.not(read.context(await answer(host, start)));
    const reply = await answer(host, subagent);
    assert.match(read.context(reply), 'Money amounts');
    const { tool_input } = nested(reply);
    const again = tool_input
      ? { ...subagent, payload: { ...subagent.payload, tool_input } }
      : subagent;
    assert.not(read.context(await answer(host, again)));
  });
}

test("Gemini's subagent keeps the whole of its task, and a denial gives its reason once", async () => {
  const call = recorded('gemini', 'subagent', repo.dir).find(
    ({ hook }) => hook === 'subagent',
  ) as Recorded;
  call.payload.tool_input.prompt = 'Look closely.\n'.repeat(1000);
  const task = nested(await answer('gemini', call)).tool_input;
  assert.is(task.agent_name, 'generalist');
  assert.ok(task.prompt.endsWith(call.payload.tool_input.prompt));
  const edit = recorded('gemini', 'hooks', repo.dir).find(
    ({ hook }) => hook === 'guard',
  ) as Recorded;
  edit.payload.session_id = 'two files';
  assert.match(denied(await answer('gemini', edit)), 'Date library');
  assert.is(denied(await answer('gemini', edit)), 'git decide: denied.');
});

test("Copilot's last words are read from its transcript, and a subagent's are not", async () => {
  const stop = recorded('copilot', 'hooks', repo.dir).find(
    ({ hook }) => hook === 'stop',
  ) as Recorded;
  const said = (content: string, more = {}) =>
    JSON.stringify({ type: 'assistant.message', data: { content }, ...more });
  box.home.write({
    'events.jsonl': [said('First'), said('All done'), said('Aside', { agentId: 'a' }), '{"ty'].join(
      '\n',
    ),
  });
  Object.assign(stop.payload, {
    session_id: 'words',
    transcript_path: box.home.path('events.jsonl'),
  });
  const lastBrief = async () => briefText(await readStateBrief(repo.workspace(), { run: 'words' }));
  await answer('copilot', stop);
  assert.match(await lastBrief(), 'All done');

  // It writes in batches, and may call the hook first.
  const timestamp = new Date(Date.now() + 60_000).toISOString();
  const answered = answer('copilot', { ...stop, payload: { ...stop.payload, timestamp } });
  setTimeout(() => box.home.write({ 'events.jsonl': said('Later', { timestamp }) }), 50);
  await answered;
  assert.match(await lastBrief(), 'Later');
});

test.run();
