// The mock follows GitLab's documentation of projects, members, issues, merge requests and discussions.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { pageOf, pointAtForge, serveForge } from '../support/forge-server.js';
import { Sandbox } from '../support/sandbox.js';
import { commentsIn, fetchIn, threadIn } from './fetching.js';

const NAME = 'group/team/library';
const AT = '2020-03-01T12:00:00.500+02:00';

const note = (id: number, username: string, body: string, more = {}) => ({
  ...{ id, body, author: { username }, created_at: AT, system: false },
  ...more,
});

function thread(iid: number, state: string, discussions: any[][], more = {}): any {
  return {
    ...{ iid, state, title: `Thread ${iid}`, description: null, author: { username: 'visitor' } },
    ...{ created_at: AT, updated_at: AT, web_url: `https://forge.example/${iid}`, discussions },
    ...more,
  };
}

async function serveGitLab() {
  const onLine = { type: 'DiffNote', position: { new_path: 'a.rb' } };
  const project = { id: 42, path_with_namespace: NAME, issues_enabled: true };
  const refusal = [
    [note(1, 'keeper', 'closed', { system: true })],
    [note(2, 'keeper', 'Not here.', onLine), note(3, 'visitor', 'Why?', onLine)],
    [note(4, 'project_42_bot_1f', 'Stale.')],
  ];
  const lists = {
    merge_requests: [
      thread(1, 'closed', refusal, { closed_at: AT, closed_by: { username: 'keeper' } }),
      thread(2, 'merged', [], { merged_at: AT, merge_user: { username: 'merger' } }),
      thread(3, 'opened', []),
    ],
    issues: [thread(1, 'closed', [[note(5, 'reporter', 'No.')]], { closed_at: null })],
    'members/all': [
      { username: 'keeper', access_level: 40 },
      { username: 'reporter', access_level: 20 },
    ],
  };
  const listed = ({ discussions = [], ...item }: any) => ({
    ...item,
    user_notes_count: discussions.flat().filter(({ system }) => !system).length,
  });
  const forge = await serveForge((url) => {
    if (url.pathname === `/api/v4/projects/${encodeURIComponent(NAME)}`) return { body: project };
    const [, list = '', iid] =
      /projects\/42\/(.+?)(?:\/(\d+)\/discussions)?$/.exec(url.pathname) ?? [];
    if (!lists[list]) return { status: 404, body: { message: '404 Project Not Found' } };
    if (list === 'issues' && !project.issues_enabled) return { status: 403 };
    if (iid) {
      const { discussions } = lists[list].find((one) => one.iid === Number(iid));
      return pageOf(discussions, url, 2, (notes) => ({ notes }));
    }
    const after = Date.parse(url.searchParams.get('updated_after') ?? '');
    const changed = lists[list].filter((one) => !(Date.parse(one.updated_at) < after));
    return pageOf(changed, url, 2, listed);
  });
  return Object.assign(forge, { project, lists });
}

test('issues and merge requests of a subgroup are copied, each under its own mark', async () => {
  using box = new Sandbox();
  using forge = await serveGitLab();
  const repo = pointAtForge(box.repo(), 'gitlab', `${forge.url}/api/v4`, NAME);

  const { json } = await fetchIn(repo);

  assert.equal([json.forge, json.repository, json.threads], ['gitlab', NAME, 4]);
  const keeper = { login: 'keeper', member: true };
  const { head, comments } = threadIn(repo, '!1');
  assert.equal([head.closed, head.closedBy, head.merged], ['2020-03-01T10:00:00Z', keeper, false]);
  assert.equal(
    comments.map(({ id, at, ...rest }) => rest),
    [
      { kind: 'inline', author: keeper, text: 'Not here.', path: 'a.rb' },
      { kind: 'inline', author: { login: 'visitor' }, text: 'Why?', path: 'a.rb', reply: true },
      { kind: 'comment', author: { login: 'project_42_bot_1f', bot: true }, text: 'Stale.' },
    ],
  );
  assert.equal(threadIn(repo, '!2').head.closedBy, { login: 'merger' });
  assert.is(threadIn(repo, '!3').head.closed, null);
  assert.is(threadIn(repo, '#1').head.closed, head.closed);
  assert.equal(threadIn(repo, '#1').comments[0].author, { login: 'reporter' });
  assert.not.ok(forge.takePaths().some((path) => path.includes('/2/discussions')));
});

test('a thread that changed is read again, without its deleted notes', async () => {
  using box = new Sandbox();
  using forge = await serveGitLab();
  const repo = pointAtForge(box.repo(), 'gitlab', `${forge.url}/api/v4`, NAME);
  await fetchIn(repo);
  forge.takePaths();
  Object.assign(forge.lists.issues[0], { discussions: [], updated_at: '2021-02-01T00:00:00Z' });
  await fetchIn(repo);
  assert.equal([commentsIn(repo, '#1'), commentsIn(repo, '!1').length], [[], 3]);
  assert.is(forge.takePaths().length, 5);
});

test('with issues switched off, the merge requests are read', async () => {
  using box = new Sandbox();
  using forge = await serveGitLab();
  forge.project.issues_enabled = false;
  const { json } = await fetchIn(pointAtForge(box.repo(), 'gitlab', `${forge.url}/api/v4`, NAME));
  assert.equal([json.threads, json.complete], [3, true]);
});

test('with no token it keeps the titles, and asks for one to read the notes', async () => {
  using box = new Sandbox();
  using forge = await serveGitLab();
  forge.intercept = ({ pathname }) =>
    /members|discussions/.test(pathname) ? { status: 401 } : undefined;
  const repo = pointAtForge(box.repo(), 'gitlab', `${forge.url}/api/v4`, NAME);
  const { code, json, stderr } = await fetchIn(repo, {});
  assert.equal([code, json.threads, json.complete], [2, 4, false]);
  assert.match(stderr, /needs a token.*GIT_DECIDE_FORGE_TOKEN/s);
});

test.run();
