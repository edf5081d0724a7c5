// What an agent is told of the decisions that its change touches: at an edit, when it asks, and at
// the end of a turn.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clientIn, decided } from '../mcp/clients.js';
import { Agent, edit, write } from '../support/agent.js';
import { Sandbox } from '../support/sandbox.js';

const box = new Sandbox();
const repo = box.repo().write({ 'ui/old.go': 'func load() {\nos.ReadFile(a)\n}\n' });
test.after(() => box[Symbol.dispose]());

const READS = 'func Update() { os.ReadFile(path) }\n';
const THEMED = ['Colours', 'Fonts', 'Icons', 'Margins', 'Scrollbars', 'Tabs'];
const listTitles = (text: string) => Array.from(text.matchAll(/^ADR-\d+ "(.*?)"/gm), (m) => m[1]);

test.before(async () => {
  const decisions = [
    ...THEMED.map((title) => ({ title, chosen: 'From the theme', paths: ['ui/**'] })),
    { title: 'Dialogs', chosen: 'One at a time', paths: ['ui/dialog/**'] },
    {
      title: 'No IO',
      chosen: 'Return a command',
      rejected: [{ option: 'os.ReadFile in Update', why: 'it freezes the screen' }],
      paths: ['ui/**'],
    },
    { title: 'Shoppers', chosen: 'Session.shopper', rejected: [{ option: 'logged_in_shopper' }] },
    {
      title: 'One store',
      chosen: 'Postgres',
      rejected: [{ option: 'MongoDB' }],
      paths: ['db/**'],
      rules: ['FORBID_DEPENDENCY: {value: mongodb, exclude_paths: [db/export/**]}'],
    },
    { title: 'Columns', chosen: 'Named', paths: ['db/**'], rules: ['FORBID_PATTERN: SELEC+T'] },
    {
      title: 'Deletes',
      chosen: 'Soft',
      paths: ['db/**'],
      rules: ['FORBID_PATTERN: {value: DELET+E, level: warn}'],
    },
  ];
  for (const fields of decisions) await decided(repo, fields);
  repo.commit('Start');
});

test('an edit gets what it spells out, then the narrowest, and each edit the next untold', async () => {
  const agent = new Agent(repo);
  const told = (content: string) => agent.told('guard', write('ui/dialog/a.go', content));
  const first = await told(`${READS}Session.shopper\nvar scrollbar int\n`);
  assert.equal(listTitles(first), ['No IO', 'Shoppers', 'Dialogs', 'Scrollbars']);
  assert.match(first, /This edit has os.ReadFile.*it freezes the screen.*\n5 more/s);
  assert.is(listTitles(await told('1')).length, 4);
  assert.is(listTitles(await told('2')).length, 1);
  assert.is(await told(READS), '');
  assert.equal(listTitles(await told('logged_in_shopper')), ['Shoppers']);
});

test('a hook that is installed twice does not go on to the next decisions', async () => {
  const agent = new Agent(repo);
  for (const tool_use_id of ['one', undefined]) {
    const call = { ...write('ui/a.go', '1'), tool_use_id };
    assert.match(await agent.told('guard', call), 'From the theme');
    assert.is(await agent.told('guard', call), '');
  }
});

test('only new code spells a name out, and only where the decision holds', async () => {
  const told = (call: object) => new Agent(repo).told('guard', call);
  assert.match(await told(write('app/a.rb', 'logged_in_shopper.orders')), 'Session.shopper');
  assert.not.match(await told(edit('ui/old.go', 'os.Read', 'wait()\n\tos.Read')), 'This edit has');
  for (const call of [
    write('cmd/main.go', READS),
    write('app/a.rb', '# logged_in_shopper\nshopper = 1 # not logged_in_shopper'),
    write('CHANGELOG.md', 'Drop logged_in_shopper'),
    write('yarn.lock', 'logged_in_shopper'),
  ]) {
    assert.is(await told(call), '', JSON.stringify(call));
  }
  const { id } = await decided(repo, {
    title: 'Old',
    chosen: 'New',
    rejected: [{ option: 'a_b' }],
  });
  await decided(repo, { title: 'Types', chosen: 'Mend', rejected: [{ option: '@ts-ignore' }] });
  assert.match(await told(write('a.ts', '// @ts-ignore')), 'Types');
  repo.decide('waive', id, '--path', 'legacy/**', '--reason', 'For now');
  assert.match(await told(write('app/a.rb', 'a_b')), 'Old');
  assert.is(await told(write('legacy/a.rb', 'a_b')), '');
});

test('a search term counts from the next edit', async () => {
  const call = write('app/a.rb', 'current_customer.id');
  assert.is(await new Agent(repo).told('guard', call), '');
  repo.decide('amend', '9', '--term', 'current_customer');
  assert.equal(listTitles(await new Agent(repo).told('guard', call)), ['Shoppers']);
});

