import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { type Folder, Sandbox } from '../support/sandbox.js';
import { Tmux } from '../support/tmux.js';

const statuses = (repo: Folder) =>
  Object.fromEntries(repo.json('list').map(({ title, status }: any) => [title, status]));

async function assertRestored(tmux: Tmux) {
  await tmux.type('clear; stty -a; echo done');
  assert.match(await tmux.until(/^done/m), /(?<!-)icanon/);
  assert.equal(
    ['alternate_on', 'cursor_flag', 'wrap_flag'].map((flag) => tmux.ask(flag)),
    ['0', '1', '1'],
  );
}

test('without a terminal it prints the queue, and commands that work', () => {
  using box = new Sandbox();
  const repo = box.repo();
  assert.is(repo.decide('review'), 'Nothing is waiting for a ruling.');
  const { id } = repo.proposed('Dates \u001b[2J', 'date-fns');
  const text = repo.decide('review');
  assert.not.match(text, '\u001b');
  assert.match(text, `git decide reject ${id} --reason`);
  assert.equal(
    repo.json('review').map((one: any) => one.id),
    [id],
  );
  repo.must('sh', ['-c', /git decide accept.*/.exec(text)?.[0] ?? 'false']);
  assert.equal(repo.json('review'), []);
});

test('in a terminal: try, edit, accept, see a newcomer, reject it and save, even under CI', async () => {
  using box = new Sandbox();
  const repo = box.repo().write({ 'src/old.js': 'import m from "moment";\n' }).commit('Start');
  repo.proposed('Dates', 'date-fns', '--rule', 'FORBID_DEPENDENCY: moment');
  box.home.script(
    'editor',
    'echo "New title?"; read title; echo "{title: $title, chosen: x}" > "$1"',
  );
  using tmux = new Tmux(repo, 120, 36);
  await tmux.type(`CI=1 GIT_EDITOR=${box.home.path('editor')} git decide review`);
  await tmux.until(/src\/old\.js:1/);
  tmux.press('e');
  await tmux.until(/New title\?/);
  tmux.press('Times', 'Enter');
  await tmux.until(/\+ Times/);
  tmux.press('y');
  repo.proposed('Late');
  const before = repo.tip();
  await tmux.until(/· Late/);
  tmux.press('j', 'n', 'too late', 'Enter', 'q');
  await tmux.until(/Accepted ADR-001 Times\nRejected \S+ Late/);
  assert.equal(statuses(repo), { Times: 'accepted', Late: 'rejected' });
  assert.is(repo.git('rev-parse', 'refs/decisions/log^'), before);
  await assertRestored(tmux);
});

test('a resize leaves one clean frame, with the same item selected', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  const many = Array.from({ length: 30 }, (_, at) => ({
    title: `${at} ${'long title '.repeat(12)}`,
    chosen: 'x',
  }));
  box.home.write({ 'many.json': JSON.stringify(many) });
  repo.decide('propose', '--file', box.home.path('many.json'));
  using tmux = new Tmux(repo, 120, 40);
  await tmux.type('git decide review');
  await tmux.until(/1\/30/);
  tmux.press('j', 'j');
  const list = (screen: string) => screen.replace(/│.*|┴.*/g, '');
  const before = list(await tmux.until((screen) => /3\/30.*q quit/s.test(screen)));
  tmux.resize(50, 12);
  await tmux.until(/^ Queue 30.*\n─ 3\/30 ─{43}\n(?:.*\n){9}.*q quit\n$/);
  tmux.resize(120, 40);
  await tmux.until((screen) => list(screen) === before);
});

test('a draft outlives a killed terminal, and ctrl-c asks before dropping it', async () => {
  using box = new Sandbox();
  const repo = box.repo();
  repo.proposed('Dates');
  using tmux = new Tmux(repo, 80, 24);
  const review = `sh -c 'echo $$ > ../pid; exec git-decide review'`;
  await tmux.type(review);
  await tmux.until(/1\/1/);
  tmux.press('y');
  await tmux.until(/1 unsaved/);
  const pid = box.folder('.').read('pid').trim();
  tmux.run('respawn-pane', '-k');
  await tmux.until(() => repo.run('sh', ['-c', `kill -0 ${pid}`]).code !== 0);

  await tmux.type(review);
  await tmux.until(/Restored 1 unsaved answer/);
  process.kill(Number(box.folder('.').read('pid')), 'SIGTERM');
  await assertRestored(tmux);

  await tmux.type(review);
  await tmux.until(/✓ Dates/);
  tmux.press('C-c');
  await tmux.until(/Drop 1 unsaved answer\?/);
  tmux.press('y');
  await tmux.until(/Dropped/);
  await assertRestored(tmux);
  assert.equal(statuses(repo), { Dates: 'proposed' });
});

test.run();
