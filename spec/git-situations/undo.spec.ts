import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BANNED, mergingTeam, recordIn } from '../support/merging.js';
import { forbiddingTeam, MOMENT } from '../support/pull-requests.js';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, readEvents, startTeam } from '../support/team.js';

const RULE = ['--rule', 'FORBID_LITERAL: LEGACY_DATE'];
const undo = (repo) => repo.attempt(['undo', '--yes']);
const listStatuses = (repo, ...ids) =>
  Promise.all(ids.map(async (id) => (await recordIn(repo, id)).status));

test('accepting says what its rules hit and what it retires, and warns if a successor stays', () => {
  using box = new Sandbox();
  const repo = box.repo().write({ ...BANNED, 'old.js': 'LEGACY_DATE\n'.repeat(4) });
  const accept = (title, ...flags) =>
    repo.decide('propose', '--title', title, '--chosen', 'x', '--accept', ...flags);
  assert.match(
    accept('Dates', ...RULE, '--rule', 'FORBID_LITERAL: KEPT'),
    /broken in 5 places: old\.js:1, .* and 2 more\n.*audit ADR-001.*\n`git decide undo`/,
  );
  const text = accept('Times', '--supersedes', '1', '--rule', 'FORBID_LITERAL: KEPT');
  assert.match(
    text,
    /ADR-001 Dates is no longer in force.*\n {2}FORBID_LITERAL: LEGACY_DATE\nNo violation found today, in 2 files/,
  );
  assert.match(repo.decide('amend', '2', '--rule', '', '--accept'), /This rule ends:\n.*KEPT/);
  accept('Calendars', '--supersedes', '2');
  assert.match(repo.attempt(['accept', '1', '--json']).stderr, /ADR-003 .* both are now in force/);
});

test('undo asks, restores a shared ruling for everyone, and then walks further back', async () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  assert.match(undo(a).stderr, 'no ruling to take back');
  const old = a.accepted('Dates', 'date-fns', ...RULE).id;
  const next = a.proposed('Calendars', 'Temporal').id;
  a.decide('supersede', old, '--by', next);
  a.decide('sync');
  const [b, tip] = [join('b'), a.tip()];
  const asked = a.attempt(['undo']);
  assert.equal([asked.code, a.tip()], [2, tip]);
  assert.match(asked.stderr, /supersession of ADR-001 Dates.*\+ Rules: FORBID_LITERAL.*--yes/s);
  assert.match(undo(a).stdout, /ADR-002 Calendars is a proposal\.\nADR-001 Dates is in force/);
  for (const repo of [a, b]) repo.decide('sync');
  assert.equal(await listStatuses(b, old, next), ['accepted', 'proposed']);
  assert.equal((await recordIn(b, next)).edges, []);
  assert.is(b.accepted('Queues').number, 3);
  const rows = b.decide('log', next).split('\n');
  assert.match(rows[0], /undo +Dev +Calendars +takes back the acceptance/);
  assert.match(rows[1], 'connected');
  undo(a);
  assert.equal(await listStatuses(a, old), ['proposed']);
  assert.match(undo(a).stderr, 'no ruling to take back');
});

test('undo keeps a later amendment, and refuses after a later ruling or a purge', async () => {
  using box = new Sandbox();
  const { a, join } = startTeam(box);
  const { id } = a.accepted('Dates', 'date-fns', ...RULE);
  a.decide('amend', id, '--chosen', 'Temporal', '--accept');
  a.decide('sync');
  const b = join('b');
  b.decide('amend', id, '--chosen', 'Luxon');
  for (const repo of [b, a]) repo.decide('sync');
  const [{ chosen, amendment }] = a.json('undo', '--yes').decisions;
  assert.equal([chosen, amendment.content.chosen], ['date-fns', 'Luxon']);
  b.decide('waive', id, '--path', 'old/**', '--reason', 'For now');
  for (const repo of [b, a]) repo.decide('sync');
  assert.match(undo(a).stderr, /ADR-001 has been ruled on since your ruling \(waived by Dev/);
  a.decide('purge', a.proposed('Leak').id, '--reason', 'A secret', '--yes');
  assert.match(undo(a).stderr, 'a purge, which cannot be undone');
  assert.equal(await listStatuses(a, id), ['accepted']);
});

test('with reviewers an undo is signed, and CI lists the rule that it lifted', () => {
  using box = new Sandbox();
  const { lead, job } = forbiddingTeam(box);
  giveKey(lead, 'Lead');
  lead.decide('reviewers', 'add', '--sign');
  assert.match(undo(lead).stderr, 'cannot be undone');
  lead.accepted('Markers', 'None', ...RULE);
  lead.commit('Review').git('push', '-q');
  lead.git('switch', '-q', '-c', 'topic');
  assert.is(undo(lead).code, 0);
  lead.write(BANNED).commit('Use it').git('push', '-q', 'origin', 'topic');
  const { code, ci, lifted, removed_rules } = job('topic');
  assert.equal([code, lifted[0].how, removed_rules[0].how], [0, 'undone', 'undone']);
  const { status, uncounted } = ci.json('show', '2');
  assert.equal([status, uncounted], ['proposed', []]);
  assert.is(ci.write({ 'src/a.js': MOMENT }).attempt(['guard']).code, 1);
});

test('under rulings: merge an undo is one file, which counts for others once it is merged', async () => {
  using box = new Sandbox();
  const { remote, lead, id, branch, job, merge } = mergingTeam(box);
  const other = branch('other').write(BANNED).commit('Use it', '--no-verify');
  lead.git('switch', '-q', '-c', 'topic');
  assert.match(undo(lead).stdout, 'Commit that');
  lead.write(BANNED).commit('Take it back').git('push', '-q', 'origin', 'topic');
  assert.equal([await job(lead), await job(other)], ['passed', 'blocked']);
  assert.not.ok(readEvents(remote).some(({ undoes }) => undoes));
  merge(lead);
  const withoutLog = box.clone(remote, 'fork');
  assert.equal(await listStatuses(withoutLog, id), ['proposed']);
  assert.is(await job(other), 'passed');
  lead.decide('accept', id);
  lead.git('stash', '-uq');
  assert.match(undo(lead).stderr, 'does not count here');
});

test('under rulings: merge a ruling on a merged ADR is taken back too', async () => {
  using box = new Sandbox();
  const adr = '# 7. Plain CSS\n\n## Status\n\nAccepted\n\n## Decision\n\nWe will use plain CSS.\n';
  const { lead } = mergingTeam(box, (repo) => {
    repo.write({ 'docs/adr/0007-css.md': adr }).decide('import', 'docs/adr');
    repo.decide('publish');
  });
  lead.decide('deprecate', '7');
  lead.commit('Retire it').git('push', '-q');
  assert.is(undo(lead).code, 0);
  lead.commit('Take it back').git('push', '-q');
  assert.equal(await listStatuses(lead, '7'), ['accepted']);
});

test.run();
