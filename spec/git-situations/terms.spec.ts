import fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openProject } from '../../lib/app/open/project.js';
import { propose } from '../../lib/app/record/propose.js';
import { listFinishedTasks, saveTerms } from '../../lib/project/search-terms.js';
import { commitTree, idOf, ODD_TREES, rawTree, writeObject } from '../support/odd-trees.js';
import { Sandbox } from '../support/sandbox.js';
import { eventFiles, reachableText, startTeam } from '../support/team.js';

const TERMS = 'refs/decisions/terms';
const termsOf = (repo, id = '1') => repo.json('show', id).terms.sort();
const projectOf = (repo) => openProject(repo.workspace());
const finished = async (repo) => [...(await listFinishedTasks(await projectOf(repo)))].sort();
const ledger = (repo, terms: string) => repo.accepted('Ledger', 'Integers', '--term', terms);

function inBranch(box) {
  const team = startTeam(box);
  team.a.write({ '.decide.yml': `${team.a.read('.decide.yml')}branch: decisions\n` });
  team.a.commit('Carry').git('push', '-q');
  return team;
}

for (const [ref, start] of [
  [TERMS, startTeam],
  ['refs/heads/decisions-terms', inBranch],
] as const) {
  test(`terms and finished tasks travel on ${ref} by push and pull, and merge by union`, async () => {
    using box = new Sandbox();
    const { a, remote, join } = start(box);
    ledger(a, 'money');
    a.commit('One').git('push', '-q');
    const b = join('b');
    ledger(a, 'forex');
    ledger(b, 'tariff');
    await saveTerms(await projectOf(b), [], [{ task: 't-1' }]);
    a.commit('Two').git('push', '-q');
    assert.is(b.json('sync').terms_sent, true);
    a.git('pull', '-q');
    assert.equal(termsOf(a), ['forex', 'money', 'tariff']);
    assert.equal(await finished(a), ['t-1']);
    assert.equal([a.tip(TERMS), b.tip(TERMS)], [remote.tip(ref), remote.tip(ref)]);
    assert.is(a.json('sync').terms_sent, false);
    remote.git('fsck', '--strict');
    const follower = box.repo('follower');
    follower.decide('follow', 'shop', `file://${remote.dir}`);
    assert.equal(termsOf(follower, 'shop:1'), termsOf(a));
  });

  test(`a purge cleans ${ref}, and a stale clone does not bring it back`, async () => {
    using box = new Sandbox();
    const { a, remote, join } = start(box);
    const { id } = ledger(a, 'nightjar');
    a.accepted('Queue', 'SQS', '--term', 'broker');
    await saveTerms(await projectOf(a), [], [{ task: 't-1', decision: id }]);
    a.decide('sync');
    const b = join('b');
    ledger(b, 'kestrel');
    b.accepted('Queue', 'SQS', '--term', 'jobs');
    a.decide('purge', '1', '--reason', 'A code name', '--yes');
    assert.not.match(reachableText(remote), /nightjar/);
    b.commit('Work').git('push', '-q');
    a.git('pull', '-q');
    for (const repo of [remote, a, b])
      assert.not.match(reachableText(repo), /nightjar|kestrel|t-1/);
    assert.equal(termsOf(a, '2'), ['broker', 'jobs']);
    ledger(a, 'money');
    a.decide('sync');
    assert.equal(termsOf(a, id), ['money']);
  });
}

