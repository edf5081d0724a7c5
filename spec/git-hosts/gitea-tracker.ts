// Closed pull requests with reviews, written through a real Gitea's API and then fetched.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Sandbox } from '../support/sandbox.js';
import { commentsIn, fetchIn, threadIn } from '../tracker/fetching.js';
import { eventually, type startGitea } from './gitea-server.js';

type Gitea = Awaited<ReturnType<typeof startGitea>>;
type Step = (name: string, work: () => unknown) => Promise<void>;

const REPO = 'repos/lead/library';
/** More than one page of Gitea's. */
const MANY = 55;

/** #1 is refused, #2 is merged, #3 is a long issue, and the rest are open issues. */
async function writeTracker(gitea: Gitea) {
  const post = (user: string, route: string, body: object) =>
    gitea.must(user, 'POST', `${REPO}/${route}`, body);
  const repository = { name: 'library', default_branch: 'main', auto_init: true };
  await gitea.must('lead', 'POST', 'user/repos', repository);
  await gitea.must('lead', 'PUT', `${REPO}/collaborators/dev`, { permission: 'write' });
  for (const [at, head] of ['export', 'tidy'].entries()) {
    await post('dev', `contents/${head}.h`, { content: btoa('one\n'), new_branch: head });
    const pull = { head, base: 'main', title: `Please ${head}`, body: '<!-- Template -->Useful.' };
    const open = async () => (await gitea.ask('dev', 'POST', `${REPO}/pulls`, pull)).ok;
    await eventually(`a pull request for ${head}`, open);
    for (const [user, body, words] of [
      ['lead', 'Out of scope.', 'Why public?'],
      ['outsider', '', 'For others.'],
    ]) {
      const comments = [{ path: `${head}.h`, new_position: 1, body: words }];
      await post(user, `pulls/${at + 1}/reviews`, { event: 'COMMENT', body, comments });
    }
  }
  const refusal = await post('dev', 'issues/1/comments', { body: 'We are no crypto library.' });
  await gitea.must('lead', 'PATCH', `${REPO}/pulls/1`, { state: 'closed' });
  const merge = () => gitea.ask('lead', 'POST', `${REPO}/pulls/2/merge`, { Do: 'squash' });
  await eventually('the merge', async () => (await merge()).ok);
  for (let at = 0; at < MANY; at++) await post('outsider', 'issues', { title: `Wish ${at}` });
  const chatter: any[] = [];
  for (let at = 0; at < MANY; at++)
    chatter.push(await post('outsider', 'issues/3/comments', { body: `Me too, ${at}` }));
  await gitea.must('lead', 'PATCH', `${REPO}/issues/3`, { state: 'closed' });
  return { refusal, chatter };
}

export async function checkTrackerFetch(gitea: Gitea, step: Step): Promise<void> {
  using box = new Sandbox();
  console.log(`\nGitea ${gitea.version}, the tracker`);
  const { refusal, chatter } = await writeTracker(gitea);
  const scopes = ['read:repository', 'read:issue'];
  const { sha1 } = await gitea.must('dev', 'POST', 'users/dev/tokens', { name: 'fetch', scopes });
  const token = { GIT_DECIDE_FORGE_TOKEN: sha1 };
  const cloneOf = (name: string, repo: string, hasUrl = true) => {
    const clone = box.repo(name);
    clone.git('remote', 'add', 'origin', `${gitea.origin}/${repo}.git`);
    clone.git('config', 'decide.forge', 'gitea');
    if (hasUrl) clone.git('config', 'decide.forgeUrl', `${gitea.origin}/api/v1`);
    return clone;
  };
  const clone = cloneOf('clone', 'lead/library');
  const fetchAll = async (repo = clone, env: object = token) => {
    const outcome = await fetchIn(repo, env);
    assert.equal(outcome.code, 0, outcome.text);
    return outcome;
  };
  // A later fetch reads the last minute again, which would hide a change that it missed.
  await sleep(62_000);

  await step('a refused pull request comes with its reviews, and who closed it', async () => {
    assert.equal((await fetchAll()).json.threads, MANY + 2);
    const { head, comments } = threadIn(clone, '#1');
    assert.deepEqual([head.body, head.merged], ['Useful.', false]);
    assert.deepEqual(
      [head.author, head.closedBy],
      [
        { login: 'dev', member: true },
        { login: 'lead', member: true },
      ],
    );
    assert.deepEqual(commentsIn(clone, '#1').sort(), [
      'comment by dev: We are no crypto library.',
      'inline by lead: Why public?',
      'inline by outsider: For others.',
      'review by lead: Out of scope.',
    ]);
    const inline = comments.filter(({ kind }) => kind === 'inline');
    assert.deepEqual(
      inline.map(({ path, reply }) => [path, reply]),
      [
        ['export.h', undefined],
        ['export.h', true],
      ],
    );
  });
  await step('a merged one has only its inline comments, and a long issue has all', () => {
    const { head, comments } = threadIn(clone, '#2');
    assert.deepEqual([head.merged, head.closedBy.login, comments.length], [true, 'lead', 2]);
    const issue = threadIn(clone, '#3');
    assert.deepEqual([issue.comments.length, issue.head.closedBy.login], [MANY, 'lead']);
  });
  await step(
    'an edited comment is read again, and a deleted one goes with the next change',
    async () => {
      await gitea.must('dev', 'PATCH', `${REPO}/issues/comments/${refusal.id}`, { body: 'Later.' });
      await gitea.must('lead', 'DELETE', `${REPO}/issues/comments/${chatter[0].id}`);
      await gitea.must('lead', 'POST', `${REPO}/issues/3/comments`, { body: 'Enough.' });
      await fetchAll();
      assert.ok(commentsIn(clone, '#1').includes('comment by dev: Later.'));
      assert.equal(commentsIn(clone, '#3')[0], 'comment by outsider: Me too, 1');
      assert.equal(threadIn(clone, '#1').head.closedBy.login, 'lead');
    },
  );
  await step("with no token or address, a fork reads its upstream's tracker", async () => {
    await gitea.must('outsider', 'POST', `${REPO}/forks`, {});
    const fork = cloneOf('fork', 'outsider/library', false);
    assert.equal((await fetchAll(fork, {})).json.repository, 'lead/library');
    assert.deepEqual(commentsIn(fork, '#1'), commentsIn(clone, '#1'));
  });
  await step('a bad token is named', async () => {
    const { code, stderr } = await fetchIn(clone, { GIT_DECIDE_FORGE_TOKEN: 'f'.repeat(40) });
    assert.deepEqual([code, /refused the token/.test(stderr)], [2, true]);
  });
  await step('with issues switched off, the pull requests are read', async () => {
    await gitea.must('lead', 'PATCH', REPO, { has_issues: false });
    const pulls = cloneOf('pulls', 'lead/library');
    await fetchAll(pulls);
    assert.equal((await fetchAll(pulls)).json.threads, 2);
    assert.deepEqual(commentsIn(pulls, '#1'), commentsIn(clone, '#1'));
  });
  await step('a renamed repository keeps its copy', async () => {
    await gitea.must('lead', 'PATCH', REPO, { name: 'kit' });
    const { json, stderr } = await fetchAll();
    assert.deepEqual([json.repository, json.threads], ['lead/kit', MANY + 2]);
    assert.match(stderr, /renamed to lead\/kit/);
  });
}
