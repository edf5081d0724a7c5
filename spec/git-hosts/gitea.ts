// `npm run gitea`: a team's week on a real host, in both modes, and a fetch of its tracker.
// GITEA names the program.
import assert from 'node:assert/strict';
import { BANNED } from '../support/merging.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { eventually, startGitea } from './gitea-server.js';
import { checkTrackerFetch } from './gitea-tracker.js';

const gitea = await startGitea(process.env.GITEA ?? 'gitea', ['lead', 'dev', 'outsider']);

async function step(name: string, work: () => unknown): Promise<void> {
  await work();
  console.log(`ok  ${name}`);
}

function hosted(box: Sandbox, repo: string) {
  let clones = 0;
  const cloneOf = (user: string, from = repo): Folder => {
    const clone = box.folder(`${user}${clones++}`);
    clone.git('clone', '-q', gitea.url(user, from), '.');
    clone.git('config', 'user.name', user);
    return clone;
  };
  const mergeOf = (number: number) =>
    gitea.ask('lead', 'POST', `repos/${repo}/pulls/${number}/merge`, { Do: 'squash' });
  return {
    cloneOf,
    branch(user: string, name: string, from = repo): Folder {
      const clone = cloneOf(user, from);
      clone.decide('init', '--hosts', 'none');
      clone.git('switch', '-q', '-c', name);
      return clone;
    },
    async open(user: string, head: string): Promise<number> {
      const pull = { head, base: 'main', title: head };
      const opened = async () =>
        (await gitea.ask(user, 'POST', `repos/${repo}/pulls`, pull)).json.number;
      return eventually(`a pull request for ${head}`, opened);
    },
    /** The exit status of the check, in a new clone at the ref that Gitea keeps for a pull request. */
    job(number: number): number | null {
      const ci = cloneOf('lead');
      ci.git('fetch', '-q', 'origin', `refs/pull/${number}/head`);
      ci.git('switch', '-q', '--detach', 'FETCH_HEAD');
      return ci.attempt(['guard', '--range', 'origin/main..HEAD'], { env: { CI: 'true' } }).code;
    },
    async squash(number: number): Promise<void> {
      await eventually('a refusal', async () => /approvals/.test((await mergeOf(number)).text));
      await gitea.must('lead', 'POST', `repos/${repo}/pulls/${number}/reviews`, {
        event: 'APPROVED',
      });
      await eventually('the merge', async () => (await mergeOf(number)).ok);
    },
  };
}

