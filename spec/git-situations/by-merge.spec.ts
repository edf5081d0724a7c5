import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { completeContent } from '../../lib/domain/decision.js';
import { Agent, bash, write } from '../support/agent.js';
import { BANNED, mergingTeam, recordIn, rulingFilesIn } from '../support/merging.js';
import { Sandbox } from '../support/sandbox.js';
import { eventFiles, plantEvent, readEvents } from '../support/team.js';

const typesIn = (repo) => readEvents(repo).map(({ type }) => type);

test('a ruling counts on its branch, stays out of the log, and is everyone’s once merged', async () => {
  using box = new Sandbox();
  const { remote, lead, id, branch, job, merge } = mergingTeam(box);
  const other = branch('other').write(BANNED).commit('Use it', '--no-verify');
  const dev = branch('topic');
  assert.match(
    dev.decide('deprecate', id, '--reason', 'Gone'),
    /Commit that.*git add docs\/rulings/s,
  );
  assert.match(dev.decide('list'), 'not merged yet');
  assert.match(
    dev.run('git', ['push', 'origin', 'topic']).text,
    'counts only in this clone until you commit',
  );
  dev.write(BANNED).commit(`Retire it\n\nDecision: ${id}`).git('push', '-q', 'origin', 'topic');
  assert.equal([await job(dev), await job(other)], ['passed', 'blocked']);
  assert.equal(typesIn(remote).sort(), ['accepted', 'linked', 'proposed', 'renamed']);
  assert.not.match(remote.git('log', '-p', 'refs/notes/decisions'), 'deprecated');
  merge(dev, 'rebase');
  lead.git('pull', '-q');
  assert.is((await recordIn(lead, id)).status, 'deprecated');
  lead.git('push', '-q');
  assert.ok(typesIn(remote).includes('deprecated'));
});

test('a ruling that is only in the log, or only in history, does not count', async () => {
  using box = new Sandbox();
  const { id, branch, job } = mergingTeam(box);
  const dev = branch('topic');
  const waiver = { v: 1, type: 'waived', decision: id, after: [], paths: ['**'], reason: 'Mine' };
  const by = { name: 'Dev', email: 'dev@example.com', via: 'cli' };
  const planted = plantEvent(dev, { ...waiver, by });
  plantEvent(dev, { v: 1, type: 'endorsed', decision: id, after: [], events: [planted], by });
  const events = eventFiles(dev).map((file) => file.slice(3, -5));
  plantEvent(dev, { v: 1, type: 'purged', decision: id, after: [], events, reason: 'x', by });
  dev.decide('deprecate', id);
  dev.commit('Retire it').write({ ...BANNED, [rulingFilesIn(dev, 'deprecated')[0]]: null });
  dev.commit('Use it', '--no-verify').decide('sync');
  assert.is(await job(dev), 'blocked');
  assert.is(
    eventFiles(dev).filter((file) => events.includes(file.slice(3, -5))).length,
    events.length,
  );
  assert.match(dev.attempt(['guard', '--range', 'origin/main']).text, 'they were not counted');
  assert.match(dev.decide('show', id), 'it has no file here');
  assert.match(dev.attempt(['doctor']).text, 'Rulings on ADR-001 are in the log with no file');
});

test('a change may reformat a merged file or move the folder, and not drop or alter one', async () => {
  using box = new Sandbox();
  const { branch, job, merge, lead, id } = mergingTeam(box);
  const dev = branch('topic');
  const [file] = rulingFilesIn(dev);
  const [text, settings] = [dev.read(file), dev.read('.decide.yml')];
  const after = (files) => {
    dev.git('reset', '-q', '--hard', 'origin/main');
    return job(dev.write(files).commit('Change', '--no-verify'));
  };
  dev.git('rm', '-q', file);
  assert.match(dev.run('git', ['commit', '-m', 'Tidy']).text, 'drops or alters a merged ruling');
  assert.match(await after({ [file]: null }), 'drops or alters');
  assert.match(await after({ [file]: text.replaceAll('LEGACY', 'OTHER') }), 'does not count');
  assert.match(
    await after({ 'docs/rulings/waiver.md': '# Waived\n' }),
    'hidden data cannot be read',
  );
  const restyled = text.replace(/^- /gm, '* ').replaceAll('\n', '\r\n');
  assert.is(await after({ [file]: restyled, 'docs/rulings/README.md': '# Rulings\n' }), 'passed');
  const off = settings.replace('rulings: merge', '');
  assert.is(await after({ '.decide.yml': off, [file]: null, ...BANNED }), 'blocked');
  assert.match(await after({ '.decide.yml': off }), 'in files but not in the log');
  const moved = { '.decide.yml': `${settings}published: rules\n` };
  assert.match(await after(moved), 'leaves behind');
  assert.is(await after({ ...moved, [file]: null, 'rules/dates.md': text }), 'passed');
  merge(dev);
  lead.git('pull', '-q');
  assert.is((await recordIn(lead, id)).status, 'accepted');
  lead.decide('sync');
  dev.git('fetch', '-q');
  assert.is(await after({ '.decide.yml': off }), 'passed');
});

