// `rulings: merge` beside what a log already has: earlier rulings, ADRs, reviewers and secrets.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson } from '../../lib/domain/json.js';
import { BANNED, mergingTeam, recordIn, rulingFilesIn } from '../support/merging.js';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, plantEvent, reachableText, readEvents } from '../support/team.js';

const adr = (title: string, word: string, status = 'Accepted') =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nWe will.\n\n## Constraints\n\n- FORBID_LITERAL: ${word}\n`;
const standing = (repo) =>
  repo.json('list').map(({ id, number, status, rules, waivers, edges, amendment }) => ({
    ...{ id, number, status, rules, waivers, edges, amendment },
  }));

test('one command turns it on, and leaves every decision as it stood', async () => {
  using box = new Sandbox();
  const { remote, lead, id, branch, job, merge } = mergingTeam(box, (first) => {
    first.write({
      'docs/adr/0007-a.md': adr('7. A', 'AAA'),
      'docs/adr/0008-b.md': adr('8. B', 'BBB'),
    });
    first.decide('import', 'docs/adr', '--accept');
  });
  lead.decide('link', id);
  lead.decide('amend', id, '--rationale', 'Smaller', '--accept');
  lead.decide('deprecate', '8');
  lead.accepted('Mail', 'SES', '--supersedes', lead.accepted('Mail', 'Postfix').id);
  const by = { name: 'Other', email: 'other@example.com', via: 'cli' };
  plantEvent(lead, {
    v: 1,
    type: 'waived',
    decision: id,
    after: [],
    paths: ['old/**'],
    reason: 'Old',
    by,
  });
  lead.decide('sync');
  const before = standing(lead);
  const dev = branch('topic');
  dev.write({ '.decide.yml': `${dev.read('.decide.yml')}rulings: merge\n` }).commit('By hand');
  assert.match(await job(dev), 'would stop counting');
  dev.git('reset', '-q', '--hard', 'origin/main');
  assert.match(dev.decide('publish'), /the rulings on 4 decisions/);
  assert.match(dev.decide('publish'), 'Every ruling already has a file');
  assert.is(await job(dev.commit('Rule by pull request')), 'passed');
  merge(dev);
  lead.git('pull', '-q');
  assert.equal(standing(lead), before);
  assert.equal(standing(box.clone(remote, 'no-log')), before);
  assert.is(lead.json('import').records.length, 0);
  assert.equal(
    lead
      .json('doctor')
      .checks.filter(({ name }) => name === 'ruling-files')
      .map(({ status }) => status),
    ['ok'],
  );
});

test('set by hand over a log that has rulings, it does not pass for green', async () => {
  using box = new Sandbox();
  const { host, branch, job } = mergingTeam(box, () => {});
  host
    .write({ '.decide.yml': `${host.read('.decide.yml')}rulings: merge\n` })
    .commit('On')
    .git('push', '-q');
  const dev = branch('topic').commit('Nothing');
  assert.match(await job(dev), 'no ruling in the log has a file');
  dev.decide('publish');
  assert.is(await job(dev.commit('Files')), 'passed');
});

test('a merged ADR is in force with no file, and what the log says of one is not', async () => {
  using box = new Sandbox();
  const { remote, lead, branch, job, merge } = mergingTeam(box, (first) => {
    first.write({ '.decide.yml': `${first.read('.decide.yml')}rulings: merge\nadr: [docs]\n` });
  });
  const author = branch('author')
    .write({ 'docs/0005-a.md': adr('5. A', 'AAA') })
    .commit('An ADR');
  merge(author);
  const dev = branch('topic');
  assert.equal(dev.titles(), ['A', 'Dates']);
  assert.is(await job(dev.write({ 'a.js': 'AAA' }).commit('Use it', '--no-verify')), 'blocked');
  lead.git('pull', '-q');
  lead.decide('sync');
  const { id: first, ...imported } = readEvents(remote).find(({ type }) => type === 'imported');
  plantEvent(lead, { ...imported, after: [first], content: { ...imported.content, rules: [] } });
  lead.decide('sync');
  assert.is(await job(dev), 'blocked');
  dev.write({ 'docs/0005-a.md': adr('5. A', 'AAA', 'Deprecated') });
  assert.is(await job(dev.commit('Edit it', '--no-verify')), 'blocked');
  dev.decide('import', '--accept');
  assert.is(rulingFilesIn(dev, 'imported').length, 1);
  assert.is(await job(dev.commit('Vouch for it')), 'passed');
  merge(
    author
      .write({
        'docs/0006-b.md': `${adr('6. B', 'BBB')}\n## Links\n\nSupersedes [5. A](0005-a.md)\n`,
      })
      .commit('Another'),
  );
  lead.git('pull', '-q');
  assert.is((await recordIn(lead, '5')).status, 'superseded');
  assert.ok(readEvents(lead).some(({ type }) => type === 'superseded'));
  assert.is(lead.git('status', '--porcelain'), '');
});

