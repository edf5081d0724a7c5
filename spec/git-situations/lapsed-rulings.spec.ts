import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { guard } from '../../lib/app/guard/guard.js';
import { exportRecords } from '../../lib/app/read/export.js';
import { sync } from '../../lib/app/share/sync.js';
import { BANNED, mergingTeam, rulingFilesIn } from '../support/merging.js';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { commitToLog, eventFiles, giveKey, plantEvent, readEvents } from '../support/team.js';

const LOG = 'refs/decisions/log';
const DELETED = /deleted or damaged .* with no purge/;
const NOT_COUNTED = /does not count/;

const teamWithLog = (box: Sandbox) => mergingTeam(box, () => {});

/** Commits a tree without these files or folders on top of the log. */
function deleteFromLog(repo: Folder, ...paths: string[]): void {
  const env = { GIT_INDEX_FILE: `${repo.box.root}/index` };
  const gone = eventFiles(repo).filter((file) => paths.some((path) => file.includes(path)));
  const input = gone.map((file) => `0 ${'0'.repeat(40)}\t${file}\n`).join('');
  repo.must('git', ['read-tree', LOG], { env });
  repo.must('git', ['update-index', '--index-info'], { env, input });
  commitToLog(repo, repo.must('git', ['write-tree'], { env }));
}

function findEvent(repo: Folder, type: string): string {
  return readEvents(repo).find((event) => event.type === type).id;
}

async function readGuardNotices(repo: Folder): Promise<string> {
  const workspace = repo.workspace();
  await guard(workspace);
  return workspace.notices.map(({ message }) => message).join('\n');
}

test('an event that left the log makes CI incomplete, until any clone syncs', async () => {
  using box = new Sandbox();
  const { remote, lead, host, job } = teamWithLog(box);
  const other = lead.accepted('Other');
  lead.decide('deprecate', other.id);
  lead.decide('waive', '1', '--path', 'src/**', '--reason', 'For now');
  const [waiver] = lead.json('show', '1').waivers;
  lead.decide('waive', '1', '--revoke', waiver.id);
  await sync(lead.workspace());
  const whole = remote.git('rev-parse', `${LOG}^{tree}`);
  host.commit('Harmless');

  deleteFromLog(remote, findEvent(remote, 'revoked'));
  assert.match(await job(host), DELETED);
  assert.is(await job(box.clone(remote, 'breaker').write(BANNED).commit('Break')), 'blocked');
  await sync(lead.workspace());
  assert.is(await job(host), 'passed');

  // The loss lies under a later commit, and the clone that mends it never had the events.
  deleteFromLog(remote, findEvent(remote, 'waived'), findEvent(remote, 'deprecated'));
  plantEvent(remote, 'damaged', findEvent(remote, 'accepted'));
  assert.match(await job(host), /3 events/);
  host.git('fetch', '-q', 'origin', `${LOG}:${LOG}`);
  await sync(host.workspace());
  assert.is(remote.git('rev-parse', `${LOG}^{tree}`), whole);
  assert.is(await job(host), 'passed');
});

test('a partial clone finds a deleted event, and a purge ends the loss for good', async () => {
  using box = new Sandbox();
  const { remote, lead, host, job } = teamWithLog(box);
  remote.git('config', 'uploadpack.allowFilter', 'true');
  const secret = lead.accepted('Secret');
  await sync(lead.workspace());
  const ids = readEvents(remote).flatMap(({ id, decision }) => (decision === secret.id ? id : []));
  deleteFromLog(remote, ...ids);
  for (const filter of ['tree:0', 'blob:none']) {
    const ci = box.clone(remote, filter, `--filter=${filter}`).commit('Harmless');
    const source = { range: 'origin/main..HEAD' };
    const { incomplete } = await guard(ci.workspace('cli', { CI: 'true' }), { source });
    assert.match(incomplete.join(), DELETED);
  }
  lead.decide('purge', secret.id, '--reason', 'A password', '--yes');
  assert.is(await job(host.commit('Harmless')), 'passed');
  await sync(host.workspace());
  assert.equal(host.titles(), ['Dates']);
});

