// One shared event of format 3 stops every earlier release, so only a person may write the first.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { propose } from '../../lib/app/record/propose.js';
import { mergingTeam, rulingFilesIn } from '../support/merging.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { giveKey, readEvents, startTeam } from '../support/team.js';

const RULE = 'FORBID_MESSAGE: ^wip';
const COST = /first use of format 3.*older git-decide/;

const listFormat3 = (repo: Folder): string[] =>
  readEvents(repo)
    .filter(({ v, before_format }) => v === 3 || before_format === 3)
    .map(({ type, v }) => `${type} ${v}`)
    .sort();

const writeAdr = (repo: Folder, status: string): Folder =>
  repo.write({
    'docs/adr/0001-messages.md': `# 1. Messages\n\n## Status\n\n${status}\n\n## Decision\n\nFinish first.\n\n## Constraints\n\n- ${RULE}\n`,
  });

test("an agent's proposal waits in its clone, and the person who accepts it is asked once", async () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  const workspace = a.workspace('mcp');
  const fields = { title: 'Messages', chosen: 'Finish first', rules: [RULE] };
  const [proposed] = await propose(workspace, [{ fields }]);
  assert.match(workspace.notices[0]?.hint ?? '', 'stays in this clone');
  const accept = (input: string) =>
    a.run('script', ['-qec', `git decide accept ${proposed?.decision.id}`, '/dev/null'], { input });
  assert.match(accept('n\n').text, COST);
  assert.equal(listFormat3(a), []);
  assert.is(accept('y\n').code, 0);
  assert.equal(listFormat3(a), ['accepted 3', 'proposed 3']);
  const next = a.attempt(['propose', '--title', 'More', '--chosen', 'x', '--rule', `${RULE}x`]);
  assert.not.match(next.text, 'format 3');
  assert.is(listFormat3(a).length, 3);
});

test('an amendment waits too, and one that is declined or overtaken never reaches the log', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { id } = repo.accepted('Tidy', 'No markers', '--rule', 'FORBID_LITERAL: FIXME');
  repo.decide('amend', id, '--rule', RULE);
  repo.decide('reject', id, '--reason', 'Not until CI is upgraded');
  repo.decide('amend', id, '--rule', `${RULE}x`);
  repo.decide('amend', id, '--rule', 'FORBID_LITERAL: TODO', '--accept');
  const { rules, amendment, raced } = repo.json('show', id);
  assert.equal([rules[0].value, amendment, raced, listFormat3(repo)], ['TODO', null, [], []]);

  repo.decide('amend', id, '--rule', RULE);
  assert.match(repo.attempt(['accept', id]).stderr, COST);
  // The waiver keeps an earlier release from blocking by the rule that was replaced.
  assert.equal(listFormat3(repo), ['accepted 3', 'amended 3', 'waived 1']);
  assert.equal(repo.json('show', id).waivers, []);
});

test('an ADR waits until it is merged, and its range says what merging costs', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  a.write({ '.decide.yml': `${a.read('.decide.yml')}adr: [docs/adr]\n` }).commit('List ADRs');
  a.git('push', '-q');
  a.git('switch', '-q', '-c', 'topic');
  writeAdr(a, 'Accepted').commit('Add an ADR').decide('import');
  assert.match(a.attempt(['guard', '--range', 'origin/main..HEAD']).stderr, COST);
  assert.equal(listFormat3(a), []);
  a.git('push', '-q', 'origin', 'topic:main');
  a.git('switch', '-q', 'main');
  assert.match(a.run('git', ['pull', '-q']).stderr, COST);
  assert.equal(listFormat3(a), ['imported 3', 'imported 3']);
  assert.is(a.json('show', '1').status, 'accepted');
});

test('with reviewers a proposal is shared, since only a signed event stops a release', () => {
  using box = new Sandbox();
  const repo = box.repo();
  giveKey(repo, 'dev');
  repo.decide('init', '--hosts', 'none');
  repo.decide('reviewers', 'add', '--sign');
  const { id } = repo.proposed('Messages', 'Finish first', '--rule', RULE);
  assert.equal(listFormat3(repo), ['proposed 3']);
  assert.match(repo.attempt(['accept', id]).stderr, COST);
});

test('the waiver for earlier releases has a ruling file that they can read', async () => {
  using box = new Sandbox();
  const team = mergingTeam(box);
  const author = team.branch('topic');
  author.decide('amend', team.id, '--rule', RULE, '--accept');
  const [file = ''] = rulingFilesIn(author, 'waived');
  assert.match(author.read(file), '"before_format":3');
  assert.not.match(author.read(file), '"v":3');
  assert.is(await team.job(author.commit('Amend')), 'passed');
});

test.run();