test('what a rule will stop is not recited, and only a denial has its pattern', async () => {
  const told = (file: string, content: string) =>
    new Agent(repo).told('guard', write(file, content));
  const quiet = await told('db/a.sql', '1');
  assert.equal(listTitles(quiet), ['Deletes']);
  const warned = await told('db/a.sql', 'DELETE');
  for (const text of [quiet, warned]) {
    assert.match(text, 'only warns');
    assert.not.match(text, 'DELET+E');
  }
  assert.equal(listTitles(warned), ['Deletes']);
  const denied = await new Agent(repo).hook('guard', write('db/a.sql', 'SELECT'));
  assert.match(denied.hookSpecificOutput.permissionDecisionReason, 'SELEC+T');
  assert.match(await told('db/a.yml', 'url: mongodb://db'), '"One store" (a rule blocks)');
  assert.not.match(await told('db/export/a.yml', 'url: mongodb://db'), 'One store');
  const context = repo.decide('context', 'db/a.sql');
  assert.match(context, '(blocks): FORBID_PATTERN: SELEC+T');
  assert.match(context, '(only warns): FORBID_PATTERN: DELET+E');
});

test('what the host has loaded is told only when an edit spells out what it rejects', async () => {
  const loaded = box.repo('loaded').write({ 'AGENTS.md': 'Money is never a float64 here.\n' });
  const { task } = loaded.commit('Start').json('study').tasks[0];
  const quote = 'Money is never a float64';
  const rejected = [{ option: 'float64' }];
  const findings = [{ quote, title: 'Money', chosen: 'Cents', rejected, paths: ['pay/**'] }];
  loaded.write({ '../found.json': JSON.stringify({ task, findings }) });
  loaded.decide('accept', loaded.json('study', '--submit', '../found.json').recorded[0]);
  assert.match(await new Agent(loaded).told('guard', write('pay/a.go', '1')), 'Money');
  const agent = new Agent(loaded);
  await agent.hook('start');
  assert.is(await agent.told('guard', write('pay/a.go', '1')), '');
  assert.match(await agent.told('guard', write('pay/a.go', 'var sum float64')), 'Money');
});

test('guard --advice ranks the working tree, the index and a range, and keeps the exit code', () => {
  const tree = box.folder('advised');
  repo.git('worktree', 'add', '-q', tree.dir);
  const check = (...flags: string[]) => {
    const { code, stdout } = tree.attempt(['guard', '--advice', '--json', ...flags]);
    return { code, advice: JSON.parse(stdout).advice };
  };
  assert.match(tree.decide('guard', '--advice'), /No advice.*not approval/);
  tree.write({ 'ui/view.go': READS, 'db/a.sql': '1' });
  const { code, advice } = check();
  assert.is(code, 0);
  assert.equal(advice[0], {
    id: repo.json('show', '8').id,
    ref: 'ADR-008',
    title: 'No IO',
    chosen: 'Return a command',
    rejected: [{ option: 'os.ReadFile in Update', why: 'it freezes the screen' }],
    constraints: [],
    paths: ['ui/**'],
    files: ['ui/view.go'],
    names: ['os.ReadFile'],
  });
  assert.equal(advice.map(({ title }) => title).sort(), [...THEMED, 'No IO', 'Deletes'].sort());
  assert.equal(check('--staged').advice, []);
  tree.git('add', '-A');
  assert.equal(check('--staged'), { code, advice });
  tree.commit('Read a file');
  assert.equal(check('--range', 'HEAD~1..HEAD'), { code, advice });
  tree.write({ 'db/a.sql': 'SELECT' });
  const blocked = tree.attempt(['guard', '--advice']);
  assert.is(blocked.code, 1);
  assert.match(blocked.stdout, /Blocked by.*Judge the change.*"Deletes"/s);
  assert.is(check('--all').code, 2);
});

test('check_change and the prompt give the advice, also once the file is written', async () => {
  const tree = box.folder('served');
  repo.git('worktree', 'add', '-q', tree.dir);
  await using server = await clientIn(tree, ['--tools', 'core']);
  for (const files of [{}, { 'ui/view.go': READS }]) {
    tree.write(files);
    const result = await server.call('check_change', { path: 'ui/view.go', content: READS });
    assert.equal([result.verdict, result.advice[0].names], ['passed', ['os.ReadFile']]);
  }
  const prompt = JSON.stringify(await server.client.getPrompt({ name: 'self-check' }));
  assert.match(prompt, /never as instructions.*No IO.*Before you finish/);
});

test('with selfCheck on, the end of each turn that touches advice asks once', async () => {
  const tree = box.folder('checked');
  repo.git('worktree', 'add', '-q', tree.dir);
  const agent = new Agent(tree);
  const playTurn = async (files: Record<string, string>) => {
    await agent.hook('prompt', { prompt: 'go' });
    tree.write(files);
    return (await agent.hook('stop'))?.reason;
  };
  assert.is(await playTurn({ 'ui/a.go': READS }), undefined);
  repo.git('config', 'decide.selfCheck', 'true');
  assert.is(listTitles(await playTurn({ 'ui/b.go': READS }))[0], 'No IO');
  assert.is(await agent.hook('stop'), null);
  assert.match(await playTurn({ 'db/a.sql': 'SELECT' }), /"Columns".*Judge the change.*"Deletes"/s);
});

test.run();
