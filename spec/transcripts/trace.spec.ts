import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startAutoTrace } from '../../lib/app/trace/auto.js';
import { retryTrace } from '../../lib/app/trace/retry.js';
import { readIngestStatus } from '../../lib/app/trace/status.js';
import { listSubmissions } from '../../lib/app/trace/submissions.js';
import { submitTrace } from '../../lib/app/trace/submit.js';
import { LIMITS } from '../../lib/domain/limits.js';
import { completion, modelServer } from '../support/model-server.js';
import { Sandbox } from '../support/sandbox.js';

const TOKEN = `ghp_${'Zy8xW7'.repeat(6)}`;
const QUEUE =
  "user: We'll use Postgres for the job queue instead of Redis, because it is there.\nassistant: OK.\n";
const LOGS = 'user: Never log card numbers.\n';

const workspace = (folder) => folder.workspace('mcp');
const submit = (folder, text, more = {}) =>
  submitTrace(workspace(folder), { source: { text }, ...more });
const titles = ({ created }) => created.map(({ title }) => title);
const item = (title, quote) => ({ title, chosen: title, quote, rationale: null, rejected: [] });

function useModel(repo, { url }) {
  repo.git('config', 'decide.modelUrl', url);
  repo.git('config', 'decide.model', 'tiny');
}

test('a proposal quotes its source, and stays out of the log until it is accepted', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const reply = repo.attempt(['trace', 'submit', '-', '--scope', 'support-ops'], { input: QUEUE });
  assert.match(reply.stdout, /1 proposal .*\nd-\w+ +decision +Use Postgres for the job queue/);
  const [{ id, local, proposal }] = repo.json('list', '--scope', 'support-ops');
  assert.match(proposal.evidence[0].quote, /^We'll use Postgres.*there\.$/);
  assert.equal(
    [local, proposal.evidence[0].line, proposal.by.via, repo.tip()],
    [true, 1, 'trace', ''],
  );
  repo.decide('accept', id);
  assert.ok(repo.tip());
});

test('a repeat is skipped unless forced, and a transcript that grew gives only what is new', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  assert.is((await submit(repo, QUEUE)).proposals.length, 1);
  assert.is((await submit(repo, `\n\n${QUEUE}`)).status, 'duplicate_skipped');
  for (const more of [{ force: true }, { session_id: 'another' }]) {
    const { status, proposals } = await submit(repo, QUEUE, more);
    assert.equal([status, proposals], ['done', []]);
  }
  assert.equal(titles(await submit(repo, QUEUE + LOGS)), ['Never log card numbers']);
});

test('what a person rejected is not proposed again', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.decide('reject', (await submit(repo, QUEUE)).proposals[0], '--reason', 'No');
  assert.equal((await submit(repo, 'We chose PostgreSQL for the job queue.')).proposals, []);
});

test('a waiting proposal is marked once the conversation takes it back', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { proposals } = await submit(repo, QUEUE);
  assert.equal((await submit(repo, `${QUEUE}user: Scratch that.`)).taken_back, proposals);
  const { body, status, local, proposal } = repo.json('show', proposals[0]);
  assert.match(body, 'taken back');
  assert.equal([status, local, proposal.evidence.length], ['proposed', true, 1]);
});

test('a secret reaches no file, no object and no model, wherever it stands', async () => {
  using box = new Sandbox();
  using server = await modelServer(() =>
    completion({ findings: [item(`Use ${TOKEN}`, 'Never log card numbers')] }),
  );
  const repo = box.repo();
  const content = `Never log card numbers or ${TOKEN}.`;
  const text = JSON.stringify({ session_id: TOKEN, messages: [{ role: 'user', content }] }).replace(
    'or ghp',
    'or \\u0067hp',
  );
  const names = { source_name: TOKEN, filename_hint: TOKEN, scope: TOKEN, scope_label: TOKEN };
  assert.is((await submit(repo, text, names)).proposals.length, 1);
  useModel(repo, server);
  assert.is((await submit(repo, text, { force: true })).status, 'done');
  assert.not.match(JSON.stringify(server.requests), TOKEN);
  assert.not.match(repo.git('cat-file', '--batch-all-objects', '--batch'), TOKEN);
  assert.is(repo.run('grep', ['-rlF', TOKEN.slice(4), box.root]).stdout, '');
});

test('a project scope picks the repository, from any folder', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const reply = await submit(box.home, QUEUE, { scope_type: 'project', scope: repo.dir });
  assert.equal([reply.scope_id, repo.json('list')[0].scope], [repo.dir, []]);
  assert.match(box.home.must('sh', ['-c', reply.retry_command]), 'was read already');
  for (const scope of [
    { scope_type: 'domain' },
    { scope_type: 'galaxy' },
    { scope: box.home.dir },
  ]) {
    assert.is(await submit(repo, QUEUE, scope).catch(({ name }) => name), 'UserError');
  }
});

