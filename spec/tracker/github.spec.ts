import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pointAtForge } from '../support/forge-server.js';
import { serveGitHub } from '../support/github-mock.js';
import { Sandbox } from '../support/sandbox.js';
import { commentsIn, fetchIn, stateIn, threadIn } from './fetching.js';

const LATER = '2021-06-01T00:00:00Z';
const MERGED = { pull_request: { merged_at: '2020-01-02T00:00:00Z' } };
const SPENT = { status: 403, headers: { 'retry-after': '3000' } };

test('threads, comments and reviews are copied, with what GitHub says of each person', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  const { tracker } = forge;
  const refused = tracker.addThread(1, { title: 'Export SHA256', body: 'Please.' });
  tracker.addComment('comments', refused, 'Out of scope.', { author_association: 'MEMBER' });
  tracker.addComment('inline', refused, 'Why?', { path: 'a.h' });
  tracker.addComment('inline', refused, 'So.', { path: 'a.h', in_reply_to_id: 3, user: null });
  tracker.addComment('reviews', refused, 'No.', { user: { login: 'ci[bot]', type: 'Bot' } });
  tracker.addComment('reviews', refused, '');
  tracker.addComment('reviews', refused, 'My draft', { state: 'PENDING' });
  const merged = tracker.addThread(2, MERGED);
  tracker.addComment('inline', merged, 'Rename it.');
  tracker.addComment('reviews', merged, 'Fine.');
  tracker.addThread(250, { pull_request: undefined, state_reason: 'not_planned' });
  tracker.addThread(251, { state: 'open' });
  const repo = pointAtForge(box.repo(), 'github', `${forge.url}/api/v3/`);

  const { code, json } = await fetchIn(repo);

  const summary = { forge: 'github', repository: 'team/library', threads: 4, complete: true };
  assert.equal([code, json], [0, { ...summary, as_of: forge.now }]);
  const { head, comments } = threadIn(repo, '#1');
  assert.equal(head, {
    kind: 'pull',
    title: 'Export SHA256',
    url: refused.html_url,
    body: 'Please.',
    opened: refused.created_at,
    closed: refused.closed_at,
    merged: false,
    author: { login: 'visitor' },
    closedBy: { login: 'keeper' },
    closedAs: null,
  });
  assert.equal(
    comments.map(({ id, at, ...rest }) => rest),
    [
      { kind: 'comment', author: { login: 'keeper', member: true }, text: 'Out of scope.' },
      { kind: 'inline', author: { login: 'keeper' }, text: 'Why?', path: 'a.h' },
      { kind: 'inline', author: { login: 'ghost' }, text: 'So.', path: 'a.h', reply: true },
      { kind: 'review', author: { login: 'ci[bot]', bot: true }, text: 'No.' },
    ],
  );
  assert.equal(commentsIn(repo, '#2'), ['inline by keeper: Rename it.']);
  assert.is(threadIn(repo, '#250').head.closedAs, 'not planned');
  assert.equal(
    [threadIn(repo, '#251').head.closed, threadIn(repo, '#2').head.merged],
    [null, true],
  );
  assert.is(forge.takePaths().filter((path) => path.endsWith('/reviews')).length, 1);
});

test('hidden comments, control characters and credentials are not kept', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  const key = ['ghp', 'a1b2c3d4e5'.repeat(4)].join('_');
  const thread = forge.tracker.addThread(1, {
    title: `A\u001b[2J ${key}`,
    body: '<!-- Fill this in -->\r\nOne\r\ntwo\u202e\u{e0041}\n<!-- never closed',
    user: { login: 'a\u0007b' },
  });
  forge.tracker.addComment(
    'comments',
    thread,
    `Use ${key.replace('_', '_\u0000')}<!\u0000-- x -->`,
  );
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  await fetchIn(repo);
  const { title, body, author } = threadIn(repo, '#1').head;
  assert.equal([title, body, author.login], ['A[2J [redacted]', 'One\ntwo', 'ab']);
  assert.equal(commentsIn(repo, '#1'), ['comment by keeper: Use [redacted]']);
});