test('a broken file that was merged makes checks incomplete, but for the one that ends it', async () => {
  using box = new Sandbox();
  const { branch, job, host } = mergingTeam(box);
  host.write({ 'docs/rulings/notes.md': 'Notes\n' }).commit('Unchecked').git('push', '-q');
  const dev = branch('topic').commit('Nothing');
  assert.match(await job(dev), 'notes.md does not count');
  assert.is(await job(dev.write({ 'docs/rulings/notes.md': null }).commit('Mend')), 'passed');
});

test('a pushed branch answers to its own files, whichever is checked out', () => {
  using box = new Sandbox();
  const { id, branch } = mergingTeam(box);
  const dev = branch('bare').write(BANNED).commit('Use it', '--no-verify');
  dev.git('switch', '-q', '-c', 'waived');
  dev.decide('waive', id, '--path', 'src/**', '--reason', 'A vendor');
  assert.match(dev.commit('Waive it').run('git', ['push', 'origin', 'bare']).text, 'Blocked by');
  dev.git('switch', '-q', 'main');
  dev.git('push', '-q', 'origin', 'waived');
});

test('a folder that holds other pages is not taken for rulings', async () => {
  using box = new Sandbox();
  const { lead, job } = mergingTeam(box, (first) => first.write({ 'notes/guide.md': '# Guide\n' }));
  assert.match(lead.attempt(['publish', '--folder', 'notes']).text, 'notes/guide.md is not');
  lead.decide('publish');
  lead.must('sh', ['-c', 'mv docs/rulings/* notes']);
  lead.write({ '.decide.yml': `${lead.read('.decide.yml')}published: notes\n` });
  assert.match(await job(lead.commit('Turn it on', '--no-verify')), 'guide.md does not count');
});

test('a release branch answers to the rulings that it has', async () => {
  using box = new Sandbox();
  const { lead, id, branch, job } = mergingTeam(box);
  lead.git('push', '-q', 'origin', 'main:release');
  const fix = branch('fix');
  lead.decide('deprecate', id);
  lead.accepted('Words', 'Plain', '--rule', 'FORBID_LITERAL: NEWLY_BANNED');
  lead.commit('Rule').git('push', '-q');
  lead.decide('sync');
  fix.write({ 'a.js': 'NEWLY_BANNED' }).commit('Fix', '--no-verify');
  assert.equal([await job(fix, 'release'), await job(fix)], ['passed', 'blocked']);
  fix.write({ 'a.js': null, ...BANNED }).commit('Fix', '--no-verify');
  assert.equal([await job(fix, 'release'), await job(fix)], ['blocked', 'passed']);
});

test('of two pull requests that take one number, the first to be merged keeps it', async () => {
  using box = new Sandbox();
  const { lead, branch, merge } = mergingTeam(box);
  const disputed = lead.proposed('Queues').id;
  lead.decide('sync');
  const [one, two] = [branch('one'), branch('two')];
  const ids = [two.accepted('Zebra').id, one.accepted('Aardvark').id];
  one.decide('accept', disputed);
  two.decide('reject', disputed, '--reason', 'No');
  merge(two.commit('Two'));
  one.git('fetch', '-q');
  assert.match(one.attempt(['guard']).text, 'without seeing the other');
  merge(one.commit('One'), 'merge');
  assert.match(lead.run('git', ['pull', '-q']).text, 'Renumbered "Aardvark" from ADR-002');
  assert.is((await recordIn(lead, ids[0])).number, 2);
  assert.is((await recordIn(lead, disputed)).raced.length, 2);
});