test('neither an amendment nor a file on an ADR undoes what the merged ADRs say', async () => {
  using box = new Sandbox();
  const { remote, lead, job } = mergingTeam(box, (first) => {
    first.write({ '.decide.yml': `${first.read('.decide.yml')}rulings: merge\nadr: [docs]\n` });
  });
  const land = (files = {}) => {
    lead.write(files).commit('Land').git('push', '-q');
    lead.git('push', '-q');
  };
  const edited = (word) => ({ 'docs/0007-edited.md': adr('7. Edited', word) });
  land({
    'docs/0005-old.md': adr('5. Old', 'OLD'),
    'docs/0006-new.md': `${adr('6. New', 'NEW')}\n## Links\n\nSupersedes [5. Old](0005-old.md)\n`,
    'docs/0008-plain.md': adr('8. Plain', 'PLAIN'),
    'docs/0009-reverted.md': adr('9. Reverted', 'KEPT'),
    'docs/0010-read.md': adr('10. Read', 'READ'),
    ...edited('FIRST'),
  });
  const read = readEvents(lead).find(({ number }) => number === 10);
  const content = { ...read.content, scope: ['studied'] };
  const by = { name: 'Dev', email: 'dev@example.com', via: 'cli' };
  const reading = { type: 'amended', content, origin: { source: 'study' }, by };
  plantEvent(lead, { v: 1, decision: read.decision, after: [read.id], ...reading });
  lead.decide('accept', '10');
  land({ 'docs/0010-read.md': adr('10. Read', 'REREAD') });
  for (const number of ['6', '7']) lead.decide('waive', number, '--path', 'v/**', '--reason', 'x');
  land({ ...edited('SECOND'), 'docs/0009-reverted.md': adr('9. Reverted', 'GONE') });
  for (const number of ['7', '8', '10']) lead.decide('amend', number, '--title', 'Better');
  land({ 'docs/0009-reverted.md': adr('9. Reverted', 'KEPT') });

  const fresh = box.clone(remote, 'fresh');
  fresh.decide('init', '--hosts', 'none');
  for (const clone of [lead, fresh]) {
    const records = standing(clone).filter(({ number }) => number > 1);
    assert.equal(
      records.map(({ status, rules, amendment }) => [status, rules[0].value, amendment !== null]),
      [
        ['superseded', 'OLD', false],
        ['accepted', 'NEW', false],
        ['accepted', 'SECOND', true],
        ['accepted', 'PLAIN', true],
        ['accepted', 'KEPT', false],
        ['accepted', 'REREAD', true],
      ],
    );
  }
  assert.is(await job(fresh.write({ 'a.js': 'SECOND' }).commit('Use', '--no-verify')), 'blocked');
  lead.decide('accept', '5');
  land({ 'docs/0011-more.md': adr('11. More', 'MORE') });
  assert.is((await recordIn(lead, '5')).status, 'accepted');
});

test('an ADR edit counts once merged, though a later proposal took its place in the log', async () => {
  using box = new Sandbox();
  const { lead, branch, merge } = mergingTeam(box, (first) => {
    first.write({ '.decide.yml': `${first.read('.decide.yml')}adr: [docs]\n` });
  });
  const word = (text) => ({ 'docs/0005-a.md': adr('5. A', text) });
  lead.write(word('FIRST')).commit('An ADR').git('push', '-q');
  lead.decide('import');
  lead.decide('sync');
  const dev = branch('topic').write(word('SECOND')).commit('Edit it');
  dev.decide('import');
  dev.decide('amend', '5', '--title', 'Better');
  dev.decide('sync');
  merge(dev);
  lead.git('pull', '-q');
  assert.is((await recordIn(lead, '5')).rules[0].value, 'SECOND');
});