async function week(mode: 'log' | 'merge'): Promise<void> {
  using box = new Sandbox();
  const [repo, fork, byMerge] = [`lead/${mode}`, `outsider/${mode}`, mode === 'merge'];
  const { cloneOf, branch, open, job, squash } = hosted(box, repo);
  console.log(`\nGitea ${gitea.version}, rulings: ${mode}`);
  await gitea.must('lead', 'POST', 'user/repos', { name: mode, default_branch: 'main' });
  await gitea.must('lead', 'PUT', `repos/${repo}/collaborators/dev`, { permission: 'write' });
  const lead = cloneOf('lead').write({ CODEOWNERS: 'docs/rulings/.* @lead\n' }).commit('Start');
  lead.decide('init', '--hosts', 'none');
  if (byMerge) lead.decide('publish');
  const { id } = lead.accepted('Dates', 'date-fns', '--rule', 'FORBID_LITERAL: LEGACY_DATE');
  const statusOf = (decision: string): string => {
    lead.git('pull', '-q');
    return lead.json('show', decision).status;
  };

  await step('a plain push carries the log and its notes', () => {
    lead.commit(`Set up\n\nDecision: ${id}`).git('push', '-q', '-u', 'origin', 'main');
    assert.match(lead.git('ls-remote', 'origin'), /refs\/decisions\/log.*refs\/notes\/decisions/s);
  });
  const protection = { rule_name: 'main', enable_push: false, required_approvals: 1 };
  await gitea.must('lead', 'POST', `repos/${repo}/branch_protections`, protection);
  const [other, dev] = [branch('dev', 'other'), branch('dev', 'retire')];
  await step('the protected branch refuses a push', () => {
    assert.match(
      other.commit('Direct').run('git', ['push', 'origin', 'HEAD:main']).text,
      /protected/,
    );
  });
  other
    .write(BANNED)
    .commit('Use it', '--no-verify')
    .git('push', '-q', '--no-verify', 'origin', 'other');
  const breach = await open('dev', 'other');
  await step('a pull request that breaks a rule fails its check', () =>
    assert.equal(job(breach), 1),
  );

  await step(`a fork has no log, and ${byMerge ? 'its files are enough' : 'says so'}`, async () => {
    await gitea.must('outsider', 'POST', `repos/${repo}/forks`, {});
    const clone = branch('outsider', 'look', fork);
    assert.equal(clone.git('ls-remote', 'origin', 'refs/decisions/*'), '');
    assert.equal(clone.write(BANNED).attempt(['guard']).code, byMerge ? 1 : 2);
  });
  await step(
    `a decision made in the fork ${byMerge ? 'comes with' : 'is not in'} its pull request`,
    async () => {
      const outsider = branch('outsider', 'idea', fork);
      if (!byMerge) {
        outsider.git('remote', 'add', 'upstream', gitea.url('outsider', repo));
        outsider.git('config', 'decide.remote', 'upstream');
        outsider.decide('init');
        assert.deepEqual(outsider.titles(), ['Dates']);
      }
      outsider.accepted('Requests', 'fetch', '--rule', 'FORBID_DEPENDENCY: axios');
      outsider
        .write({ 'src/get.js': 'fetch();\n' })
        .commit('Requests')
        .git('push', '-q', 'origin', 'idea');
      const number = await open('outsider', 'outsider:idea');
      assert.equal(job(number), 0);
      await squash(number);
      lead.git('pull', '-q');
      assert.deepEqual(lead.titles(), byMerge ? ['Dates', 'Requests'] : ['Dates']);
    },
  );

  dev.decide('deprecate', id, '--reason', 'Temporal is here');
  dev.write({ 'src/now.js': 'Temporal.Now;\n' }).commit(`Retire it\n\nDecision: ${id}`);
  dev.git('push', '-q', 'origin', 'retire');
  const retirement = await open('dev', 'retire');
  await step(`an unmerged ruling counts for ${byMerge ? 'its branch alone' : 'everyone'}`, () => {
    const expected = byMerge ? [0, 1, 'accepted'] : [0, 0, 'deprecated'];
    assert.deepEqual([job(retirement), job(breach), statusOf(id)], expected);
  });
  if (byMerge) {
    await step('the diff shows the ruling, and CODEOWNERS picks its reviewer', async () => {
      const route = `repos/${repo}/pulls/${retirement}`;
      const files = await gitea.must('lead', 'GET', `${route}/files`);
      assert.ok(files.some(({ filename }) => /^docs\/rulings\/.*deprecated-dates/.test(filename)));
      const asked = async () => (await gitea.must('lead', 'GET', route)).requested_reviewers?.[0];
      assert.equal((await eventually('a request for review', asked)).login, 'lead');
    });
  }
  await step('after an approval and a squash merge, it counts for everyone', async () => {
    await squash(retirement);
    assert.deepEqual([job(breach), statusOf(id)], [0, 'deprecated']);
    assert.match(lead.decide('why', 'src/now.js:1'), /Dates/);
  });
  await step('the shared log has it too', () => {
    lead.decide('sync');
    const reader = box.repo('reader');
    reader.git('fetch', '-q', gitea.url('dev', repo), 'refs/decisions/log:refs/decisions/log');
    assert.equal(reader.json('show', id).status, 'deprecated');
  });
}

try {
  for (const mode of ['log', 'merge'] as const) await week(mode);
  await checkTrackerFetch(gitea, step);
} finally {
  await gitea.stop();
}
