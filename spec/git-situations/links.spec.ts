import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { linkAll } from '../../lib/app/links/link.js';
import { openProject } from '../../lib/app/open/project.js';
import { Sandbox } from '../support/sandbox.js';
import { startTeam } from '../support/team.js';

const ROUND = {
  'src/round.js': 'export const mode = pick("half", "even");\nexport const digits = 2;\n',
};
const note = (repo, commit = 'HEAD') => repo.git('notes', '--ref=decisions', 'show', commit);
const why = (repo, target) => repo.json('why', target).results.map(({ title }) => title);

function started(box) {
  const team = startTeam(box);
  const { id } = team.a.accepted('Rounding', 'Half to even', '--reject', 'Half up: it drifts');
  return { ...team, id };
}

test('a trailer links, and no other commit does, even under the paths of a new decision', () => {
  using box = new Sandbox();
  const { a, id } = started(box);
  a.write(ROUND).commit(`Round\n\nDecision: ${id}`);
  assert.is(note(a), `ADR-001 (${id}) Rounding: Half to even`);
  a.accepted('Tax', 'By line', '--path', 'tax/**');
  const tip = a.tip();
  assert.is(a.write({ 'other.js': '1\n' }).commit('Decision: none yet').tip(), tip);
  assert.is(a.write({ 'tax/a.js': '1\n' }).commit('Tax').tip(), tip);
  assert.match(a.git('log', '--notes=decisions'), /Notes \(decisions\):\n {4}ADR-001/);
});

test('a removed link is gone for everyone, stays gone through hooks, and can be made again', () => {
  using box = new Sandbox();
  const { a, remote, join, id } = started(box);
  const b = join('b');
  const traces = (repo) => [
    repo.json('show', id).links.length,
    why(repo, 'src/round.js:1').length + why(repo, 'src/tax.js').length,
    repo.git('notes', '--ref=decisions', 'list').split('\n').filter(Boolean).length,
  ];
  assert.match(a.attempt(['link', id, '--remove']).stderr, 'is not linked to ADR-001');
  a.write(ROUND).commit('Round').decide('link', id);
  a.commit('Round well', '--amend').decide('link', id, '--remove');
  a.commit('Round better', '--amend');
  a.write({ 'src/tax.js': '1\n' }).commit(`Tax\n\nDecision: ${id}`);
  assert.equal(
    [1, 2].map(() => a.json('link', id, '--remove').removed),
    [true, false],
  );
  a.git('push', '-q');
  b.git('pull', '-q');
  b.commit('Work').git('push', '-q');
  assert.is(remote.git('notes', '--ref=decisions', 'list'), '');
  for (const repo of [a, b]) assert.equal(traces(repo), [0, 0, 0]);
  b.decide('link', id, 'HEAD~');
  for (const repo of [b, a]) repo.decide('sync');
  assert.equal(traces(a), [1, 1, 1]);
});

test('a link follows a rebase and an amend, and why follows a rename and a reformat', () => {
  using box = new Sandbox();
  const { a } = started(box);
  a.git('switch', '-q', '-c', 'side');
  a.write(ROUND).commit('Round').decide('link', '1');
  a.git('switch', '-q', 'main');
  a.commit('Advance').git('rebase', '-q', 'main', 'side');
  a.write({ 'src/round.js': `${ROUND['src/round.js']}// More.\n` }).commit('Round well', '--amend');
  assert.match(note(a), /Rounding/);
  a.git('mv', 'src/round.js', 'src/größe.js');
  a.commit('Rename')
    .write({
      'src/größe.js': a.read('src/größe.js').replace('"half", "even"', "\n  'half',\n  'even',\n"),
    })
    .commit('Format');
  a.write({ 'src/größe.js': `// Not committed.\n${a.read('src/größe.js')}` });
  assert.equal(
    [
      why(a.at('src'), 'größe.js:3'),
      why(a, 'src/größe.js'),
      why(a, 'src/größe.js:1'),
      why(a, 'src/app.js'),
    ],
    [['Rounding'], ['Rounding'], [], []],
  );
});

test('a cherry-pick, and a squash made without hooks, are found by patch or by trailer', () => {
  using box = new Sandbox();
  const { a, remote, join } = started(box);
  const tax = a.accepted('Tax');
  a.git('switch', '-q', '-c', 'side');
  a.write(ROUND).commit('Round').decide('link', '1');
  a.write({ 'src/tax.js': 'export const tax = 1;\n' })
    .commit('Tax')
    .git('push', '-q', 'origin', 'side');
  a.git('switch', '-q', '-c', 'picked', 'main');
  a.commit('Advance').git('cherry-pick', 'side~');
  assert.equal(why(a, 'src/round.js:1'), ['Rounding']);
  const [host, b] = [box.clone(remote, 'host'), join('b')];
  host.git('merge', '-q', '--squash', 'origin/side');
  host
    .commit('Money (#1)')
    .write({ 'src/vat.js': '1\n' })
    .commit(`VAT (#2)\n\n* VAT\n\n  Decision: ${tax.id}`);
  host.git('push', '-q', 'origin', 'main', ':side');
  const fresh = join('fresh');
  assert.equal(
    ['round', 'tax', 'vat'].map((name) => why(fresh, `src/${name}.js:1`)),
    [['Rounding'], [], ['Tax']],
  );
  b.git('pull', '-q');
  assert.match(note(b), /Tax/);
});