test("a later fetch takes edits, deletions and merges, by the forge's clock", async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  const { tracker } = forge;
  const [edited, pruned, revived] = [1, 2, 3, 4].map((number) => tracker.addThread(number));
  const comment = tracker.addComment('comments', edited, 'Never.');
  tracker.addComment('comments', pruned, 'Stays.');
  tracker.addComment('comments', pruned, 'Spam.');
  tracker.addComment('reviews', revived, 'Not now.');
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  await fetchIn(repo);
  forge.takePaths();
  await fetchIn(repo);
  assert.is(forge.takePaths().length, 4);

  Object.assign(comment, { body: 'Maybe.', updated_at: LATER });
  tracker.comments.pop();
  Object.assign(pruned, { comments: 1, updated_at: LATER });
  Object.assign(revived, MERGED, { updated_at: LATER });
  forge.now = '2022-01-01T00:00:00Z';
  const { json } = await fetchIn(repo);

  assert.equal([json.threads, json.as_of], [4, forge.now]);
  assert.equal(
    ['#1', '#2', '#3'].map((ref) => commentsIn(repo, ref)),
    [['comment by keeper: Maybe.'], ['comment by keeper: Stays.'], []],
  );
  assert.not.ok(forge.takePaths().some((path) => path.includes('/4/')));
});

test('closed threads and the newest come first', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  forge.tracker.pageSize = 1;
  for (const state of ['closed', 'closed', 'open'])
    forge.tracker.addThread(forge.tracker.issues.length + 1, { state });
  forge.intercept = (_, count) => (count > 2 ? SPENT : undefined);
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  await fetchIn(repo);
  assert.equal([stateIn(repo)?.threads, threadIn(repo, '#2').head.title], [1, 'Thread 2']);
});

test('comments that lie too deep to page to are read by time, however often it stops', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  Object.assign(forge.tracker, { pageSize: 3, deepestPage: 3 });
  const thread = forge.tracker.addThread(1, { state: 'open' });
  // More comments of one second than a page holds.
  const together = { updated_at: '2020-01-01T00:00:15Z' };
  for (let at = 0; at < 30; at++)
    forge.tracker.addComment('inline', thread, `${at}`, at < 5 ? together : {});
  const [whole, halting] = ['a', 'b'].map((one) =>
    pointAtForge(box.repo(one), 'github', forge.url),
  );

  assert.is((await fetchIn(whole)).code, 0);
  assert.is(commentsIn(whole, '#1').length, 30);

  forge.intercept = (_, count) => (count > 6 ? SPENT : undefined);
  for (let run = 0; run < 10 && !stateIn(halting)?.complete; run++) {
    forge.takePaths();
    await fetchIn(halting);
  }
  assert.equal(threadIn(halting, '#1'), threadIn(whole, '#1'));
});

test('a fork reads its upstream, unless the person named the fork', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  forge.tracker.addThread(1);
  const fork = { id: 8, full_name: 'me/library', parent: { full_name: 'team/library' } };
  forge.intercept = ({ pathname }) =>
    pathname.startsWith('/repos/me/')
      ? { body: pathname === '/repos/me/library' ? fork : [] }
      : undefined;
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  repo.git('config', '--unset', 'decide.forgeRepo');
  repo.git('remote', 'add', 'origin', 'git@forge.invalid:me/library.git');
  const upstream = (await fetchIn(repo)).json;
  assert.equal([upstream.repository, upstream.threads], ['team/library', 1]);

  repo.git('config', 'decide.forgeRepo', 'me/library');
  const own = (await fetchIn(repo)).json;
  assert.equal([own.repository, own.threads, threadIn(repo, '#1')], ['me/library', 0, null]);
});

test('a renamed repository keeps its copy, and the new name is given', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  forge.tracker.addThread(1);
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  await fetchIn(repo);
  forge.intercept = ({ pathname }) => {
    if (pathname === '/repositories/7') return { body: { id: 7, full_name: 'team/kit' } };
    if (pathname.startsWith('/repos/team/kit/')) return { body: [] };
    return { status: 301, headers: { location: '/repositories/7' } };
  };
  const { json, stderr } = await fetchIn(repo);
  assert.equal([json.repository, json.threads], ['team/kit', 1]);
  assert.match(stderr, 'team/library has been renamed to team/kit.');
  assert.ok(forge.requests.every(({ token }) => token === 'spec-token'));
});

test('with issues switched off, the pull requests are read', async () => {
  using box = new Sandbox();
  using forge = await serveGitHub();
  forge.tracker.addThread(1);
  Object.assign(forge.tracker.about, { has_issues: false });
  const repo = pointAtForge(box.repo(), 'github', forge.url);
  const { json, stderr } = await fetchIn(repo);
  assert.is(json.threads, 1);
  assert.match(stderr, 'issues switched off');

  Object.assign(forge.tracker.about, { has_pull_requests: false });
  assert.match((await fetchIn(repo)).json.error.message, 'pull requests switched off');
  assert.is(stateIn(repo)?.threads, 1);
});

test.run();
