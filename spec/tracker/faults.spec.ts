// Whatever stops a fetch, the copy stays sound and the next fetch finishes it.
import { once } from 'node:events';
import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { chooseForgeWaitMs } from '../../lib/tracker/rate-limit.js';
import { pointAtForge } from '../support/forge-server.js';
import { serveGitHub } from '../support/github-mock.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { COPY, commentsIn, fetchIn, stateIn } from './fetching.js';

const THREADS = 30;
/** Preloaded, it lets a long write go halfway and then fails it. */
const FULL_DISK = `const fs = require('node:fs');
const write = fs.writeFileSync;
fs.writeFileSync = (file, data, options) => {
  if (!String(data).includes('Long. Long.')) return write(file, data, options);
  write(file, data.slice(0, 1000));
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { syscall: 'write' });
};`;

/** A whole fetch of it takes 93 requests. */
async function serveBusyTracker() {
  const forge = await serveGitHub();
  forge.tracker.pageSize = 1;
  for (let number = 1; number <= THREADS; number++) {
    const thread = forge.tracker.addThread(number);
    forge.tracker.addComment('comments', thread, 'No.');
    forge.tracker.addComment('reviews', thread, 'Still no.');
  }
  return forge;
}

async function assertFinishes(repo: Folder): Promise<void> {
  const { code, json, text } = await fetchIn(repo);
  assert.equal([code, json.threads, json.complete], [0, THREADS, true], text);
  for (let number = 1; number <= THREADS; number++)
    assert.is(commentsIn(repo, `#${number}`).length, 2, `#${number}`);
}

test('at a spent limit it says when to come back, and goes on from there', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  const reset = String(Date.parse(forge.now) / 1000 + 49.5 * 60);
  const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset };
  forge.intercept = (_, count) => (count > 45 ? { status: 403, headers } : undefined);
  const repo = pointAtForge(box.repo(), 'github', forge.url);

  const { code, json, stderr } = await fetchIn(repo, {});
  assert.equal([code, json.complete, json.threads, json.error.code], [2, false, THREADS, 'forge']);
  assert.match(stderr, /rate limit has been reached.*In 50 min.*Set GIT_DECIDE_FORGE_TOKEN/s);
  assert.is(forge.takePaths().length, 46);

  forge.intercept = () => undefined;
  await assertFinishes(repo);
  assert.ok(forge.takePaths().length < 60);
});

test('a comment that is deleted between two runs hides no other', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  forge.tracker.pageSize = 2;
  const thread = forge.tracker.addThread(1);
  for (const text of 'abcd') forge.tracker.addComment('inline', thread, text);
  forge.intercept = (url) =>
    url.searchParams.has('page') ? { status: 429, headers: { 'retry-after': '900' } } : undefined;
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  assert.is((await fetchIn(repo)).code, 2);
  forge.tracker.inline.pop();
  forge.intercept = () => undefined;
  await fetchIn(repo);
  assert.ok(commentsIn(repo, '#1').includes('inline by keeper: b'));
});

test('a bad gateway, a short limit and a dropped connection are retried', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  const faults = {
    3: { status: 502 },
    9: { status: 403, headers: { 'retry-after': '0' } },
    70: { hangUp: true },
  };
  forge.intercept = (_, count) => faults[count];
  await assertFinishes(pointAtForge(box.repo(), 'github', forge.url));
});

test('it waits as the forge says, up to two minutes', () => {
  const wait = (status: number, headers = {}, body = '', attempt = 0) =>
    chooseForgeWaitMs(attempt, { url: '', status, headers, body });
  const date = 'Thu, 01 Jan 1970 00:00:10 GMT';
  assert.is(wait(429, { 'retry-after': '7' }), 7000);
  assert.is(wait(403, { date, 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '40' }), 31_000);
  assert.equal(
    [0, 1, 2].map((attempt) => wait(403, {}, 'A secondary rate limit', attempt)),
    [60_000, 120_000, null],
  );
  assert.equal([wait(429, { 'retry-after': '121' }), wait(403), wait(404)], [null, null, null]);
});