test('what belongs to this clone leaves it only once its proposal is accepted', async () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  const kept = async (title: string, term: string) => {
    const fields = { title, chosen: 'Yes', terms: [term] };
    return (await propose(a.workspace(), [{ fields, local: true }]))[0].decision.id;
  };
  const [one, other] = [await kept('One', 'nightjar'), await kept('Other', 'kestrel')];
  const marks = [
    { task: 't-chat', local: true },
    { task: 't-one', decision: one },
  ];
  await saveTerms(await projectOf(a), [], marks);
  assert.is(a.json('search', 'nightjar').results[0].id, one);
  assert.equal(await finished(a), ['t-chat', 't-one']);
  a.decide('sync');
  assert.not.match(reachableText(remote), /nightjar|kestrel|t-chat|t-one/);
  assert.is.not(a.run('git', ['push', 'origin', 'refs/decisions-local/terms']).code, 0);
  a.decide('amend', one, '--term', 'owl', '--accept');
  a.decide('sync');
  assert.match(reachableText(remote), /owl.*t-one|t-one.*owl/s);
  assert.not.match(reachableText(remote), /nightjar|kestrel|t-chat/);
  a.decide('purge', other, '--reason', 'Private', '--yes');
  assert.not.match(reachableText(a), /kestrel/);
});

test('a host that refuses the terms still takes the log and the code', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  remote.script('hooks/update', 'case "$1" in *terms) echo "no such ref"; exit 1;; esac');
  ledger(a, 'money');
  const { code, stderr } = a.commit('Work').run('git', ['push']);
  assert.is(code, 0);
  assert.match(stderr, /search terms were not brought up to date.*no such ref/);
  assert.is(remote.tip(), a.tip());
  assert.is(a.attempt(['sync']).code, 0);
});

test('a branch of code that has the name is left alone', () => {
  using box = new Sandbox();
  const { a, remote } = inBranch(box);
  a.git('push', '-q', 'origin', 'main:decisions-terms');
  ledger(a, 'money');
  assert.match(a.attempt(['sync']).stderr, /decisions-terms is not a decision log/);
  assert.is(remote.tip('refs/heads/decisions-terms'), a.git('rev-parse', 'main'));
  assert.is(remote.tip('refs/heads/decisions'), a.tip());
  assert.equal(termsOf(a), ['money']);
});

test('whatever the remote holds there, only sound cards are taken and none is lost', () => {
  using box = new Sandbox();
  const { a, remote } = startTeam(box);
  ledger(a, 'money');
  a.decide('sync');
  const [file] = eventFiles(a, TERMS);
  const card = JSON.parse(a.git('show', `${TERMS}:${file}`));
  const holding = (fields: object) => () => {
    const text = JSON.stringify({ ...card, ...fields });
    const folder = rawTree(remote, [
      ['100644', `${idOf(text)}.json`, writeObject(remote, 'blob', text)],
    ]);
    return rawTree(remote, [['40000', idOf(text).slice(0, 2), folder]]);
  };
  const trees = [
    ...['no files', 'a billion paths', 'files named like the folders'].map((one) => ODD_TREES[one]),
    holding({ subject: Array(9000).fill('huge') }),
    holding({ subject: [{}], options: null }),
    holding({ v: 2, subject: ['later'] }),
  ];
  for (const tree of trees) {
    commitTree(remote, tree(remote, ''), { ref: TERMS });
    assert.is(a.attempt(['sync']).stderr, '');
    assert.equal(termsOf(a), ['money']);
    assert.ok(eventFiles(remote, TERMS).includes(file));
  }
  assert.is(eventFiles(a, TERMS).length, 3);
});

test('a damaged ref of terms stops no reading, and doctor repairs it', () => {
  using box = new Sandbox();
  const { a } = startTeam(box);
  ledger(a, 'money');
  ledger(a, 'forex');
  fs.rmSync(a.path(a.tip(TERMS).replace(/^../, '.git/objects/$&/')));
  assert.equal(a.write({ '.git/decide/cache': null }).titles(), ['Ledger']);
  assert.match(a.attempt(['doctor']).text, /refs\/decisions\/terms is damaged/);
  assert.match(
    a.attempt(['doctor', '--repair']).text,
    /Rebuilt refs\/decisions\/terms with 1 file/,
  );
  a.decide('sync');
  assert.equal(termsOf(a), ['money']);
});

test.run();