test('why gives rejected options, governing decisions, and what superseded one', () => {
  using box = new Sandbox();
  const { a } = started(box);
  a.write(ROUND).commit('Round\n\nDecision: 1');
  a.accepted('Decimals', 'A decimal type', '--supersedes', '1', '--path', 'src/**');
  assert.match(
    a.decide('why', 'src/round.js:2'),
    /Rounding {2}superseded\n {2}Superseded by {2}ADR-002 Decimals[\s\S]*Half up: it drifts[\s\S]*path src\/\*\*/,
  );
  assert.match(a.attempt(['why', 'src/round.js:3']).stderr, /has no line 3/);
  assert.match(a.attempt(['why', '../x']).stderr, /outside the repository/);
});

test("two clones' notes merge without force, past git's fan-out", async () => {
  using box = new Sandbox();
  const { a, remote, join, id } = started(box);
  const stream = Array.from(
    { length: 300 },
    (_, at) => `commit refs/heads/many\ncommitter D <d@example.com> ${at} +0000\ndata 0\n`,
  );
  a.must('git', ['fast-import', '--quiet'], { input: stream.join('') });
  a.git('push', '-q', 'origin', 'many');
  remote.script('hooks/update', 'case $2 in 000*) ;; *) git merge-base --is-ancestor $2 $3;; esac');
  const [b, commits] = [join('b'), a.git('rev-list', 'many').split('\n')];
  await linkAll(await openProject(a.workspace()), (draft) =>
    commits.map((commit) => ({ decision: draft.get(id) as any, commit })),
  );
  b.decide('link', id, 'main');
  for (const repo of [a, b]) assert.is(repo.json('sync').notes_sent, true);
  a.git('pull', '-q');
  a.decide('list');
  for (const repo of [a, remote])
    assert.is(repo.git('notes', '--ref=decisions', 'list').split('\n').length, 301);
  assert.match(note(b, commits[150]), /Rounding/);
});

test("a trailer's number still means its decision after that was renumbered", () => {
  using box = new Sandbox();
  const { a, join } = started(box);
  const b = join('b');
  b.accepted('Two digits');
  b.write(ROUND).commit('Round\n\nDecision: 1');
  a.commit('Work').git('push', '-q');
  b.git('pull', '-q');
  b.git('push', '-q');
  a.git('pull', '-q');
  for (const repo of [a, b]) assert.equal(why(repo, 'src/round.js:1'), ['Two digits']);
  assert.not.match(note(a), 'Rounding');
});

test('a link on a merge explains the lines that it brought, and no others', () => {
  using box = new Sandbox();
  const { a } = started(box);
  a.git('config', 'blame.ignoreRevsFile', 'absent');
  a.git('checkout', '-q', '-b', 'topic');
  a.write({ 'src/app.js': `${a.read('src/app.js')}export const digits = 2;\n` }).commit('Round');
  a.git('checkout', '-q', 'main');
  a.git('merge', '-q', '--no-ff', '-m', 'Merge topic', 'topic');
  a.decide('link', '1');
  assert.equal(why(a, 'src/app.js:2'), ['Rounding']);
  assert.equal(why(a, 'src/app.js:1'), []);
  assert.match(box.clone(a, 'thin', '--depth=1').attempt(['why', 'src/app.js']).stderr, 'shallow');
});

test('a squash with another change to the same file is found by its hunk, under any name', () => {
  using box = new Sandbox();
  const { a } = started(box);
  const [name, middle] = ['src/"é" [1].js', 'one\ntwo\n'];
  a.write({ [name]: middle })
    .commit('Add')
    .git('checkout', '-q', '-b', 'topic');
  a.write({ [name]: ROUND['src/round.js'] + middle })
    .commit('Round')
    .decide('link', '1');
  a.write({ [name]: `${a.read(name)}three\n` })
    .commit('Count')
    .git('checkout', '-q', 'main');
  a.git('merge', '-q', '--squash', 'topic');
  a.commit('Squashed').git('mv', name, 'src/round.js');
  a.commit('Rename');
  assert.equal(why(a, 'src/round.js:1'), ['Rounding']);
  assert.equal(why(a, 'src/round.js:3'), []);
});

test.run();