test('a connection that stays lost is named, and what was read is kept', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  forge.intercept = (_, count) => (count > 6 ? { hangUp: true } : undefined);
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  const { code, json, stderr } = await fetchIn(repo);
  assert.equal([code, json.threads], [2, 5]);
  assert.match(stderr, 'could not be reached');
  forge.intercept = () => undefined;
  await assertFinishes(repo);
});

test('a refusal names its cause, and leaves no copy or the old one', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  const refusals = [
    [{ status: 401, body: { message: 'Bad spec-token' } }, undefined, /refused the token.*\[key]/],
    [{ status: 404 }, {}, /404.*No token was sent/s],
    [{ status: 403, body: { message: 'Use SSO\u001b[2J' } }, undefined, /SSO.*must be allowed/s],
    [{ body: '<html>' }, undefined, /did not send a JSON object.*decide\.forgeUrl/s],
  ] as const;
  for (const expected of [undefined, THREADS]) {
    for (const [reply, env, cause] of refusals) {
      forge.intercept = () => reply;
      const { code, stderr, text } = await fetchIn(repo, env);
      assert.match(stderr, cause);
      assert.not.ok(text.includes('spec-token') || text.includes('\u001b'));
      assert.equal([code, stateIn(repo)?.threads], [2, expected]);
    }
    forge.intercept = () => undefined;
    await assertFinishes(repo);
  }
  assert.is(repo.run('grep', ['-rl', 'spec-token', box.root]).stdout, '');
});

test('neither a redirect nor a Link is followed to another origin', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  using other = await serveGitHub();
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  const replies = [
    { status: 302, headers: { location: `${other.url}/repos/team/library` } },
    { body: [], headers: { link: `<${other.url}/repos/team/library/issues>; rel="next"` } },
  ];
  for (const reply of replies) {
    forge.intercept = ({ pathname }) => (pathname.endsWith('/issues') ? reply : undefined);
    const { code, stderr } = await fetchIn(repo);
    assert.match(stderr, `pointed to another server, ${other.url}`);
    assert.equal([code, other.requests, stateIn(repo)], [2, [], null]);
  }
});

test('a thread that is deleted during the fetch does not stop it', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  forge.intercept = ({ pathname }) =>
    pathname.includes('/pulls/9/') ? { status: 404 } : undefined;
  const { code, json } = await fetchIn(pointAtForge(box.repo(), 'github', forge.url));
  assert.equal([code, json.complete], [0, true]);
});

test('a disk that fills up is named, and the copy claims only what it holds', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  forge.tracker.comments[20].body = 'Long. '.repeat(500);
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  box.home.write({ 'full.cjs': FULL_DISK });
  const { code, stderr } = await fetchIn(repo, { NODE_OPTIONS: `-r ${box.home.path('full.cjs')}` });
  assert.match(stderr, /could not be saved: ENOSPC.*free space/s);
  assert.equal([code, stateIn(repo)?.complete, commentsIn(repo, '#21')], [2, false, []]);
  assert.equal(fs.readdirSync(repo.path(`${COPY}/threads`)), ['0.jsonl']);
  await assertFinishes(repo);
});

test('after a kill, the next fetch takes over the lock and goes on', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  const child = repo.start('tracker', 'fetch');
  forge.intercept = (_, count) => void (count === 50 && child.kill('SIGKILL'));
  await once(child, 'close');
  assert.equal([stateIn(repo)?.threads, stateIn(repo)?.complete], [THREADS, false]);
  // As if the lock had not been renewed for long, and the kill had come during a write.
  fs.utimesSync(repo.path(`${COPY}.lock`), 0, 0);
  repo.write({ [`${COPY}/threads/tmp_obj_1`]: '{"ref' });
  forge.intercept = () => undefined;
  forge.takePaths();
  await assertFinishes(repo);
  assert.ok(forge.takePaths().length < 65);
  assert.equal(fs.readdirSync(repo.path(`${COPY}/threads`)), ['0.jsonl']);
});

test('of two fetches at once, one waits for the other', async () => {
  using box = new Sandbox();
  using forge = await serveBusyTracker();
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  await Promise.all([assertFinishes(repo), assertFinishes(repo)]);
  assert.is(forge.takePaths().length, 93 + 4);
});

test.run();