test('a transcript that is refused leaves nothing behind', () => {
  using box = new Sandbox();
  const repo = box
    .repo()
    .write({ empty: '[]', deep: `{"role":"user","content":"Hi"}\n${'['.repeat(101)}`, huge: '' });
  fs.truncateSync(repo.path('huge'), LIMITS.transcriptBytes + 1);
  const causes = { empty: 'no messages', deep: '100 levels', huge: '500 MB', absent: 'no file' };
  for (const [file, cause] of Object.entries(causes)) {
    const { code, stderr } = repo.attempt(['trace', 'submit', file]);
    assert.equal([code, stderr.includes(cause)], [2, true], stderr);
  }
  assert.equal(fs.readdirSync(repo.path('.git/decide/traces')), []);
});

test('a long transcript with one speaker gives a warning', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const warning = (input) => repo.attempt(['trace', 'submit', '-'], { input }).stderr;
  const long = '<<Ann>> Is it done?\n<<Robo>> It is done.\n'.repeat(60);
  assert.match(warning(long), 'only one speaker');
  assert.match(warning(`assistant: ${long}`), "No message in the transcript is a person's");
  assert.equal([warning(`${QUEUE}${long}`), warning(LOGS)], ['', '']);
});

test('a failed extraction is listed, and a retry asks only for the chunks that are left', async () => {
  using box = new Sandbox();
  const mongo = item('Use Mongo', 'Mongo is the one');
  const replies = [
    () => completion({ findings: [item('Use Postgres', "We'll use Postgres"), mongo] }),
    () => completion({ findings: [mongo] }),
    () => completion({ findings: [mongo] }),
    () => ({ status: 401 }),
    ({ recorded }) => {
      const withdrawal = { withdraws: recorded[0].split(' ')[0], quote: 'Still at work.' };
      return completion({
        findings: [item('Log no cards', 'Never log card numbers.'), withdrawal],
      });
    },
  ];
  using server = await modelServer((body, n) =>
    replies[n - 1](JSON.parse(body.messages[1].content)),
  );
  const repo = box.repo();
  useModel(repo, server);
  repo.git('config', 'decide.modelChunk', '1000');
  const failed = await submit(repo, QUEUE + 'user: Still at work.\n'.repeat(20) + LOGS);
  assert.equal(
    [failed.status, failed.last_error.code, repo.titles()],
    ['failed', 'model', ['Use Postgres']],
  );
  assert.match(repo.decide('trace', 'submissions'), /failed .*401/);
  assert.equal((await readIngestStatus(workspace(repo))).queue, { pending: 0, done: 0, failed: 1 });

  const done = await retryTrace(workspace(repo), { trace: failed.submitted_trace_path });
  assert.equal(
    [done.attempt_count, titles(done), done.taken_back, server.requests.length],
    [2, ['Log no cards'], failed.proposals, 5],
  );
  const { queue, waiting_record_count, runtime } = await readIngestStatus(workspace(repo));
  assert.equal([queue.done, waiting_record_count, runtime.extractor], [1, 2, 'tiny']);
});

test('a submission whose process died is finished by a retry', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ chat: QUEUE });
  using server = await modelServer(() => void child.kill('SIGKILL'));
  useModel(repo, server);
  const child = repo.start('trace', 'submit', 'chat');
  await once(child, 'exit');
  assert.is(repo.json('trace', 'submissions')[0].status, 'pending');
  repo.git('config', '--remove-section', 'decide');
  assert.is(repo.json('trace', 'retry')[0].proposals.length, 1);
});

test('a model that a tracked file names is never called', async () => {
  using box = new Sandbox();
  using server = await modelServer(() => completion({ findings: [] }));
  const repo = box.repo().write({ team: `[decide]\nmodelUrl = ${server.url}\nmodel = tiny\n` });
  repo.commit('Share config').git('config', 'include.path', '../team');
  assert.match((await submit(repo, QUEUE)).last_error.message, 'tracked');
  assert.equal(server.requests, []);
});

test('with autoTrace on, a conversation is submitted in the background and saved once', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const start = () =>
    startAutoTrace(workspace(repo), { transcript: 'chat', session: '-s', host: 'claude' });
  assert.not(await start());
  repo.git('config', 'decide.autoTrace', 'true');
  for (const [text, count] of [
    [QUEUE, 2],
    [QUEUE + LOGS, 3],
  ]) {
    repo.write({ chat: text });
    assert.ok(await start());
    const saved = async () =>
      (await listSubmissions(workspace(repo))).map((one) => `${one.status} ${one.messages}`).join();
    for (let tries = 0; tries < 600 && (await saved()) !== `done ${count}`; tries++)
      await sleep(100);
    assert.is(await saved(), `done ${count}`);
  }
  assert.is(repo.titles().length, 2);
});

test.run();