test('with reviewers, a ruling needs its file and a signature', async () => {
  using box = new Sandbox();
  let key = '';
  const { remote, lead, id, branch, job, merge } = mergingTeam(box, (first) => {
    key = giveKey(first, 'lead');
    first.decide('reviewers', 'add');
    first.decide('publish');
  });
  const dev = branch('topic');
  assert.match(dev.attempt(['deprecate', id]).text, 'your key is not listed');
  const unlisted = box.repo('unlisted');
  unlisted.git('pull', '-q', remote.dir, 'main');
  unlisted.write({ '.decide.yml': 'rulings: merge\n' }).decide('deprecate', id);
  unlisted.git('checkout', '.decide.yml');
  assert.is(await job(unlisted.write(BANNED).commit('Unsigned')), 'blocked');
  unlisted.git('reset', '-q', '--hard', 'HEAD~');
  unlisted
    .write({ '.decide.yml': 'rulings: merge\n' })
    .decide('purge', id, '--reason', 'x', '--yes');
  unlisted.git('checkout', '.decide.yml');
  assert.match(await job(unlisted.commit('Unsigned')), 'drops or alters');
  dev.git('config', 'user.signingKey', key);
  dev.decide('link', id);
  dev.decide('amend', id, '--rationale', 'Smaller');
  dev.decide('supersede', id, '--by', dev.accepted('Temporal').id);
  dev.write(BANNED).commit('Signed').git('push', '-q', 'origin', 'topic');
  lead.git('pull', '-q');
  assert.equal([lead.attempt(['guard']).code, (await recordIn(lead, id)).status], [0, 'accepted']);
  assert.is(await job(dev), 'passed');
  merge(dev);
  const bare = box.clone(remote, 'no-log');
  assert.equal(
    [bare.attempt(['guard']).code, (await recordIn(bare, id)).status],
    [0, 'superseded'],
  );
});

test('an ADR that an earlier reader read alike keeps its revision', () => {
  using box = new Sandbox();
  const files = { 'docs/adr/0007-a.md': adr('7. A', 'AAA') };
  const scratch = box.repo('scratch').write(files).commit('Start');
  scratch.decide('init', '--hosts', 'none');
  const { id: _, ...imported } = readEvents(scratch).find(({ type }) => type === 'imported');
  let before: unknown;
  const revisionOf = (repo) => repo.json('show', imported.decision).proposal.revision;
  const { lead, branch } = mergingTeam(box, (first) => {
    plantEvent(first, `${canonicalJson({ ...imported, reader: 2 })}\n`);
    first.write({ ...files, '.decide.yml': `${first.read('.decide.yml')}adr: [docs/adr]\n` });
    first.commit('Add an ADR').git('push', '-q', '-u', 'origin', 'main');
    before = revisionOf(first);
    first.decide('publish');
  });
  assert.equal([lead, branch('topic')].map(revisionOf), [before, before]);
  assert.is(lead.json('show', imported.decision).status, 'accepted');
});

test('a purge drops its decision’s files, and erases the log once it is merged', async () => {
  using box = new Sandbox();
  const { remote, lead, branch, job, merge } = mergingTeam(box);
  const { id } = lead.accepted('Access', 'The word is swordfish');
  lead.commit('Access').git('push', '-q');
  lead.decide('sync');
  const [dev, stale] = [branch('topic'), branch('stale')];
  const [file] = rulingFilesIn(dev, 'access');
  const text = dev.read(file);
  assert.match(
    dev.decide('purge', id, '--reason', 'A secret', '--yes'),
    'A tracked file keeps its text',
  );
  assert.equal(dev.titles(), ['Dates']);
  assert.not.match(dev.read(rulingFilesIn(dev, 'purged')[0]), /swordfish|Access/);
  assert.match(await job(dev.write({ [file]: text }).commit('Half', '--no-verify')), 'still in');
  dev
    .write({ [file]: null })
    .commit('Purge')
    .git('push', '-q', 'origin', 'topic');
  const inLog = () => remote.git('log', '-p', 'refs/decisions/log').includes('swordfish');
  assert.equal([await job(dev), inLog()], ['passed', true]);
  merge(dev);
  lead.git('pull', '-q');
  lead.git('push', '-q');
  assert.not.ok(inLog());
  stale.proposed('Later');
  stale.decide('sync');
  assert.not.ok(inLog());
  stale.git('fetch', '-q');
  assert.equal(stale.titles(), ['Dates', 'Later']);
  assert.match(reachableText(remote), 'swordfish');
});

test.run();
