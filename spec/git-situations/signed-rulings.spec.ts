import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Sandbox } from '../support/sandbox.js';
import { giveKey, plantEvent, readEvents, startTeam } from '../support/team.js';

const status = (repo, id) => repo.json('show', id).status;
const publish = (repo) => repo.commit('Reviewers').git('push', '-q');

function reviewed(box) {
  const team = startTeam(box);
  giveKey(team.a, 'lead');
  team.a.decide('reviewers', 'add');
  publish(team.a);
  return team;
}

function forgedAcceptance({ id, proposal }) {
  const by = { name: 'lead', email: 'dev@example.com', via: 'cli' };
  return {
    v: 1,
    type: 'accepted',
    decision: id,
    after: [proposal.revision],
    revision: proposal.revision,
    by,
  };
}

for (const type of [['ed25519'], ['ecdsa'], ['ecdsa', '-b', '521'], ['rsa', '-b', '2048']]) {
  test(`a ruling signed with an ${type.join(' ')} key counts, under the key's name`, () => {
    using box = new Sandbox();
    const repo = box.repo();
    giveKey(repo, 'lead', ...type);
    repo.decide('reviewers', 'add');
    repo.git('config', 'user.name', 'Someone else');
    repo.accepted('Old');
    repo.accepted('New', 'Yes', '--supersedes', '1');
    const rulings = repo
      .write({ '.git/decide': null })
      .json('list')
      .map(({ status, ruling }) => [status, ruling.signer]);
    assert.equal(rulings, [
      ['superseded', 'lead'],
      ['accepted', 'lead'],
    ]);
  });
}

test('someone who can push cannot rule, by hand or by listing themselves', () => {
  using box = new Sandbox();
  const { a, join } = reviewed(box);
  const b = join('b');
  giveKey(b, 'other');
  const record = b.proposed('Mine');
  b.decide('reviewers', 'add');
  assert.match(b.attempt(['accept', record.id]).stderr, /your key is not listed/);
  plantEvent(b, forgedAcceptance(record));
  b.decide('sync');
  a.git('pull', '-q');
  assert.is(status(a, record.id), 'proposed');
  assert.match(
    a.decide('show', record.id),
    /Not counted +accepted by lead \(no reviewer signed it\)/,
  );
});

test('a signature fits neither another event nor another log', () => {
  using box = new Sandbox();
  const { a } = reviewed(box);
  const [signed, other] = [a.accepted('Signed'), a.proposed('Other')];
  const { sig } = readEvents(a).find(({ type }) => type === 'accepted');
  plantEvent(a, { ...forgedAcceptance(other), sig });
  assert.equal([status(a, signed.id), status(a, other.id)], ['accepted', 'proposed']);
  publish(a.write({ '.decide.yml': a.read('.decide.yml').replace(/log: .*/, 'log: l-another') }));
  assert.is(status(a, signed.id), 'proposed');
});

test('turning it on offers to sign what is in force, and removing a reviewer says what it costs', () => {
  using box = new Sandbox();
  const repo = box.repo();
  const { id } = repo.accepted('Early', 'Yes', '--rule', 'FORBID_PATH: old/**');
  repo.decide('waive', '1', '--path', 'old/a', '--reason', 'For now');
  giveKey(repo, 'first');
  assert.match(repo.decide('reviewers', 'add'), /2 rulings will not count/);
  assert.is(repo.attempt(['reviewers', 'sign']).code, 2);
  assert.is(status(repo, id), 'proposed');
  repo.decide('reviewers', 'sign', '--yes');
  assert.equal([status(repo, id), repo.json('show', id).waivers.length], ['accepted', 1]);
  repo.decide('reviewers', 'add', giveKey(repo, 'second'));
  assert.match(
    repo.attempt(['reviewers', 'remove', 'first']).stderr,
    /would stop counting:\n.*Early +accepted by Dev, waived by Dev/,
  );
  repo.decide('reviewers', 'remove', 'first', '--yes');
  assert.is(status(repo, id), 'proposed');
  repo.decide('reviewers', 'sign', id, '--yes');
  assert.equal(
    [status(repo, id), repo.json('reviewers').map(({ name }) => name)],
    ['accepted', ['second']],
  );
});

test('an unsigned purge erases nothing', () => {
  using box = new Sandbox();
  const { a, remote } = reviewed(box);
  const { id } = a.accepted('Kept');
  a.decide('sync');
  const events = readEvents(a).map((event) => event.id);
  plantEvent(remote, { v: 1, type: 'purged', decision: id, after: [], events, reason: 'Forged' });
  a.decide('sync');
  assert.is(status(a, id), 'accepted');
});

test.run();