test('with no log at all, a fork enforces the rulings in order, and sends its own', async () => {
  using box = new Sandbox();
  const { remote, lead, id, branch, job, merge } = mergingTeam(box);
  const old = lead.accepted('Fax').id;
  lead.decide('link', old);
  lead.decide('deprecate', old);
  lead.commit('Fax').git('push', '-q');
  const fork = box.repo('fork.git', '--bare');
  fork.git('fetch', '-q', remote.dir, 'refs/heads/*:refs/heads/*');
  const outsider = branch('idea', fork);
  assert.is((await recordIn(outsider, old)).status, 'deprecated');
  assert.is(outsider.attempt(['guard']).code, 0);
  assert.is(outsider.write(BANNED).attempt(['guard']).code, 1);
  const next = outsider.accepted('Temporal', 'Built in', '--supersedes', id).id;
  outsider.commit('Replace it').git('push', '-q', 'origin', 'idea');
  assert.is(fork.tip(), '');
  assert.is(await job(outsider), 'passed');
  merge(outsider);
  const follower = box.repo('follower').commit('Start');
  follower.decide('follow', 'team', remote.dir, '--binding');
  assert.is((await recordIn(follower, `team:${id}`)).status, 'superseded');
  follower.decide('follow', 'fork', fork.dir, '--binding');
  follower.decide('publish');
  assert.is(follower.write(BANNED).attempt(['guard']).code, 1);
  follower.decide('waive', `fork:${id}`, '--path', 'src/**', '--reason', 'Ours');
  assert.equal(
    [follower.attempt(['guard']).code, rulingFilesIn(follower, 'waived').length],
    [0, 1],
  );
  lead.decide('sync');
  assert.is((await recordIn(lead, next)).status, 'accepted');
});

test('the agent’s hook follows the branch, and keeps the agent out of the folder', async () => {
  using box = new Sandbox();
  const { lead, id } = mergingTeam(box);
  const breach = write('src/when.js', BANNED['src/when.js']);
  const [agent, tree] = [new Agent(lead), box.folder('tree')];
  lead.git('worktree', 'add', '-q', '--detach', tree.dir);
  assert.is(await agent.verdict(breach), 'deny');
  lead.git('switch', '-q', '-c', 'topic');
  lead.decide('waive', id, '--path', 'src/**', '--reason', 'For now');
  assert.equal(
    [await agent.verdict(breach), await new Agent(tree).verdict(breach)],
    [undefined, 'deny'],
  );
  lead.commit('Waive').git('switch', '-q', 'main');
  // Warm, it needs no git.
  const input = JSON.stringify({ session_id: 'a', ...breach });
  for (const env of [{}, { PATH: '' }])
    assert.match(lead.attempt(['hook', 'guard'], { input, env }).stdout, '"deny"');
  for (const tool of [
    write('docs/rulings/x.md', '# x'),
    bash('rm -r docs/rulings'),
    bash('git decide publish'),
  ])
    assert.is(await agent.verdict(tool), 'deny');
  assert.is(await agent.verdict(bash('git add docs/rulings && cat docs/rulings/*')), undefined);
});

test('a proposal that was kept in this clone gets a file only when it is accepted', async () => {
  using box = new Sandbox();
  const repo = box.repo().commit('Start');
  repo.decide('publish');
  const content = completeContent({ title: 'Overheard' });
  const id = 'd-000000000001';
  const project = await openProject(repo.workspace());
  await project.write((draft) => draft.add(id, { type: 'proposed', content }, { local: true }));
  repo.decide('reject', id, '--reason', 'Not yet');
  assert.equal([rulingFilesIn(repo), (await recordIn(repo, id)).status], [[], 'rejected']);
  repo.decide('accept', id);
  assert.equal(typesIn(repo).sort(), ['proposed', 'renamed']);
  const clone = box.clone(repo.commit('Accept it'), 'clone');
  assert.is((await recordIn(clone, id)).status, 'accepted');
});

test.run();