test('a ruling that the switch to files leaves behind is named to its maker alone', async () => {
  using box = new Sandbox();
  const { lead, branch } = teamWithLog(box);
  const author = branch('author');
  author.git('config', 'user.email', 'author@example.com');
  lead.decide('publish');
  lead.commit('Rule by files').git('push', '-q');
  const late = author.accepted('Late');
  author.commit('Work').git('push', '-q', 'origin', 'author');
  const pulled = author.run('git', ['pull', 'origin', 'main']).text;
  assert.match(pulled, /You accepted \S+ "Late", and that does not count.*git decide publish/);
  assert.not.match(author.run('git', ['push', '-f', 'origin', 'author']).text, NOT_COUNTED);
  assert.not.match(lead.attempt(['sync']).text, NOT_COUNTED);
  assert.match(await readGuardNotices(author), NOT_COUNTED);
  author.decide('publish', late.id);
  assert.is(await readGuardNotices(author), '');
});

test('a reviewer whose key is unlisted is told which rulings lapse', async () => {
  using box = new Sandbox();
  const { lead, branch } = mergingTeam(box, (first) => {
    giveKey(first, 'Lead');
    first.decide('reviewers', 'add');
  });
  const next = branch('next');
  next.git('config', 'user.email', 'next@example.com');
  next.decide('reviewers', 'add', giveKey(next, 'Next'));
  next.decide('reviewers', 'remove', 'Lead', '--yes');
  next.commit('Hand over').git('push', '-q', 'origin', 'HEAD:main');
  assert.match(lead.run('git', ['pull']).text, /You accepted .* no listed reviewer has signed it/);
  next.decide('reviewers', 'sign', '--yes');
  await sync(next.workspace());
  assert.not.match(lead.attempt(['sync']).text, NOT_COUNTED);
});

test('whoever loses a race is told', async () => {
  using box = new Sandbox();
  const { lead, branch } = teamWithLog(box);
  const { id } = lead.proposed('Contested');
  await sync(lead.workspace());
  const other = branch('other');
  other.git('config', 'user.email', 'other@example.com');
  lead.decide('accept', id);
  other.decide('reject', id, '--reason', 'No');
  for (const clone of [lead, other, lead]) await sync(clone.workspace());
  const [winner, loser] =
    lead.json('show', id).status === 'accepted' ? [lead, other] : [other, lead];
  assert.match(await readGuardNotices(loser), /a conflicting ruling at the same time/);
  assert.is(await readGuardNotices(winner), '');
});

test("a sparse checkout counts its branch's ruling files, and no other branch's", async () => {
  using box = new Sandbox();
  const { branch } = mergingTeam(box);
  const author = branch('author');
  author.decide('waive', '1', '--path', 'src/**', '--reason', 'Their SDK needs it');
  const own = author.accepted('Secret');
  author.commit('Rule').git('sparse-checkout', 'set', 'src');
  assert.equal(rulingFilesIn(author), []);
  const countViolations = async () => (await guard(author.workspace('hook'))).violations.length;
  author.write(BANNED);
  assert.is(await countViolations(), 0);
  author.git('switch', '-q', 'main');
  assert.is(await countViolations(), 1);
  author.git('switch', '-q', 'author');
  author.commit('Use it').git('push', '-q', 'origin', 'author');
  author.decide('purge', own.id, '--reason', 'A password', '--yes');
  assert.not.match(author.git('ls-files'), 'accepted-secret');
});

test('export stays out of the folder of rulings, however that is spelt', async () => {
  using box = new Sandbox();
  const { lead } = mergingTeam(box);
  lead.must('ln', ['-s', 'docs/rulings', 'link']);
  for (const folder of ['rulings', './rulings/', '../link', lead.path('docs/rulings')]) {
    const outcome = await exportRecords(lead.at('docs').workspace(), { folder }).catch(String);
    assert.match(String(outcome), 'holds the ruling files');
  }
  await exportRecords(lead.workspace(), { folder: 'docs' });
  assert.equal((await guard(lead.workspace())).incomplete, []);
});

test("a ref below the log's name is named, and sync mends the pull", () => {
  using box = new Sandbox();
  const { remote, lead } = teamWithLog(box);
  const tip = remote.tip();
  remote.git('update-ref', '-d', LOG);
  remote.git('update-ref', `${LOG}/x`, tip);
  for (const command of ['sync', 'doctor']) assert.match(lead.attempt([command]).text, `${LOG}/x`);
  lead.git('pull', '-q');
  remote.git('update-ref', '-d', `${LOG}/x`);
  lead.decide('sync');
  lead.git('pull', '-q');
  assert.is(remote.tip(), tip);
});

test.run();
